"""Processes that compile side by side and are then timed one at a time, each on what it compiled."""
import multiprocessing
import os
import queue
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any, Callable, Sequence

import timing

ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "TORCHINDUCTOR_COMPILE_THREADS": "1",
    "XLA_PYTHON_CLIENT_PREALLOCATE": "false",
    "NVIDIA_TF32_OVERRIDE": "0",
}
LONGEST_REASON = 300

Task = Callable[[], Any]


@dataclass(frozen=True)
class Failure:
    reason: str


def serve(connection: Connection, device: str, last_burst: Any) -> None:
    timing.attach(device, last_burst)
    while True:
        try:
            task = connection.recv()
        except EOFError:
            return
        try:
            result = task()
        except Exception as error:
            result = Failure(" ".join(f"{type(error).__name__}: {error}".split())[:LONGEST_REASON])
        connection.send((result, timing.release_device()))


class Worker:
    """Runs tasks in one process, which is replaced if it dies, hangs or loses the device."""

    def __init__(self, device: str, last_burst: Any) -> None:
        self._device = device
        self._last_burst = last_burst
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._connection, theirs = context.Pipe()
        self._process = context.Process(target=serve, args=(theirs, self._device, self._last_burst))
        self._process.daemon = True
        self._process.start()
        theirs.close()

    def stop(self) -> None:
        self._process.kill()
        self._process.join()

    def run(self, task: Task, limit_s: float) -> Any:
        """The task's result, or a Failure."""
        if not self._process.is_alive():
            self._start()
        result, usable = Failure(f"no answer in {limit_s:.0f} s"), False
        try:
            self._connection.send(task)
            if self._connection.poll(limit_s):
                result, usable = self._connection.recv()
        except (EOFError, OSError):
            result = Failure("the process died")
        if not usable:
            self.stop()
        return result


class Pool:
    """A worker for each core but one; `spare` is one more, which `spread` leaves alone."""

    def __init__(self, device: str, tasks: int) -> None:
        os.environ.update(ENVIRONMENT)
        last_burst = multiprocessing.get_context("spawn").RawValue("d", float("-inf"))
        count = max(1, min(tasks, len(os.sched_getaffinity(0)) - 1))
        self.workers = [Worker(device, last_burst) for _ in range(count)]
        self.spare = Worker(device, last_burst)

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *_: object) -> None:
        for worker in (*self.workers, self.spare):
            worker.stop()

    def spread(self, tasks: Sequence[Task], limit_s: float) -> list[Worker | Failure]:
        """Runs the tasks side by side, within `limit_s` in all, and says which worker holds each."""
        began = time.monotonic()
        idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
        for worker in self.workers:
            idle.put(worker)

        def run(task: Task) -> Worker | Failure:
            worker = idle.get()
            left_s = began + limit_s - time.monotonic()
            result = worker.run(task, left_s) if left_s > 0 else Failure("no time was left to compile it")
            idle.put(worker)
            return result if isinstance(result, Failure) else worker

        threads = ThreadPoolExecutor(len(self.workers))
        try:
            holders = list(threads.map(run, tasks))
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
        print(f"Compiled {len(tasks)} forms in {time.monotonic() - began:.0f} s", file=sys.stderr)
        return holders
