"""Compiles the peers' transpositions side by side, then times them one at a time."""
import sys
import threading
from functools import partial
from typing import Iterator, Sequence

import transpose_forms as forms
from transpose_cases import Case
from workers import Failure, Pool, Worker

COMPILE_LIMIT_S = 120
TASK_LIMIT_S = 60


def _compile(pool: Pool, cases: Sequence[Case]) -> list[Worker | Failure]:
    """Inductor launches nothing while it compiles, which leaves the GPU to XLA's autotuner meanwhile."""
    done = threading.Event()

    def compile_xla() -> None:
        for case in cases:
            if not done.is_set():
                pool.spare.run(partial(forms.compile_xla, case), TASK_LIMIT_S)

    xla = threading.Thread(target=compile_xla, daemon=True)
    xla.start()
    try:
        holders = pool.spread([partial(forms.compile_inductor, case) for case in cases], COMPILE_LIMIT_S)
    finally:
        done.set()
    xla.join()
    return holders


def _time(pool: Pool, case: Case, holder: Worker | Failure) -> dict[str, float]:
    times = {}
    for name, worker, function in (
        ("torch_copy", pool.workers[0], forms.time_copy),
        ("eager", pool.workers[0], forms.time_eager),
        ("compiled", holder, forms.time_compiled),
        ("xla", pool.spare, forms.time_xla),
    ):
        result = worker if isinstance(worker, Failure) else worker.run(partial(function, case), TASK_LIMIT_S)
        if isinstance(result, Failure):
            print(f"{name} failed on {case.cells()}: {result.reason}", file=sys.stderr)
        else:
            times[name] = result
    return times


def measure(cases: Sequence[Case], device: str) -> Iterator[dict[str, float]]:
    """For each case, the microseconds of each form that worked."""
    with Pool(device, len(cases)) as pool:
        for case, holder in zip(cases, _compile(pool, cases)):
            yield _time(pool, case, holder)
