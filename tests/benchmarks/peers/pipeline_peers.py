"""Checks and compiles the peers' forms side by side, then times them one at a time."""
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Iterator, Sequence

import ours
import pipeline_forms as forms
from pipeline_forms import PIPELINES, Entry
from pipeline_report import Timing
from workers import Failure, Pool, Worker

# A library form's first call may compile or search for a kernel, and a new worker must import PyTorch.
TASK_LIMIT_S = 40
SAME_WORK = {"image-blur-borrowed": "image-blur"}


def _entries(rows: Sequence[str], folder: Path) -> list[Entry]:
    wanted = {SAME_WORK.get(row, row) for row in rows}
    entries = []
    for name, pipeline in PIPELINES.items():
        if name in wanted:
            ours.save_reference(name, folder / name)
            entries += [Entry(name, index, folder / name) for index in range(len(pipeline.forms))]
    return entries


def _prepare(pool: Pool, entries: Sequence[Entry], limit_s: float) -> dict[Entry, Worker | Failure]:
    """The worker that will time each form, or why none will."""
    compiled = [entry for entry in entries if entry.form.compiled is not None]
    eager = [entry for entry in entries if entry.form.compiled is None]

    def check(entry: Entry) -> Worker | Failure:
        return pool.spare.run(partial(forms.prepare, entry), TASK_LIMIT_S) or pool.spare

    with ThreadPoolExecutor(1) as thread:
        checked = thread.map(check, eager)
        holders = pool.spread([partial(forms.prepare, entry) for entry in compiled], limit_s)
        return dict(zip(compiled + eager, holders + list(checked)))


def _time(entry: Entry, holder: Worker | Failure) -> Timing:
    began = time.monotonic()
    task = partial(forms.measure, entry)
    result: Timing | Failure = holder if isinstance(holder, Failure) else holder.run(task, TASK_LIMIT_S)
    if isinstance(result, Failure):
        result = Timing(entry.form.name, entry.form.is_peer, "failed", None, result.reason)
    print(f"[{time.monotonic() - began:4.1f} s] {entry.name}, {result}", file=sys.stderr)
    return result


def measure(rows: Sequence[str], device: str, compile_limit_s: float) -> Iterator[list[Timing]]:
    """For each row, all its forms; none if it has no peer."""
    with tempfile.TemporaryDirectory() as folder:
        entries = _entries(rows, Path(folder))
        with Pool(device, len(entries)) as pool:
            holders = _prepare(pool, entries, compile_limit_s)
            timed: dict[str, list[Timing]] = {}
            for name in (SAME_WORK.get(row, row) for row in rows):
                if name not in timed:
                    timed[name] = [_time(entry, holders[entry]) for entry in entries if entry.name == name]
                yield timed[name]
