"""Times a peer's device work in this process, with the clock up and without the cost of launching it."""
import math
import statistics
import time
from typing import Any, Callable

import torch

ROUNDS = 5
ROUND_US = 4000
# An idle GPU's clock sinks after about 4 s, and needs up to 0.32 s of work to rise again.
BURST_EVERY_S = 3.0
BURST_S = 0.4
BALLAST_FLOATS = 1 << 28
HEAD_START_PASSES = 12

Call = Callable[[], Any]

device = "cpu"
_last_burst: Any = None


def attach(name: str, last_burst: Any) -> None:
    """`last_burst` is shared by all the processes that take turns on the device."""
    global device, _last_burst
    device, _last_burst = name, last_burst
    torch.backends.cuda.matmul.allow_tf32 = False
    torch.backends.cudnn.allow_tf32 = False
    torch.backends.cudnn.benchmark = True


def wait() -> None:
    if device == "cuda":
        torch.cuda.synchronize()


def release_device() -> bool:
    """Frees cached memory for the other processes. False if an error has left the device unusable."""
    try:
        wait()
        torch.cuda.empty_cache()
    except RuntimeError:
        return False
    return True


def _queue_ballast() -> None:
    """About 8 ms of work on an H100, queued in a small part of that time."""
    ballast = torch.empty(BALLAST_FLOATS, device=device)
    for _ in range(HEAD_START_PASSES):
        ballast.neg_()


def raise_clock() -> None:
    """Call it before anything is timed or autotuned."""
    if device != "cuda" or time.monotonic() - _last_burst.value < BURST_EVERY_S:
        return
    _queue_ballast()
    wait()
    began = time.monotonic()
    while time.monotonic() - began < BURST_S:
        _queue_ballast()
        wait()
    _last_burst.value = time.monotonic()


def _host_us(call: Call, count: int, finish: Callable[[Any], object]) -> float:
    began = time.perf_counter()
    for _ in range(count - 1):
        call()
    finish(call())
    return 1e6 * (time.perf_counter() - began)


def _rounds_us(call: Call, count: int, rounds: int) -> list[float]:
    marks = [torch.cuda.Event(enable_timing=True) for _ in range(rounds + 1)]
    # Behind the ballast the host runs ahead, so that the device never waits for a launch.
    _queue_ballast()
    marks[0].record()
    for mark in marks[1:]:
        for _ in range(count):
            call()
        mark.record()
    wait()
    return [1000 * start.elapsed_time(end) / count for start, end in zip(marks, marks[1:])]


def median_us(call: Call) -> float:
    """For work on the default stream (PyTorch, CuPy) that has been called once already."""
    if device != "cuda":
        return _host_us(call, 1, id)
    raise_clock()
    count = math.ceil(ROUND_US / _rounds_us(call, 1, 1)[0])
    return statistics.median(_rounds_us(call, count, ROUNDS))


def median_async_us(call: Call, finish: Callable[[Any], object]) -> float:
    """For work on a stream that events cannot reach (JAX); `finish` waits for a call's result.

    A round is a long batch less a short one, which cancels the first launch and the last wait.
    """
    if device != "cuda":
        return _host_us(call, 1, finish)
    raise_clock()
    short = 4
    count = math.ceil(2 * ROUND_US * short / _host_us(call, short, finish))
    long_us = statistics.median(_host_us(call, short + count, finish) for _ in range(ROUNDS))
    short_us = statistics.median(_host_us(call, short, finish) for _ in range(ROUNDS))
    return (long_us - short_us) / count
