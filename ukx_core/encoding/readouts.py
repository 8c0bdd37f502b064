"""What is kept of the model's output for one window. Pieces become words on the model's device.

Every readout takes the window's last layer and that layer's attention (heads by pieces by
pieces), with the two special pieces included. It uses tensors' methods alone, so that rankers can
name a readout without importing torch.
"""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ukx_core.encoding.windows import Window

Tensor = Any
Tensors = dict[str, Tensor]


def _membership(window: Window, like: Tensor) -> Tensor:
    """Words by pieces: one where the piece is part of the word."""
    numbers = np.arange(len(window.words))
    word_of_piece = [-1, *np.repeat(numbers, [len(word) for word in window.words]).tolist(), -1]
    return (like.new_tensor(numbers)[:, None] == like.new_tensor(word_of_piece)).float()


def _mean_of_pieces(membership: Tensor, values: Tensor) -> Tensor:
    return membership @ values / membership.sum(dim=1, keepdim=True)


@dataclass(frozen=True)
class Readout:
    needs_attention: ClassVar[bool] = False
    in_16_bits: ClassVar[tuple[str, ...]] = ("words", "cls")
    """The arrays that are stored in 16 bits where they fit, because they fill the cache."""

    @property
    def last_layer(self) -> int | None:
        """Counted from 1, where the model need not run to its end."""
        return None

    def reduce(self, hidden: Tensor, attention: Tensor, window: Window) -> Tensors:
        raise NotImplementedError


@dataclass(frozen=True)
class WordVectors(Readout):
    """Each word's vector, the mean of its pieces', and the [CLS] vector."""

    def reduce(self, hidden: Tensor, attention: Tensor, window: Window) -> Tensors:
        words = _mean_of_pieces(_membership(window, hidden), hidden)
        return {"words": words, "cls": hidden[0]}


@dataclass(frozen=True)
class LayerVectors(WordVectors):
    layer: int

    @property
    def last_layer(self) -> int | None:
        return self.layer


@dataclass(frozen=True)
class WordAttention(Readout):
    """Word vectors, and the last layer's attention from word to word, summed over heads."""

    needs_attention: ClassVar[bool] = True

    def reduce(self, hidden: Tensor, attention: Tensor, window: Window) -> Tensors:
        membership = _membership(window, hidden)
        to_words = attention.float().sum(dim=0) @ membership.T
        return {
            "words": _mean_of_pieces(membership, hidden),
            "attention": _mean_of_pieces(membership, to_words),
            "received": to_words.sum(dim=0),
        }


@dataclass(frozen=True)
class WordSum(Readout):
    """The sum of the word vectors: AGRank's embedding of a text."""

    def reduce(self, hidden: Tensor, attention: Tensor, window: Window) -> Tensors:
        shares = hidden.new_tensor([1 / len(word) for word in window.words for _ in word])
        return {"vector": shares @ hidden[1:-1]}


@dataclass(frozen=True)
class PieceMax(Readout):
    """The element-wise maximum over all pieces: MDERank's embedding of a text."""

    def reduce(self, hidden: Tensor, attention: Tensor, window: Window) -> Tensors:
        return {"vector": hidden.amax(dim=0)}


@dataclass(frozen=True)
class HeadScores(Readout):
    """SAMRank's two scores for each word in every head of one layer: words by 2 by heads."""

    needs_attention: ClassVar[bool] = True
    layer: int

    @property
    def last_layer(self) -> int | None:
        return self.layer

    def reduce(self, hidden: Tensor, attention: Tensor, window: Window) -> Tensors:
        without_sep = attention.float()[:, :, :-1]
        received = without_sep.sum(dim=1)
        shares = (without_sep @ (1 / received.clamp(min=1e-12))[:, :, None])[:, :-1, 0]
        by_piece = received.new_empty((received.shape[1], 2, len(received)))
        by_piece[:, 0], by_piece[:, 1] = received.T, shares.T
        by_word = _membership(window, hidden)[:, :-1] @ by_piece.flatten(1)
        return {"scores": by_word.unflatten(1, (2, -1))}
