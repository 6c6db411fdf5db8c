#!/usr/bin/env python3
"""Times float32 transpositions in vkdyno, PyTorch, torch.compile and XLA, as shares of a same-size copy.

Needs vkdyno-cli on the PATH and, for the peers, an NVIDIA GPU with PyTorch and JAX. Exits 1 unless vkdyno
verified every case. Stopped early, it still summarises the cases that were finished.
"""
import argparse
import csv
import itertools
import os
import signal
import sys
import tempfile
from pathlib import Path
from typing import Iterable, Sequence

import ours
import transpose_cases
import transpose_report as report
from transpose_cases import Case

RANDOM_ELEMENTS = {"cuda": 50_000_000, "cpu": 50_000}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="sets of cases: CSV with columns shape and perm")
    parser.add_argument("--random", type=int, default=0, metavar="N", help="add a set of N random cases")
    parser.add_argument("--seed", type=int, default=1, help="of the random cases")
    parser.add_argument("--output", type=Path, default=os.devnull, help="CSV with a line for each case")
    parser.add_argument("--no-peers", action="store_true", help="time vkdyno alone")
    parser.add_argument("--cpu", action="store_true", help="try the script out: no GPU, small random cases")
    options = parser.parse_args()
    if not options.files and options.random < 1:
        parser.error("give a file of cases, or --random N")
    return options


def time_ours(cases: Sequence[Case], device: str) -> list[ours.Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "cases.csv")
        transpose_cases.write(path, cases)
        rows = ours.run(["transpose", "--cases", str(path)], device)
    return rows + [{"status": "missing"}] * (len(cases) - len(rows))


def time_peers(cases: Sequence[Case], device: str) -> Iterable[dict[str, float]]:
    # Imported late, so that --no-peers works without PyTorch.
    import transpose_peers

    return transpose_peers.measure(cases, device)


def main() -> int:
    options = parse_options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    device = "cpu" if options.cpu else "cuda"
    cases = [case for path in options.files for case in transpose_cases.read(path)]
    cases += transpose_cases.draw(options.random, options.seed, RANDOM_ELEMENTS[device])
    results = []
    with options.output.open("w", newline="", buffering=1) as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(report.COLUMNS)
        rows = time_ours(cases, device)
        peers = itertools.repeat({}, len(cases)) if options.no_peers else time_peers(cases, device)
        report.print_case_header()
        try:
            for peers_us, case, row in zip(peers, cases, rows):
                results.append(report.Result(case, row, peers_us))
                table.writerow(results[-1].cells())
                report.print_case(results[-1])
        finally:
            report.print_summary(results)
    return 0 if all(row["status"] == "verified" for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
