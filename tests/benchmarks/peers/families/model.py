"""What a family says about each of its pipelines."""
from dataclasses import dataclass
from typing import Any, Callable

from torch import Tensor

Outputs = tuple[Tensor, ...]
Tolerance = tuple[float, float]
Options = dict[str, Any]

USUAL = (1e-4, 1e-4)
T2 = (1e-4, 1e-3)
T3 = (1e-3, 1e-3)

# The default of 64 operations to a kernel would cut the unrolled forms into many passes.
FUSED: Options = {"max_fusion_size": 4096}
# In tiles of two or three axes, a wide stencil runs out of registers.
UNTILED = FUSED | {"triton.max_tiles": 1, "triton.coalesce_tiling_analysis": False}
# Whatever is read twice is stored first: a pass more, for simpler addresses.
STORED = UNTILED | {"realize_reads_threshold": 0}


def unchanged(*inputs: Tensor) -> tuple[Any, ...]:
    return inputs


def with_constants(*inputs: Tensor) -> tuple[Any, ...]:
    """The last input, the weights, as a flat list of numbers, which torch.compile builds into its kernels."""
    return *inputs[:-1], inputs[-1].flatten().tolist()


@dataclass(frozen=True)
class Form:
    """One way to compute every output. `setup` turns the inputs into `function`'s arguments, untimed."""

    name: str
    function: Callable[..., Outputs]
    setup: Callable[..., tuple[Any, ...]] = unchanged
    # Inductor's options, or None to run eagerly.
    compiled: Options | None = None
    # False for a form that does less than the pipeline must, and is timed only for comparison.
    is_peer: bool = True


@dataclass(frozen=True)
class Pipeline:
    """`inputs` has each input's Large shape, or None if it does not grow. Names are vkdyno's."""

    name: str
    inputs: dict[str, tuple[int, ...] | None]
    outputs: tuple[str, ...]
    forms: tuple[Form, ...]
    tolerance: Tolerance = USUAL
    tight: bool = False
    # Whether repeating the small input leaves the start of each output as it was.
    repeats: bool = False
