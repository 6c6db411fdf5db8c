"""Run-length coding of tiles. Every form decodes from the payload that it wrote."""
import torch
import torch.nn.functional as F
from torch import Tensor

from families.model import FUSED, Form, Outputs, Pipeline

TILE = 256


def offsets_of(runs_per_tile: Tensor) -> Tensor:
    return F.pad(2 * runs_per_tile.cumsum(0, dtype=torch.int32), (1, 0))


def encode_by_scans(tiles: Tensor) -> tuple[Tensor, Tensor]:
    """The payload has room for the worst case, so that no shape depends on the data."""
    column = torch.arange(TILE, device=tiles.device, dtype=torch.int32)
    starts = (tiles != F.pad(tiles, (1, -1))) | (column == 0)
    ends = (tiles != F.pad(tiles, (-1, 1))) | (column == TILE - 1)
    offsets = offsets_of(starts.sum(1, dtype=torch.int32))
    slot = offsets[:-1, None] + 2 * (starts.cumsum(1, dtype=torch.int32) - 1)
    length = column + 1 - torch.where(starts, column, 0).cummax(1).values
    payload = tiles.new_empty(2 * tiles.numel())
    # All of a run's elements write its value, which is harmless; only the last writes the length.
    payload[slot] = tiles
    payload[slot + ends] = torch.where(ends, length, tiles)
    return offsets, payload


def decode_by_scans(offsets: Tensor, payload: Tensor) -> Tensor:
    first, end = offsets[:-1, None], offsets[1:, None]
    slot = first + 2 * torch.arange(TILE, device=payload.device, dtype=torch.int32)
    lengths = torch.where(slot < end, payload[torch.minimum(slot + 1, end - 1)], 0)
    # The last run, and each unused slot, ends at TILE and so marks column 0.
    next_starts = lengths.cumsum(1, dtype=torch.int32) & (TILE - 1)
    starts = torch.zeros_like(slot, dtype=torch.uint8).scatter_(1, next_starts.long(), 1)
    return payload[first + 2 * (starts.cumsum(1, dtype=torch.int32) - 1)]


def by_scans(values: Tensor) -> Outputs:
    offsets, payload = encode_by_scans(values.view(-1, TILE))
    return offsets, payload, decode_by_scans(offsets, payload)


def repeated(payload: Tensor, count: int) -> Tensor:
    return payload[:, 0].repeat_interleave(payload[:, 1], output_size=count)


def tile_edges(values: Tensor) -> Tensor:
    return torch.arange(0, values.numel() + 1, TILE, device=values.device)


def by_nonzero(values: Tensor) -> Outputs:
    is_start = torch.empty(values.numel() + 1, dtype=torch.bool, device=values.device)
    torch.ne(values[1:], values[:-1], out=is_start[1:-1])
    is_start[::TILE] = True
    starts = is_start.nonzero().flatten()
    payload = torch.stack((values[starts[:-1]], starts.diff().int()), 1)
    offsets = 2 * torch.searchsorted(starts, tile_edges(values), out_int32=True)
    return offsets, payload, repeated(payload, values.numel())


def by_unique(values: Tensor) -> Outputs:
    """The tile's position goes above the value, so that no run crosses an edge."""
    edges = tile_edges(values)
    keys, lengths = torch.unique_consecutive(
        values.view(-1, TILE) + (edges[:-1, None] << 32), return_counts=True
    )
    payload = torch.stack((keys.int(), lengths.int()), 1)
    offsets = 2 * torch.searchsorted(lengths.cumsum(0), edges, right=True, out_int32=True)
    return offsets, payload, repeated(payload, values.numel())


PIPELINES = (
    Pipeline(
        "rle",
        {"input": (1 << 26,)},
        ("offsets", "payload", "result"),
        (
            Form("compiled scans", by_scans, compiled=FUSED),
            Form("nonzero, repeat_interleave", by_nonzero),
            Form("unique_consecutive, repeat_interleave", by_unique),
        ),
        repeats=True,
    ),
)
