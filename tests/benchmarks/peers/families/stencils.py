"""Neighbourhoods as shifted slices, which torch.compile fuses into one kernel."""
import functools
import itertools
import operator
from typing import Any, Iterable, Sequence

import torch.nn.functional as F
from torch import Tensor

Scalar = Any  # a number, or a tensor that broadcasts


def total(terms: Iterable[Tensor]) -> Tensor:
    return functools.reduce(operator.add, terms)


def dot(terms: Iterable[Tensor], weights: Iterable[Scalar]) -> Tensor:
    return total([term * weight for term, weight in zip(terms, weights)])


def clamped(image: Tensor, radii: Sequence[int]) -> Tensor:
    """Extended on each axis, of two or three, by repeating its edges."""
    widths = [radius for radius in reversed(radii) for _ in range(2)]
    return F.pad(image[None], widths, mode="replicate")[0]


def shifts(padded: Tensor, radii: Sequence[int]) -> list[Tensor]:
    """A view for each position of the window, in row-major order."""
    views = []
    for corner in itertools.product(*[range(2 * radius + 1) for radius in radii]):
        view = padded
        for axis, (start, radius) in enumerate(zip(corner, radii)):
            view = view.narrow(axis, start, padded.shape[axis] - 2 * radius)
        views.append(view)
    return views


def neighbours(image: Tensor, radii: Sequence[int]) -> list[Tensor]:
    return shifts(clamped(image, radii), radii)
