"""The one-block transformer. Its products are too small for cuBLAS, so they are sums that can be fused."""
import itertools
from typing import Sequence

import torch
from torch import Tensor

from families.model import T2, Pipeline
from families.stencils import dot, total
from families.training import Network, Parameters, inference, losses, training

SEQUENCES = 1 << 22
WIDTH = 4
RATE = 0.15
EPSILON = 1e-5
SIZES = (16, 16, 16, 16, 16, 4, 16, 4, 16, 4, 8, 2)
# In one kernel, all the gradients run out of registers and take minutes to compile.
SMALL_KERNELS = {"max_fusion_size": 20}
SPANS = tuple(itertools.pairwise(itertools.accumulate(SIZES, initial=0)))

Features = Sequence[Tensor]


def product(rows: Tensor, matrix: Tensor) -> Tensor:
    return (rows[..., None] * matrix.view(WIDTH, -1)).sum(-2)


def by_broadcasts(tokens: Tensor, parameters: Parameters) -> Tensor:
    position, query, key, value, out, gain, up, up_bias, down, down_bias, head, head_bias = parameters
    x = tokens + position.view(WIDTH, WIDTH)
    scores = (product(x, query)[:, :, None] * product(x, key)[:, None]).sum(3) / 2
    attended = (scores.softmax(2)[..., None] * product(x, value)[:, None]).sum(2)
    r = x + product(attended, out)
    n = gain * r * (r.square().mean(2, keepdim=True) + EPSILON).rsqrt()
    f = n + product((product(n, up) + up_bias).relu(), down) + down_bias
    logits = product(f.mean(1), head) + head_bias
    return logits[:, 1] - logits[:, 0]


def linear(features: Features, matrix: Parameters) -> Features:
    return [dot(features, matrix[column::WIDTH]) for column in range(WIDTH)]


def add(left: Features, right: Features) -> Features:
    return [a + b for a, b in zip(left, right)]


def attend(query: Features, tokens: Sequence[Features]) -> Features:
    """The query has been multiplied by the keys' matrix, and the values' is applied afterwards."""
    scores = [dot(query, token) for token in tokens]
    top = scores[0].maximum(scores[1]).maximum(scores[2].maximum(scores[3])).detach()
    shares = [(score - top).exp() for score in scores]
    scale = total(shares).reciprocal()
    return [dot(feature, shares) * scale for feature in zip(*tokens)]


def feed_forward(r: Features, parameters: Sequence[Parameters]) -> Tensor:
    """From a token's state after attention to its part of the logit, without the last bias."""
    gain, up, up_bias, down, down_bias, head = parameters
    scale = (dot(r, r) / WIDTH + EPSILON).rsqrt()
    n = [feature * scale * factor for feature, factor in zip(r, gain)]
    hidden = [feature.relu() for feature in add(linear(n, up), up_bias)]
    f = add(add(n, linear(hidden, down)), down_bias)
    return dot(f, [second - first for first, second in zip(head[::2], head[1::2])])


def by_scalars(tokens: Tensor, weights: Parameters) -> Tensor:
    """Each feature of each token is a tensor [sequence] of its own."""
    position, query, key, value, out, *rest, head_bias = [weights[start:end] for start, end in SPANS]
    rows = [slice(WIDTH * row, WIDTH * row + WIDTH) for row in range(WIDTH)]
    query_key = [dot(query[row], key[column]) / 2 for row in rows for column in rows]
    value_out = [entry for row in rows for entry in linear(value[row], out)]
    xs = [add(token.unbind(1), position[row]) for token, row in zip(tokens.unbind(1), rows)]
    rs = [add(x, linear(attend(linear(x, query_key), xs), value_out)) for x in xs]
    return total([feed_forward(r, rest) for r in rs]) / WIDTH + (head_bias[1] - head_bias[0])


def by_features(tokens: Tensor, parameters: Parameters) -> Tensor:
    """Each feature is a tensor [sequence][token] of its own."""
    position, query, key, value, out, *rest, head_bias = parameters
    query_key = (query.view(WIDTH, 1, WIDTH) * key.view(WIDTH, WIDTH)).sum(2).flatten() / 2
    value_out = product(value.view(WIDTH, WIDTH), out).flatten()
    x = add(tokens.unbind(2), position.view(WIDTH, WIDTH).unbind(1))
    others = [[feature[:, token, None] for feature in x] for token in range(WIDTH)]
    r = add(x, linear(attend(linear(x, query_key.unbind()), others), value_out.unbind()))
    return feed_forward(r, [part.unbind() for part in rest]).mean(1) + (head_bias[1] - head_bias[0])


def predictions(logits: Tensor, labels: Tensor) -> Tensor:
    return torch.stack(
        ((-logits).sigmoid(), logits.sigmoid(), losses(logits, labels), (logits > 0).float()), 1
    )


SCALARS = Network("scalar weights", by_scalars)
FEATURES = Network("a tensor a feature", by_features, SIZES)
BROADCASTS = Network("broadcasts", by_broadcasts, SIZES)
INPUTS: dict[str, tuple[int, ...] | None] = {
    "input": (SEQUENCES, WIDTH, WIDTH),
    "labels": (SEQUENCES,),
    "weights": None,
}

PIPELINES = (
    Pipeline(
        "transformer-train",
        INPUTS,
        ("parameters", "gradients"),
        (training(FEATURES, RATE, options=SMALL_KERNELS), training(BROADCASTS, RATE)),
        T2,
        repeats=True,
    ),
    Pipeline(
        "transformer-infer",
        INPUTS,
        ("predictions",),
        (inference(SCALARS, predictions), inference(FEATURES, predictions)),
        T2,
        repeats=True,
    ),
)
