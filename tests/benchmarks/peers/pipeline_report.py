"""Each pipeline beside its best peer, and the summary over them."""
from dataclasses import dataclass
from typing import Sequence

import ours
from figures import Figure, geometric_mean, known, print_header, print_row, ratio, text

COLUMNS = ("workload", "form", "role", "status", "median_us", "of_limit", "reason")


@dataclass(frozen=True)
class Timing:
    """The status is verified, wrong or failed; the last two have a reason."""

    form: str
    is_peer: bool
    status: str
    median_us: Figure
    reason: str = ""

    def counts(self) -> bool:
        return self.is_peer and self.status == "verified"

    def __str__(self) -> str:
        notes = (self.status, self.reason, "" if self.is_peer else "not the peer")
        return f"{self.form}: {text(self.median_us, 1)} us ({'; '.join(filter(None, notes))})"


@dataclass(frozen=True)
class Result:
    name: str
    row: ours.Row
    timings: Sequence[Timing]

    def best(self) -> Timing:
        peers = filter(Timing.counts, self.timings)
        none = Timing("all failed" if self.timings else "-", True, "failed", None)
        return min(peers, key=lambda timing: timing.median_us or 0, default=none)

    def of_limit(self) -> Figure:
        return ours.figure(self.row, "of_limit")

    def peer_over_ours(self) -> Figure:
        return ratio(self.best().median_us, ours.figure(self.row, "median_us"))

    def lines(self) -> list[list[str]]:
        """In the order of COLUMNS."""
        lines = [[self.name, "vkdyno", "ours", *(self.row.get(column, "") for column in COLUMNS[3:])]]
        for timing in self.timings:
            role = "peer" if timing.is_peer else "not the peer"
            median_us = text(timing.median_us) if timing.median_us else ""
            lines.append([self.name, timing.form, role, timing.status, median_us, "", timing.reason])
        return lines


def _print_result(result: Result) -> None:
    median_us = ours.figure(result.row, "median_us")
    print_row(
        result.name,
        text(median_us, 1) if median_us else result.row["status"],
        text(result.of_limit()),
        text(result.best().median_us, 1),
        result.best().form,
        text(result.peer_over_ours(), 2),
    )


def _print_summary(results: Sequence[Result]) -> None:
    shares = {result.name: min(share, 1.0) for result in results if (share := result.of_limit())}
    if shares:
        least = min(shares, key=shares.__getitem__)
        print(f"of_limit, each at most 1, over {len(shares)} of {len(results)} rows:", end=" ")
        print(
            f"geometric mean {text(geometric_mean(shares.values()))}, least {text(shares[least])} ({least})"
        )
    ratios = known(map(Result.peer_over_ours, results))
    print(f"Best peer over ours, over {len(ratios)} rows: geometric mean {text(geometric_mean(ratios))}")


def print_report(results: Sequence[Result]) -> None:
    print_header("row", "ours us", "of_limit", "best peer us", "its form", "peer / ours")
    for result in results:
        _print_result(result)
    print()
    for result in results:
        for timing in result.timings:
            if not timing.counts():
                print(f"Not counted: {result.name}, {timing}")
    _print_summary(results)
