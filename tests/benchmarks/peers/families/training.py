"""Turns a two-class network into its training and inference pipelines."""
from dataclasses import dataclass
from typing import Callable, Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from families.model import FUSED, Form, Options, Outputs, unchanged, with_constants
from families.stencils import Scalar

Parameters = Sequence[Scalar]

# Left to itself, Inductor gives some sums over all the samples to a single workgroup.
CHUNKS = 16384


@dataclass(frozen=True)
class Network:
    """`logit` gives each sample's log odds of class 1.

    It gets the weights cut into tensors of the given `sizes`, or else into scalars. With scalars every
    intermediate has one shape, so torch.compile can keep whole layers, and their gradients, in registers.
    """

    name: str
    logit: Callable[[Tensor, Parameters], Tensor]
    sizes: tuple[int, ...] | None = None

    def parameters(self, weights: Tensor) -> Parameters:
        parts: Parameters = weights.split(self.sizes) if self.sizes else weights.unbind()
        return parts


def losses(logits: Tensor, labels: Tensor) -> Tensor:
    return F.softplus(logits * (1 - 2 * labels))


def training(network: Network, rate: float, chunks: int = CHUNKS, options: Options = FUSED) -> Form:
    """The gradient is the mean of those of equal chunks of the samples."""

    def mean_loss(parameters: Parameters, samples: Tensor, labels: Tensor) -> Tensor:
        return losses(network.logit(samples, parameters), labels).mean()

    def step(samples: Tensor, labels: Tensor, weights: Tensor) -> Outputs:
        count = min(chunks, len(samples) // 4)
        parts = torch.vmap(torch.func.grad(mean_loss), (None, 0, 0))(
            network.parameters(weights), samples.unflatten(0, (count, -1)), labels.view(count, -1)
        )
        gradients = torch.cat([part.reshape(count, -1) for part in parts], 1).mean(0)
        return weights - rate * gradients, gradients

    return Form(f"compiled autograd, {network.name}", step, compiled=options)


def inference(network: Network, report: Callable[..., Tensor] = torch.sigmoid) -> Form:
    """`report` makes the predictions of the logits, and of the labels if the pipeline has any."""

    def predict(samples: Tensor, *rest: Tensor) -> Outputs:
        *labels, weights = rest
        parameters = network.parameters(weights) if network.sizes else weights
        return (report(network.logit(samples, parameters), *labels),)

    return Form(f"compiled, {network.name}", predict, unchanged if network.sizes else with_constants, FUSED)
