"""Reduce a window to one vector, as the modules of sentence-transformers do."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch.nn import functional

from ukx_core.encoding.readouts import LayerOutput, Readout, Tensor, Tensors


def _mean(output: LayerOutput, weights: Tensor, power: float = 1) -> Tensor:
    return output.weighted_sum(weights) / weights.sum(dim=1, keepdim=True) ** power


POOLING: dict[str, Callable[[LayerOutput, Tensor], Tensor]] = {
    "cls": lambda output, pooled: output.weighted_sum(pooled & (pooled.cumsum(dim=1) == 1)),
    "max": LayerOutput.maximum,
    "mean": _mean,
    "mean_sqrt_len_tokens": lambda output, pooled: _mean(output, pooled, 0.5),
    "weightedmean": lambda output, pooled: _mean(output, pooled * (output.places + 1)),
    "lasttoken": lambda output, _: output.weighted_sum(output.places == output.lengths - 1),
}
"""Each mode takes the model's output, and a mask of each window's pieces that are pooled."""
ACTIVATIONS = ("Identity", "Tanh", "Sigmoid", "ReLU", "GELU", "SiLU")


class Dense:
    """A linear layer and its activation. It always runs in fp32."""

    def __init__(self, weight: Tensor, bias: Tensor | None, activation: str) -> None:
        self._weight = weight.float()
        self._bias = torch.zeros(len(weight)) if bias is None else bias.float()
        self._activation = activation
        content = self._weight.numpy().tobytes() + self._bias.numpy().tobytes()
        self._digest = hashlib.sha256(content).hexdigest()

    def __repr__(self) -> str:
        """This is part of a cache key, so it covers the weights."""
        return f"Dense({self._digest}, {self._activation})"

    def __call__(self, vectors: Tensor) -> Tensor:
        if self._weight.device != vectors.device:
            self._weight = self._weight.to(vectors.device)
            self._bias = self._bias.to(vectors.device)
        activation = getattr(torch.nn, self._activation)()
        return activation(functional.linear(vectors, self._weight, self._bias))


@dataclass(frozen=True)
class Normalize:
    def __call__(self, vectors: Tensor) -> Tensor:
        return functional.normalize(vectors, dim=1)


@dataclass(frozen=True)
class SentenceVector(Readout):
    """Keeps a sentence model's embedding of the text."""

    modes: tuple[str, ...] = ("mean",)
    """The names of the pooling modes, whose vectors are concatenated."""
    skipped: int = 0
    """How many pieces at the start are left out of the pooling, because they are the prompt."""
    layers: tuple[Dense | Normalize, ...] = ()
    dimensions: int | None = None
    """How many of the vector's first dimensions are kept, if not all."""

    def reduce(self, output: LayerOutput) -> Tensors:
        first = (output.lengths - 1).clamp(max=self.skipped)
        pooled = output.is_real & (output.places >= first)
        vectors = torch.cat([POOLING[mode](output, pooled) for mode in self.modes], dim=1)
        for layer in self.layers:
            vectors = layer(vectors)
        return {"vector": vectors[:, : self.dimensions]}
