"""Blur, convolutions, demosaicing and corners."""
import math

import torch
import torch.nn.functional as F
from torch import Tensor

from families.model import FUSED, STORED, UNTILED, Form, Outputs, Pipeline, with_constants
from families.stencils import clamped, dot, neighbours, shifts, total

WIDTH, HEIGHT = 8192, 4096
LUMINANCE = (0.2126, 0.7152, 0.0722)
GAUSSIAN = tuple(weight / 16 for weight in (1, 4, 6, 4, 1))
BINOMIAL = tuple(weight / 16 for weight in (1, 2, 1, 2, 4, 2, 1, 2, 1))
HARRIS_K = 0.04
LEAST_PEAK = 1e-8


def blur_shifts(image: Tensor) -> Outputs:
    return (total(neighbours(image, (1, 1))) * (1 / 9),)


def blur_pool(image: Tensor) -> Outputs:
    return (F.avg_pool2d(clamped(image, (1, 1))[None], 3, stride=1)[0],)


def convolve_cupy(image: Tensor, weights: Tensor) -> Outputs:
    import cupy
    import cupyx.scipy.ndimage

    result = cupyx.scipy.ndimage.convolve(cupy.asarray(image), cupy.asarray(weights), mode="nearest")
    return (torch.from_dlpack(result),)


def conv2d_shifts(image: Tensor, weights: list[float]) -> Outputs:
    return (dot(neighbours(image, (2, 2, 0)), weights[::-1]),)


def conv3d_shifts(volume: Tensor, weights: list[float]) -> Outputs:
    return (dot(neighbours(volume, (1, 1, 1)), weights[::-1]),)


def convolve_depthwise(image: Tensor, filters: Tensor) -> Outputs:
    planes = clamped(image, (2, 2, 0))[None].permute(0, 3, 1, 2)
    return (F.conv2d(planes, filters, groups=2)[0].permute(1, 2, 0).contiguous(),)


def with_box(image: Tensor) -> tuple[Tensor, Tensor]:
    return image, image.new_full((3, 3), 1 / 9)


def with_component_axis(image: Tensor, weights: Tensor) -> tuple[Tensor, Tensor]:
    return image, weights[..., None]


def with_depthwise_filters(image: Tensor, weights: Tensor) -> tuple[Tensor, Tensor]:
    return image, weights.flip(0, 1).repeat(2, 1, 1, 1)


def as_groups_of_five(raw: Tensor) -> tuple[Tensor]:
    """The small image is saved flat, and is square."""
    height = raw.shape[0] if raw.dim() == 2 else math.isqrt(raw.numel() * 4 // 5)
    return (raw.view(height, -1, 5),)


def unpack(groups: Tensor) -> Tensor:
    low_shifts = 2 * torch.arange(4, device=groups.device, dtype=torch.int32)
    return ((groups[..., :4].int() << 2) | ((groups[..., 4:].int() >> low_shifts) & 3)).flatten(1)


def even_neighbours(count: int, like: Tensor) -> list[Tensor]:
    """For the position before each, itself and the one after: 1 where that is even once clamped, else 0."""
    position = torch.arange(count, device=like.device, dtype=torch.int32)
    return [(1 - ((position + step).clamp(0, count - 1) & 1)).float() for step in (-1, 0, 1)]


def demosaic(samples: Tensor) -> list[Tensor]:
    """Red lies where row and column are even, blue where both are odd, and green is the rest."""
    height, width = samples.shape
    red_rows = [even[:, None] for even in even_neighbours(height, samples)]
    red_columns = even_neighbours(width, samples)
    blue_rows, blue_columns = [1 - even for even in red_rows], [1 - even for even in red_columns]
    window = neighbours(samples.float(), (1, 1))
    lines = (window[:3], window[3:6], window[6:])
    red = dot([dot(line, red_columns) for line in lines], red_rows)
    blue = dot([dot(line, blue_columns) for line in lines], blue_rows)
    reds, blues = total(red_rows) * total(red_columns), total(blue_rows) * total(blue_columns)
    mean_green = (total(window) - red - blue) / (9 - reds - blues)
    # A red or blue pixel's window repeats no other pixel of its colour, so its mean is its own value.
    green = torch.where(red_rows[1] != red_columns[1], window[4], mean_green)
    return [colour * (1 / 1023) for colour in (red / reds, green, blue / blues)]


def debayer(groups: Tensor) -> Outputs:
    samples = unpack(groups)
    colours = demosaic(samples)
    return samples, torch.stack([*colours, torch.ones_like(colours[0])], -1), dot(colours, LUMINANCE)


def sobel(image: Tensor) -> tuple[Tensor, Tensor]:
    nw, north, ne, west, _, east, sw, south, se = neighbours(image, (1, 1))
    return (ne - nw + 2 * (east - west) + se - sw) / 8, (sw - nw + 2 * (south - north) + se - ne) / 8


def peaks(response: Tensor) -> Tensor:
    """Of equal neighbours, the one with the lowest index wins."""
    window = shifts(F.pad(response, (1, 1, 1, 1), value=-math.inf), (1, 1))
    is_peak = response > LEAST_PEAK
    for earlier, later in zip(window[:4], window[5:]):
        is_peak = is_peak & (response > earlier) & (response >= later)
    return is_peak.int()


def corners(smoothed: Tensor) -> Outputs:
    gradient = torch.stack(sobel(smoothed), -1)
    window = neighbours(gradient, (1, 1, 0))
    xx, xy, yy = [dot([g[..., a] * g[..., b] for g in window], BINOMIAL) for a, b in ((0, 0), (0, 1), (1, 1))]
    response = xx * yy - xy * xy - HARRIS_K * (xx + yy) ** 2
    return smoothed, gradient, response, peaks(response)


def harris_separable(image: Tensor) -> Outputs:
    return corners(dot(neighbours(dot(neighbours(image, (0, 2)), GAUSSIAN), (2, 0)), GAUSSIAN))


def harris_square(image: Tensor) -> Outputs:
    return corners(
        dot(neighbours(image, (2, 2)), [down * across for down in GAUSSIAN for across in GAUSSIAN])
    )


PIPELINES = (
    Pipeline(
        "harris",
        {"input": (HEIGHT, WIDTH)},
        ("smoothed", "gradient", "response", "peaks"),
        (
            Form("compiled shifts, separable", harris_separable, compiled=FUSED),
            Form("compiled shifts, separable, untiled", harris_separable, compiled=UNTILED),
            Form("compiled shifts, 5 x 5, untiled", harris_square, compiled=UNTILED),
        ),
        tight=True,
    ),
    Pipeline(
        "debayer",
        {"input": (HEIGHT, WIDTH * 5 // 4)},
        ("samples", "rgba", "gray"),
        (
            Form("compiled shifts", debayer, as_groups_of_five, FUSED),
            Form("compiled shifts, untiled", debayer, as_groups_of_five, UNTILED),
        ),
    ),
    Pipeline(
        "conv2d",
        {"input": (HEIGHT, WIDTH, 2), "weights": None},
        ("output",),
        (
            Form("compiled shifts", conv2d_shifts, with_constants, UNTILED),
            Form("compiled shifts, padded first", conv2d_shifts, with_constants, STORED),
            Form("compiled depthwise conv2d", convolve_depthwise, with_depthwise_filters, compiled=FUSED),
            Form("CuPy ndimage.convolve", convolve_cupy, with_component_axis),
        ),
    ),
    Pipeline(
        "conv3d",
        {"input": (512, 512, 512), "weights": None},
        ("output",),
        (
            Form("compiled shifts", conv3d_shifts, with_constants, UNTILED),
            Form("compiled shifts, padded first", conv3d_shifts, with_constants, STORED),
            Form("CuPy ndimage.convolve", convolve_cupy),
        ),
    ),
    Pipeline(
        "image-blur",
        {"input": (WIDTH, WIDTH)},
        ("output",),
        (
            Form("compiled shifts", blur_shifts, compiled=FUSED),
            Form("compiled avg_pool2d, untiled", blur_pool, compiled=UNTILED),
            Form("CuPy ndimage.convolve", convolve_cupy, with_box),
        ),
    ),
)
