"""FIR and biquad filters, a channel to a row."""
import math

import numpy
import torch
import torch.nn.functional as F
from torch import Tensor

from families.model import FUSED, Form, Outputs, Pipeline, with_constants
from families.stencils import dot, shifts

CHANNELS = (1024, 65536)
BLOCK = 64
CUTOFF = 2 * math.pi * 4 / 48
ALPHA = math.sin(CUTOFF) / math.sqrt(2)
B1 = (1 - math.cos(CUTOFF)) / (1 + ALPHA)
B0 = B2 = B1 / 2
A1 = -2 * math.cos(CUTOFF) / (1 + ALPHA)
A2 = (1 - ALPHA) / (1 + ALPHA)


def fir_shifts(samples: Tensor, taps: list[float]) -> Outputs:
    history = len(taps) - 1
    return (dot(shifts(F.pad(samples, (history, 0)), (0, history // 2)), taps[::-1]),)


def fir_conv1d(samples: Tensor, taps: Tensor) -> Outputs:
    padded = F.pad(samples, (len(taps) - 1, 0))
    return (F.conv1d(padded[:, None], taps.flip(0)[None, None]),)


def with_banded_matrix(samples: Tensor, taps: Tensor) -> tuple[Tensor, Tensor]:
    """The matrix takes two blocks of input to the second one's output."""
    rows = [F.pad(taps.flip(0), (column, 2 * BLOCK - len(taps) - column)) for column in range(BLOCK)]
    return samples, torch.stack(rows, 1)


def fir_banded(samples: Tensor, matrix: Tensor) -> Outputs:
    """cuBLAS cannot read overlapping windows, so odd and even blocks get a product each."""
    output = torch.empty_like(samples)
    pairs = output.view(-1, 2, BLOCK)
    torch.mm(samples.view(-1, 2 * BLOCK), matrix, out=pairs[:, 1])
    torch.mm(samples.flatten()[BLOCK:-BLOCK].view(-1, 2 * BLOCK), matrix, out=pairs[1:, 0])
    torch.mm(samples[:, :BLOCK], matrix[BLOCK:], out=output[:, :BLOCK])
    return (output,)


def biquad_sosfilt(samples: Tensor) -> Outputs:
    """CuPy's state is of another kind, so this starts from zero and works the last one out."""
    import cupy
    import cupyx.scipy.signal

    sections = cupy.asarray([[B0, B1, B2, 1, A1, A2]], dtype="float32")
    output = torch.from_dlpack(cupyx.scipy.signal.sosfilt(sections, cupy.asarray(samples))).contiguous()
    z2 = B2 * samples[:, -2:] - A2 * output[:, -2:]
    return output, torch.stack((B1 * samples[:, -1] - A1 * output[:, -1] + z2[:, 0], z2[:, 1]), 1)


def block_map() -> numpy.ndarray:
    """The matrix that takes a row of a block's inputs and first state to its outputs and last state."""
    *inputs, z1, z2 = numpy.eye(BLOCK + 2)
    outputs = []
    for x in inputs:
        y = B0 * x + z1
        z1, z2 = B1 * x - A1 * y + z2, B2 * x - A2 * y
        outputs.append(y)
    return numpy.stack([*outputs, z1, z2], 1)


def scan_map(step: numpy.ndarray, count: int) -> numpy.ndarray:
    """The matrix that takes what each of `count` blocks adds to the state to the state after each."""
    first = numpy.hstack([numpy.linalg.matrix_power(step, power) for power in range(count)])
    return numpy.vstack([numpy.pad(first, ((0, 0), (2 * row, 0)))[:, : 2 * count] for row in range(count)])


def with_block_matrices(samples: Tensor) -> tuple[Tensor, ...]:
    block = block_map()
    scan = scan_map(block[BLOCK:, BLOCK:], samples.shape[1] // BLOCK + 1)
    matrices = (block[:BLOCK, BLOCK:], scan, block[BLOCK:, :BLOCK], block[:BLOCK, :BLOCK])
    state = samples.new_zeros(len(samples), 2)
    return samples, state, *(torch.from_numpy(matrix.copy()).to(samples) for matrix in matrices)


def biquad_blocks(
    samples: Tensor, state: Tensor, to_state: Tensor, scan: Tensor, from_state: Tensor, response: Tensor
) -> Outputs:
    blocks = samples.view(-1, BLOCK)
    states = torch.cat((state, (blocks @ to_state).view(len(samples), -1)), 1) @ scan
    output = (states[:, :-2].reshape(-1, 2) @ from_state).addmm_(blocks, response)
    return output, states[:, -2:].contiguous()


PIPELINES = (
    Pipeline(
        "fir",
        {"input": CHANNELS, "weights": None},
        ("output",),
        (
            Form("cuBLAS, banded matrix", fir_banded, with_banded_matrix),
            Form("compiled shifts", fir_shifts, with_constants, FUSED),
            Form("cuDNN conv1d", fir_conv1d),
        ),
    ),
    Pipeline(
        "biquad",
        {"input": CHANNELS},
        ("output", "state"),
        (Form("cuBLAS, blocks", biquad_blocks, with_block_matrices), Form("CuPy sosfilt", biquad_sosfilt)),
    ),
)
