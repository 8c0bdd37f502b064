"""A readout says what to keep of the model's output for one window, such as its word vectors.

It runs on the model's device, and uses only the methods of tensors, so that a ranker can name a
readout without importing torch. Its `repr` is part of the cache key.
"""

from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from ukx_core.encoding.windows import Window
from ukx_core.errors import ModelError
from ukx_core.system.cache import Arrays

Tensor = Any
Tensors = dict[str, Tensor]


def is_finite(reading: Arrays) -> bool:
    """Check a reading for NaN and infinities, which are never returned or cached."""
    return all(np.isfinite(array).all() for array in reading.values())


def not_finite_error(model: str) -> ModelError:
    return ModelError(
        f"The model {model} gives values that are not finite, even in fp32. "
        "Its weights may be damaged: download it again, or choose another model."
    )


def _membership(window: Window, like: Tensor) -> Tensor:
    """Return a matrix of words by pieces, with a 1 where the piece is part of the word."""
    numbers = np.arange(len(window.words))
    word_of_piece = [-1, *np.repeat(numbers, [len(word) for word in window.words]).tolist(), -1]
    return (like.new_tensor(numbers)[:, None] == like.new_tensor(word_of_piece)).float()


def _mean_of_pieces(membership: Tensor, values: Tensor) -> Tensor:
    return membership @ values / membership.sum(dim=1, keepdim=True)


class Readout:
    needs_attention: ClassVar[bool] = False
    in_16_bits: ClassVar[tuple[str, ...]] = ("words", "cls")
    """The arrays that are stored in 16 bits where they fit, because they fill the cache."""
    layer: int | None = None
    """The layer to read, counted from 1. None means the last."""

    def reduce(self, hidden: Tensor, attention: Tensor, window: Window) -> Tensors:
        """Reduce the layer's vectors and its attention, which is heads by pieces by pieces.

        Both include the special pieces at the window's two ends.
        """
        raise NotImplementedError


@dataclass(frozen=True)
class WordVectors(Readout):
    """Keeps the [CLS] vector, and each word's vector as the mean over its pieces."""

    def reduce(self, hidden: Tensor, attention: Tensor, window: Window) -> Tensors:
        words = _mean_of_pieces(_membership(window, hidden), hidden)
        return {"words": words, "cls": hidden[0]}


@dataclass(frozen=True)
class LayerVectors(WordVectors):
    layer: int = field()


@dataclass(frozen=True)
class WordAttention(Readout):
    """Keeps word vectors, and the last layer's attention between words, summed over heads."""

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
class PieceAttention(WordAttention):
    """Also keeps the attention between pieces, which the walk-through pictures."""

    def reduce(self, hidden: Tensor, attention: Tensor, window: Window) -> Tensors:
        pieces = attention.float().sum(dim=0)[1:-1, 1:-1]
        return super().reduce(hidden, attention, window) | {"pieces": pieces}


@dataclass(frozen=True)
class WordSum(Readout):
    """Keeps the sum of the word vectors, which is AGRank's embedding of a text."""

    def reduce(self, hidden: Tensor, attention: Tensor, window: Window) -> Tensors:
        shares = hidden.new_tensor([1 / len(word) for word in window.words for _ in word])
        return {"vector": shares @ hidden[1:-1]}


@dataclass(frozen=True)
class PieceMax(Readout):
    """Keeps the element-wise maximum over all pieces, which is MDERank's embedding of a text."""

    def reduce(self, hidden: Tensor, attention: Tensor, window: Window) -> Tensors:
        return {"vector": hidden.amax(dim=0)}


@dataclass(frozen=True)
class HeadScores(Readout):
    """Keeps SAMRank's two scores in every head of one layer, as words by 2 by heads."""

    needs_attention: ClassVar[bool] = True
    layer: int = field()

    def reduce(self, hidden: Tensor, attention: Tensor, window: Window) -> Tensors:
        without_sep = attention.float()[:, :, :-1]
        received = without_sep.sum(dim=1)
        shares = (without_sep @ (1 / received.clamp(min=1e-12))[:, :, None])[:, :-1, 0]
        by_piece = received.new_empty((received.shape[1], 2, len(received)))
        by_piece[:, 0], by_piece[:, 1] = received.T, shares.T
        by_word = _membership(window, hidden)[:, :-1] @ by_piece.flatten(1)
        return {"scores": by_word.unflatten(1, (2, -1))}
