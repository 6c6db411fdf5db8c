"""Transpositions to measure, in NumPy's convention: out = in.transpose(perm), both row-major."""
import csv
import math
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable

RANKS = (2, 7)
LEAST_EXTENT = 2


@dataclass(frozen=True)
class Case:
    group: str
    shape: tuple[int, ...]
    perm: tuple[int, ...]

    def cells(self) -> tuple[str, str]:
        return " ".join(map(str, self.shape)), " ".join(map(str, self.perm))


def read(path: Path) -> list[Case]:
    with path.open(newline="") as file:
        return [
            Case(path.stem, tuple(map(int, row["shape"].split())), tuple(map(int, row["perm"].split())))
            for row in csv.DictReader(file)
        ]


def write(path: Path, cases: Iterable[Case]) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([("shape", "perm"), *map(Case.cells, cases)])


def _draw_shape(generator: random.Random, rank: int, elements: int) -> tuple[int, ...]:
    """Every split of log(elements) among the axes is equally likely; the longest absorbs the rounding."""
    weights = sorted(generator.expovariate(1) for _ in range(rank))
    free = elements / LEAST_EXTENT**rank
    extents = [round(LEAST_EXTENT * free ** (weight / sum(weights))) for weight in weights[:-1]]
    extents.append(max(LEAST_EXTENT, round(elements / math.prod(extents))))
    generator.shuffle(extents)
    return tuple(extents)


def _draw_perm(generator: random.Random, rank: int) -> tuple[int, ...]:
    """With no extent of 1, only the identity itself fuses to the identity."""
    perm = list(range(rank))
    while perm == sorted(perm):
        generator.shuffle(perm)
    return tuple(perm)


def draw(count: int, seed: int, elements: int) -> list[Case]:
    generator = random.Random(seed)
    ranks = (generator.randint(*RANKS) for _ in range(count))
    return [
        Case("random", _draw_shape(generator, rank, elements), _draw_perm(generator, rank)) for rank in ranks
    ]
