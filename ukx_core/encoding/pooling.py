"""Reduce a window to one vector, as the modules of sentence-transformers do."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch.nn import functional

from ukx_core.encoding.readouts import Readout, Tensor, Tensors
from ukx_core.encoding.windows import Window


def _weighted_mean(rows: Tensor, skipped: int) -> Tensor:
    positions = torch.arange(1, len(rows) + 1, device=rows.device, dtype=rows.dtype) + skipped
    return positions @ rows / positions.sum()


POOLING: dict[str, Callable[[Tensor, int], Tensor]] = {
    "cls": lambda rows, _: rows[0],
    "max": lambda rows, _: rows.amax(dim=0),
    "mean": lambda rows, _: rows.mean(dim=0),
    "mean_sqrt_len_tokens": lambda rows, _: rows.sum(dim=0) / len(rows) ** 0.5,
    "weightedmean": _weighted_mean,
    "lasttoken": lambda rows, _: rows[-1],
}
"""Each mode takes the pieces' vectors, and the number of pieces that were skipped before them."""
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

    def __call__(self, vector: Tensor) -> Tensor:
        if self._weight.device != vector.device:
            self._weight, self._bias = self._weight.to(vector.device), self._bias.to(vector.device)
        return getattr(torch.nn, self._activation)()(self._weight @ vector + self._bias)


@dataclass(frozen=True)
class Normalize:
    def __call__(self, vector: Tensor) -> Tensor:
        return functional.normalize(vector, dim=0)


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

    def reduce(self, hidden: Tensor, attention: Tensor, window: Window) -> Tensors:
        skipped = min(self.skipped, len(hidden) - 1)
        vector = torch.cat([POOLING[mode](hidden[skipped:], skipped) for mode in self.modes])
        for layer in self.layers:
            vector = layer(vector)
        return {"vector": vector[: self.dimensions]}
