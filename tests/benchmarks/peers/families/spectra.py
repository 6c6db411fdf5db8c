"""Fourier transforms."""
import math

import torch
from torch import Tensor

from families.model import T2, T3, Form, Outputs, Pipeline

ROWS = (32768, 1024, 2)
PASS_BANDS = (slice(86, 214), slice(811, 939))


def as_complex(pairs: Tensor) -> tuple[Tensor]:
    return (torch.view_as_complex(pairs),)


def with_dft_matrices(pairs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    side = pairs.shape[-2]
    index = torch.arange(side, dtype=torch.float64)
    angles = 2 * math.pi / side * index.outer(index)
    images = torch.view_as_complex(pairs).view(-1, side, side)
    forward, inverse = torch.complex(angles.cos(), -angles.sin()), torch.complex(angles.cos(), angles.sin())
    return images, forward.to(images), (inverse / side).to(images)


def dft_folded(images: Tensor, forward: Tensor, inverse: Tensor) -> Outputs:
    """The pass along rows is one tall product."""
    spectrum = forward.expand_as(images).bmm(images @ forward)
    return spectrum, inverse.expand_as(images).bmm(spectrum @ inverse)


def dft_batched(images: Tensor, forward: Tensor, inverse: Tensor) -> Outputs:
    forward, inverse = forward.expand_as(images), inverse.expand_as(images)
    spectrum = forward.bmm(images.bmm(forward))
    return spectrum, inverse.bmm(spectrum.bmm(inverse))


def dft_by_fft(images: Tensor) -> Outputs:
    spectrum = torch.fft.fft2(images)
    return spectrum, torch.fft.ifft2(spectrum)


def round_trip(rows: Tensor) -> Outputs:
    spectrum = torch.fft.fft(rows)
    return spectrum, torch.fft.ifft(spectrum)


def round_trip_scaled_as_floats(rows: Tensor) -> Outputs:
    spectrum = torch.fft.fft(rows)
    return spectrum, torch.view_as_real(torch.fft.ifft(spectrum, norm="forward")).mul_(1 / rows.shape[1])


def with_mask(pairs: Tensor) -> tuple[Tensor, Tensor]:
    mask = torch.zeros_like(pairs[0])
    for band in PASS_BANDS:
        mask[band] = 1 / len(mask)
    return torch.view_as_complex(pairs), mask


def bandpass_masked(rows: Tensor, mask: Tensor) -> Outputs:
    spectrum = torch.fft.fft(rows)
    torch.view_as_real(spectrum).mul_(mask)
    return (torch.fft.ifft(spectrum, norm="forward"),)


def with_zeros(pairs: Tensor) -> tuple[Tensor, Tensor]:
    rows = torch.view_as_complex(pairs)
    return rows, torch.zeros_like(rows)


def bandpass_copied(rows: Tensor, kept: Tensor) -> Outputs:
    """The stop bands of `kept` stay zero, so only a quarter of the spectrum is touched."""
    spectrum = torch.fft.fft(rows)
    for band in PASS_BANDS:
        torch.mul(spectrum[:, band], 1 / rows.shape[1], out=kept[:, band])
    return (torch.fft.ifft(kept, norm="forward"),)


PIPELINES = (
    Pipeline(
        "dft",
        {"input": (1024, 128, 128, 2)},
        ("spectrum", "result"),
        (
            Form("cuBLAS, tall and batched", dft_folded, with_dft_matrices),
            Form("cuBLAS, batched", dft_batched, with_dft_matrices),
            Form("cuFFT fft2", dft_by_fft, as_complex, is_peer=False),
        ),
        T3,
    ),
    Pipeline(
        "fft",
        {"input": ROWS},
        ("spectrum", "result"),
        (
            Form("cuFFT", round_trip, as_complex),
            Form("cuFFT, real scaling", round_trip_scaled_as_floats, as_complex),
        ),
        T2,
        repeats=True,
    ),
    Pipeline(
        "fft-bandpass",
        {"input": ROWS},
        ("output",),
        (
            Form("cuFFT, mask", bandpass_masked, with_mask),
            Form("cuFFT, pass bands copied", bandpass_copied, with_zeros),
        ),
        T2,
        repeats=True,
    ),
)
