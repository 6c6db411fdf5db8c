#!/usr/bin/env python3
"""Times the built-in pipelines at their Large size beside PyTorch, cuDNN, cuBLAS, cuFFT and CuPy.

The peers run in float32 with TF32 off, and a form counts only if it gives vkdyno's outputs on the small
inputs. Needs vkdyno-cli on the PATH and, for the peers, an NVIDIA GPU with PyTorch and CuPy. Exits 1 unless
vkdyno verified every row. Stopped early, it still reports the rows that were finished.
"""
import argparse
import csv
import itertools
import os
import signal
import sys
from pathlib import Path
from typing import Iterable, Sequence

import ours
import pipeline_report as report

# hybrid, plugin and async-ring are left out: they show a way to use the engine, on data that fits in cache.
ROWS = """
    buffer image-blur image-blur-borrowed debayer conv2d conv3d dft harris rle evt3 evt3-flow ann-train
    ann-infer cnn-train cnn-infer transformer-train transformer-infer fft fir biquad fft-bandpass lenet
""".split()


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", default=ROWS, metavar="ID", help="the default is all")
    parser.add_argument("--output", type=Path, default=os.devnull, help="CSV with a line for each form")
    parser.add_argument("--no-peers", action="store_true", help="time vkdyno alone")
    parser.add_argument(
        "--compile-limit", type=float, default=100, metavar="SECONDS", help="forms not ready by then fail"
    )
    parser.add_argument("--cpu", action="store_true", help="try the script out: no GPU, small sizes")
    options = parser.parse_args()
    for row in options.rows:
        if row not in ROWS:
            parser.error(f"'{row}' is not one of {', '.join(ROWS)}")
    return options


def time_ours(names: Sequence[str], device: str) -> list[ours.Row]:
    size = ["--large"] if device == "cuda" else []
    rows = {row["workload"]: row for row in ours.run(["suite", *size, "--iterations", "1", *names], device)}
    return [rows.get(name, {"status": "missing"}) for name in names]


def time_peers(options: argparse.Namespace, device: str) -> Iterable[Sequence[report.Timing]]:
    if options.no_peers:
        return itertools.repeat((), len(options.rows))
    # Imported late, so that --no-peers works without PyTorch.
    import pipeline_peers

    return pipeline_peers.measure(options.rows, device, options.compile_limit)


def main() -> int:
    options = parse_options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    device = "cpu" if options.cpu else "cuda"
    results = []
    with options.output.open("w", newline="", buffering=1) as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(report.COLUMNS)
        rows = time_ours(options.rows, device)
        try:
            for timings, name, row in zip(time_peers(options, device), options.rows, rows):
                results.append(report.Result(name, row, timings))
                table.writerows(results[-1].lines())
        finally:
            # Ours are all known from the start.
            unfinished = list(zip(options.rows, rows))[len(results) :]
            report.print_report(results + [report.Result(name, row, ()) for name, row in unfinished])
    return 0 if all(row["status"] == "verified" for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
