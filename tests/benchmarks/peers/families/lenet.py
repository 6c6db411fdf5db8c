"""LeNet's forward pass."""
import math

import torch
import torch.nn.functional as F
from torch import Tensor

from families.model import FUSED, T2, Form, Outputs, Pipeline

Layer = tuple[Tensor, Tensor]

SHAPES = ((6, 1, 5, 5), (16, 6, 5, 5), (120, 400), (84, 120), (10, 84))
WINDOW = 5
# With padded strides, each matrix of windows would be copied once more.
UNPADDED = FUSED | {"comprehensive_padding": False}


def with_layers(images: Tensor, weights: Tensor) -> tuple[Tensor, list[Layer]]:
    parts = weights.split([count for shape in SHAPES for count in (math.prod(shape), shape[0])])
    # Copies, since the libraries' fastest kernels want aligned operands.
    layers = zip(SHAPES, parts[::2], parts[1::2])
    return images, [(matrix.view(shape).clone(), bias.clone()) for shape, matrix, bias in layers]


def classify(conv2: Tensor, dense: list[Layer]) -> Outputs:
    features = F.avg_pool2d(conv2, 2).flatten(1)
    hidden = F.linear(F.linear(features, *dense[0]).relu(), *dense[1]).relu()
    return conv2.contiguous(), hidden, F.linear(hidden, *dense[2])


def by_convolutions(images: Tensor, layers: list[Layer]) -> Outputs:
    pooled = F.avg_pool2d(F.conv2d(images[:, None], *layers[0], padding=2).relu(), 2)
    return classify(F.conv2d(pooled, *layers[1]).relu(), layers[2:])


def banded(layer: Layer, width: int, padding: int) -> Layer:
    """A convolution as the matrix from five rows [y][channel][x] to one row [channel][x]."""
    filters, bias = layer
    channels = filters.shape[1]
    impulses = torch.eye(WINDOW * channels * width).view(-1, WINDOW, channels, width).transpose(1, 2)
    return F.conv2d(impulses, filters.cpu(), padding=(0, padding)).flatten(1).to(filters), bias


def with_banded_layers(images: Tensor, weights: Tensor) -> tuple[Tensor, list[Layer]]:
    _, (first, second, *dense) = with_layers(images, weights)
    return images, [banded(first, 28, 2), banded(second, 14, 0), *dense]


def apply_banded(rows: Tensor, layer: Layer) -> Tensor:
    """From [image][y][channel * x] to [image][y][channel][x]."""
    matrix, bias = layer
    index = torch.arange(rows.shape[1] - WINDOW + 1, device=rows.device)
    windows = rows[:, index[:, None] + index[:WINDOW]].reshape(-1, len(matrix))
    return ((windows @ matrix).view(len(rows), len(index), len(bias), -1) + bias[:, None]).relu()


def by_banded_matrices(images: Tensor, layers: list[Layer]) -> Outputs:
    conv1 = apply_banded(F.pad(images, (0, 0, 2, 2)), layers[0])
    pooled = conv1.view(len(images), 14, 2, -1, 2).mean((2, 4))
    return classify(apply_banded(pooled, layers[1]).transpose(1, 2), layers[2:])


PIPELINES = (
    Pipeline(
        "lenet",
        {"input": (16384, 28, 28), "weights": None},
        ("conv2", "hidden", "logits"),
        (
            Form("compiled cuDNN", by_convolutions, with_layers, compiled=FUSED),
            Form("compiled cuBLAS, banded matrices", by_banded_matrices, with_banded_layers, UNPADDED),
            Form("eager cuDNN", by_convolutions, with_layers),
        ),
        T2,
        tight=True,
        repeats=True,
    ),
)
