"""Checks, compiles and times one form of a pipeline, in a worker."""
import functools
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy
import torch
from torch import Tensor

import timing
from compiling import Function, compile_only
from families import coding, dataflow, filters, imaging, lenet, networks, spectra, transformer
from families.model import Form, Outputs, Pipeline
from pipeline_report import Timing

# The slowest to compile come first.
FAMILIES = (transformer, networks, imaging, lenet, coding, filters, dataflow, spectra)
PIPELINES: dict[str, Pipeline] = {each.name: each for family in FAMILIES for each in family.PIPELINES}
TIGHT = 1e-5


@dataclass(frozen=True)
class Entry:
    """A form by name, with the folder in which vkdyno saved its pipeline's buffers at scale 1."""

    name: str
    index: int
    folder: Path

    @property
    def pipeline(self) -> Pipeline:
        return PIPELINES[self.name]

    @property
    def form(self) -> Form:
        return self.pipeline.forms[self.index]


def _load(entry: Entry, name: str) -> Tensor:
    array = numpy.load(entry.folder / f"{name}.npy")
    if name == "gradients":
        array = array.mean(0)
    return torch.from_numpy(array.view("int32") if array.dtype == "uint32" else array)


def _arguments(entry: Entry, large: bool) -> tuple[Any, ...]:
    """A Large input is the small one repeated, and so has its distribution."""
    inputs = []
    for name, shape in entry.pipeline.inputs.items():
        small = _load(entry, name).to(timing.device)
        inputs.append(_repeated(small, shape) if large and shape else small)
    return entry.form.setup(*inputs)


def _repeated(small: Tensor, shape: tuple[int, ...]) -> Tensor:
    count = math.prod(shape)
    return small.flatten().repeat(math.ceil(count / small.numel()))[:count].view(shape)


def _agrees(pipeline: Pipeline, got: Tensor, expected: Tensor) -> Tensor:
    if not expected.is_floating_point():
        return got == expected
    absolute, relative = pipeline.tolerance
    allowed = absolute + relative * got.abs().maximum(expected.abs())
    if pipeline.tight:
        allowed = allowed.clamp(max=TIGHT * expected.abs().max())
    return got.isfinite() & ((got - expected).abs() <= allowed)


def _mismatch(entry: Entry, outputs: Outputs) -> str:
    """Empty if there is none. An output may go on past the saved one: it is Large, or has spare room."""
    for name, output in zip(entry.pipeline.outputs, outputs, strict=True):
        expected = _load(entry, name).flatten()
        scalars = torch.view_as_real(output) if output.is_complex() else output
        if scalars.dtype != expected.dtype or not scalars.is_contiguous():
            return f"{name} is not contiguous {expected.dtype}"
        got = scalars.flatten()[: len(expected)].cpu()
        wrong = (~_agrees(entry.pipeline, got, expected)).nonzero().flatten().tolist()
        if wrong:
            at = wrong[0]
            return f"{len(wrong)} wrong in {name}: [{at}] is {got[at]}, not {expected[at]}"
    return ""


def _is_large() -> bool:
    return timing.device == "cuda"


@functools.cache
def _function(entry: Entry) -> Function:
    if entry.form.compiled is None:
        return entry.form.function
    return compile_only(entry.form.function, _arguments(entry, _is_large()), entry.form.compiled)


@functools.cache
def _small_mismatch(entry: Entry) -> str:
    return _mismatch(entry, entry.form.function(*_arguments(entry, large=False)))


def prepare(entry: Entry) -> None:
    """Everything that may be done while others use the GPU."""
    _small_mismatch(entry)
    _function(entry)


def measure(entry: Entry) -> Timing:
    mismatch = _small_mismatch(entry)
    function = _function(entry)
    arguments = _arguments(entry, _is_large())
    timing.raise_clock()
    outputs = function(*arguments)
    if entry.pipeline.repeats or not _is_large():
        mismatch = mismatch or _mismatch(entry, outputs)
    del outputs
    median_us = timing.median_us(lambda: function(*arguments))
    return Timing(
        entry.form.name, entry.form.is_peer, "wrong" if mismatch else "verified", median_us, mismatch
    )
