"""Summaries and Markdown for figures of which some may be missing."""
import statistics
from typing import Callable, Iterable

Figure = float | None


def ratio(numerator: Figure, denominator: Figure) -> Figure:
    return numerator / denominator if numerator and denominator else None


def known(figures: Iterable[Figure]) -> list[float]:
    return [figure for figure in figures if figure is not None]


def over(summary: Callable[[list[float]], float], figures: Iterable[Figure]) -> Figure:
    values = known(figures)
    return summary(values) if values else None


def geometric_mean(figures: Iterable[Figure]) -> Figure:
    return over(statistics.geometric_mean, figures)


def text(figure: Figure, decimals: int = 3) -> str:
    return "-" if figure is None else f"{figure:.{decimals}f}"


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_header(*cells: str) -> None:
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))
