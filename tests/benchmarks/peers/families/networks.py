"""The small dense and convolutional networks."""
import torch
import torch.nn.functional as F
from torch import Tensor

from families.model import Pipeline
from families.stencils import dot, shifts
from families.training import Network, Parameters, inference, training

SAMPLES = 1 << 25
IMAGES = 1 << 21
ANN_RATE = 0.4
CNN_RATE = 1.5
CNN_SIZES = (18, 2, 2, 1)


def ann_scalars(samples: Tensor, p: Parameters) -> Tensor:
    hidden = [(dot(samples.unbind(1), p[2 * unit : 2 * unit + 2]) + p[16 + unit]).relu() for unit in range(8)]
    return dot(hidden, p[24:32]) + p[32]


def ann_tensors(samples: Tensor, parameters: Parameters) -> Tensor:
    w, b, v, c = parameters
    return (((samples[:, None] * w.view(8, 2)).sum(2) + b).relu() * v).sum(1) + c


def cnn_scalars(images: Tensor, p: Parameters) -> Tensor:
    window = shifts(images, (0, 1, 1))
    maps = [(dot(window, p[9 * index : 9 * index + 9]) + p[18 + index]).relu() for index in range(2)]
    return dot(maps, p[20:22]).mean((1, 2)) + p[22]


def cnn_matrix(images: Tensor, parameters: Parameters) -> Tensor:
    """The convolution is one product with what it makes of an impulse at each pixel."""
    w, b, v, c = parameters
    impulses = torch.eye(64, device=images.device).view(64, 1, 8, 8)
    maps = images.flatten(1) @ F.conv2d(impulses, w.view(2, 1, 3, 3)).flatten(1)
    return ((maps + b.repeat_interleave(36)).relu() * v.repeat_interleave(36)).sum(1) / 36 + c


def cnn_convolution(images: Tensor, parameters: Parameters) -> Tensor:
    w, b, v, c = parameters
    return (F.conv2d(images[:, None], w.view(2, 1, 3, 3), b).relu().mean((2, 3)) * v).sum(1) + c


ANNS = (Network("scalar weights", ann_scalars), Network("broadcasts", ann_tensors, (16, 8, 8, 1)))
CNNS = (Network("scalar weights", cnn_scalars), Network("cuBLAS", cnn_matrix, CNN_SIZES))

PIPELINES = (
    Pipeline(
        "ann-train",
        {"input": (SAMPLES, 2), "labels": (SAMPLES,), "weights": None},
        ("parameters", "gradients"),
        tuple(training(network, ANN_RATE) for network in ANNS),
        repeats=True,
    ),
    Pipeline(
        "cnn-train",
        {"input": (IMAGES, 8, 8), "labels": (IMAGES,), "weights": None},
        ("parameters", "gradients"),
        (training(CNNS[0], CNN_RATE), training(CNNS[1], CNN_RATE, chunks=1)),
        repeats=True,
    ),
    Pipeline(
        "ann-infer",
        {"input": (SAMPLES, 2), "weights": None},
        ("predictions",),
        tuple(map(inference, ANNS)),
        repeats=True,
    ),
    Pipeline(
        "cnn-infer",
        {"input": (IMAGES, 8, 8), "weights": None},
        ("predictions",),
        tuple(map(inference, (*CNNS, Network("cuDNN", cnn_convolution, CNN_SIZES)))),
        repeats=True,
    ),
)
