"""An affine map, a clamp and a sum."""
from torch import Tensor

from families.model import FUSED, Form, Outputs, Pipeline


def affine_clamp_sum(values: Tensor) -> Outputs:
    clamped = (2 * values + 1).clamp(0, 8)
    return clamped, clamped.sum()


PIPELINES = (
    Pipeline(
        "buffer",
        {"input": (1 << 26,)},
        ("clamped", "sum"),
        (Form("compiled", affine_clamp_sum, compiled=FUSED), Form("eager", affine_clamp_sum)),
    ),
)
