"""Runs vkdyno-cli and reads its CSV."""
import csv
import subprocess
import sys
import time
from pathlib import Path
from typing import Sequence

Row = dict[str, str]


def run(arguments: Sequence[str], device: str) -> list[Row]:
    """The rows that it printed, even if it then failed. They are echoed to standard error as they come."""
    command = ["vkdyno-cli", *arguments, "--format", "csv", *(["--require-gpu"] if device == "cuda" else [])]
    began = time.monotonic()
    lines = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout or ():
            sys.stderr.write(line)
            lines.append(line)
    print(f"vkdyno-cli exited {process.returncode} after {time.monotonic() - began:.0f} s", file=sys.stderr)
    return list(csv.DictReader(lines))


def figure(row: Row, column: str) -> float | None:
    """None unless the row is verified and has that figure."""
    return float(row[column]) if row.get("status") == "verified" and row.get(column) else None


def save_reference(pipeline: str, folder: Path) -> None:
    """A pipeline's inputs at scale 1, and the CPU's outputs after one run, which the GPU's must match."""
    command = ["vkdyno-cli", "suite", pipeline, "--scale", "1", "--cpu-only", "--save", str(folder)]
    finished = subprocess.run(command, capture_output=True, text=True)
    if finished.returncode != 0:
        sys.stderr.write(finished.stderr)
