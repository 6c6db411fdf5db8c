"""A transposition as each peer does it. These run in a worker; a `time_` function checks, then gives us."""
import functools
from typing import Any

import torch
from torch import Tensor

import timing
from compiling import Function, compile_only
from transpose_cases import Case


def _transposed(source: Tensor, perm: tuple[int, ...]) -> Tensor:
    return source.permute(perm).clone(memory_format=torch.contiguous_format)


def _source(case: Case) -> Tensor:
    return torch.rand(case.shape, device=timing.device)


def _check(case: Case, source: Tensor, result: Tensor) -> None:
    if not result.is_contiguous() or result.data_ptr() == source.data_ptr():
        raise ValueError("the result is only a view")
    if not torch.equal(result, source.permute(case.perm)):
        raise ValueError("the result is wrong")


def _time_torch(case: Case, function: Function) -> float:
    source = _source(case)
    timing.raise_clock()
    _check(case, source, function(source, case.perm))
    return timing.median_us(lambda: function(source, case.perm))


@functools.cache
def _inductor(case: Case) -> Function:
    return compile_only(_transposed, (torch.empty(case.shape, device=timing.device), case.perm), {})


@functools.cache
def _xla(case: Case) -> Any:
    import jax

    function = jax.jit(lambda source: source.transpose(case.perm))
    place = jax.sharding.SingleDeviceSharding(jax.devices(timing.device)[0])
    # XLA autotunes while it compiles.
    timing.raise_clock()
    return function.lower(jax.ShapeDtypeStruct(case.shape, "float32", sharding=place)).compile()


def compile_inductor(case: Case) -> None:
    _inductor(case)


def compile_xla(case: Case) -> None:
    _xla(case)


def time_copy(case: Case) -> float:
    source = _source(case)
    target = source.clone()
    return timing.median_us(lambda: target.copy_(source))


def time_eager(case: Case) -> float:
    return _time_torch(case, _transposed)


def time_compiled(case: Case) -> float:
    return _time_torch(case, _inductor(case))


def time_xla(case: Case) -> float:
    import jax.dlpack

    function = _xla(case)
    source = _source(case)
    timing.wait()
    shared = jax.dlpack.from_dlpack(source)
    # DLPack hands over the buffer as it lies in memory, so a mere change of layout would show.
    _check(case, source, torch.from_dlpack(function(shared).block_until_ready()))
    return timing.median_async_us(lambda: function(shared), lambda result: result.block_until_ready())
