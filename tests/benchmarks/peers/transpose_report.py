"""Transposition times as shares of a copy: a line for each case, and a summary for each set."""
import statistics
from dataclasses import dataclass
from typing import Sequence

import ours
from figures import Figure, geometric_mean, known, over, print_header, print_row, ratio, text
from transpose_cases import Case

PEERS = ("eager", "compiled", "xla")
SHARES = (*PEERS, "best_peer", "vkdyno")
OUR_COLUMNS = "status case predicted_us median_us gb_per_s copy_us first_of_winner plan_ms seconds".split()
TIMES = ("torch_copy", *PEERS)
COLUMNS = (
    *("set", "shape", "perm"),
    *OUR_COLUMNS,
    *(f"{name}_us" for name in TIMES),
    *(f"{name}_share" for name in SHARES),
)


@dataclass(frozen=True)
class Result:
    case: Case
    row: ours.Row
    peers_us: dict[str, float]

    def time_us(self, name: str) -> Figure:
        if name == "vkdyno":
            return ours.figure(self.row, "median_us")
        if name == "best_peer":
            return over(min, map(self.peers_us.get, PEERS))
        return self.peers_us.get(name)

    def share(self, name: str) -> Figure:
        copy_us = over(min, (ours.figure(self.row, "copy_us"), self.time_us("torch_copy")))
        return ratio(copy_us, self.time_us(name))

    def prediction_error(self) -> Figure:
        factor = ratio(ours.figure(self.row, "predicted_us"), self.time_us("vkdyno"))
        return None if factor is None else abs(factor - 1)

    def cells(self) -> list[str]:
        """In the order of COLUMNS."""
        numbers = (*map(self.time_us, TIMES), *map(self.share, SHARES))
        return [
            self.case.group,
            *self.case.cells(),
            *(self.row.get(column, "") for column in OUR_COLUMNS),
            *("" if number is None else f"{number:.6g}" for number in numbers),
        ]


def print_case_header() -> None:
    print_header("set", "shape", "perm", *SHARES)


def print_case(result: Result) -> None:
    print_row(result.case.group, *result.case.cells(), *(text(result.share(name)) for name in SHARES))


def _mean_and_worst(results: Sequence[Result], name: str) -> str:
    shares = known(result.share(name) for result in results)
    if not shares:
        return "-"
    missing = f" ({len(results) - len(shares)} missing)" if len(shares) < len(results) else ""
    return f"{text(geometric_mean(shares))} / {text(min(shares))}{missing}"


def _planner_cells(results: Sequence[Result]) -> list[str]:
    def column(name: str) -> list[Figure]:
        return [ours.figure(result.row, name) for result in results]

    return [
        text(over(statistics.mean, column("first_of_winner"))),
        text(over(statistics.median, map(Result.prediction_error, results))),
        text(over(max, column("plan_ms"))),
        text(over(max, column("seconds"))),
    ]


def print_summary(results: Sequence[Result]) -> None:
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(result.case.group, []).append(result)
    print("\nShare of a copy's bandwidth: geometric mean / worst")
    print_header("set", "cases", *SHARES)
    for group, members in groups.items():
        print_row(group, str(len(members)), *(_mean_and_worst(members, name) for name in SHARES))
    print_header("set", "mean first_of_winner", "median prediction error", "most plan_ms", "most seconds")
    for group, members in groups.items():
        print_row(group, *_planner_cells(members))
