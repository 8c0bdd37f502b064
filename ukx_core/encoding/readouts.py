"""What is kept of the model's output for one window. Pieces become words at once.

Every readout takes the window's last layer and that layer's attention (heads by pieces by
pieces), with the two special pieces included.
"""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from ukx_core.cache import Arrays

Floats = NDArray[np.float32]


def _sum_pieces(values: Floats, lengths: NDArray[np.int64], axis: int = 0) -> Floats:
    summed: Floats = np.add.reduceat(values, np.cumsum(lengths) - lengths, axis=axis)
    return summed


def _word_vectors(hidden: Floats, lengths: NDArray[np.int64]) -> Floats:
    return (_sum_pieces(hidden[1:-1], lengths) / lengths[:, None]).astype(np.float32)


@dataclass(frozen=True)
class Readout:
    needs_attention: ClassVar[bool] = False

    @property
    def last_layer(self) -> int | None:
        """Counted from 1, where the model need not run to its end."""
        return None

    def reduce(self, hidden: Floats, attention: Floats, lengths: NDArray[np.int64]) -> Arrays:
        raise NotImplementedError


@dataclass(frozen=True)
class WordVectors(Readout):
    """Each word's vector, the mean of its pieces', and the [CLS] vector."""

    def reduce(self, hidden: Floats, attention: Floats, lengths: NDArray[np.int64]) -> Arrays:
        return {
            "words": _word_vectors(hidden, lengths).astype(np.float16),
            "cls": hidden[0].astype(np.float16),
        }


@dataclass(frozen=True)
class WordAttention(Readout):
    """Word vectors, and the last layer's attention from word to word, summed over heads."""

    needs_attention: ClassVar[bool] = True

    def reduce(self, hidden: Floats, attention: Floats, lengths: NDArray[np.int64]) -> Arrays:
        to_words = _sum_pieces(attention.sum(axis=0)[:, 1:-1], lengths, axis=1)
        return {
            "words": _word_vectors(hidden, lengths).astype(np.float16),
            "attention": (_sum_pieces(to_words[1:-1], lengths) / lengths[:, None]).astype(
                np.float32
            ),
            "received": to_words.sum(axis=0),
        }


@dataclass(frozen=True)
class WordSum(Readout):
    """The sum of the word vectors: AGRank's embedding of a text."""

    def reduce(self, hidden: Floats, attention: Floats, lengths: NDArray[np.int64]) -> Arrays:
        return {"vector": _word_vectors(hidden, lengths).sum(axis=0)}


@dataclass(frozen=True)
class PieceMean(Readout):
    """The mean over all pieces: a sentence encoder's embedding of a text."""

    def reduce(self, hidden: Floats, attention: Floats, lengths: NDArray[np.int64]) -> Arrays:
        return {"vector": hidden.mean(axis=0)}


@dataclass(frozen=True)
class HeadScores(Readout):
    """SAMRank's two scores for each word in every head of one layer: words by 2 by heads."""

    needs_attention: ClassVar[bool] = True
    layer: int

    @property
    def last_layer(self) -> int | None:
        return self.layer

    def reduce(self, hidden: Floats, attention: Floats, lengths: NDArray[np.int64]) -> Arrays:
        without_sep = attention[:, :, :-1]
        received = without_sep.sum(axis=1)
        shares = (without_sep @ (1 / np.maximum(received, 1e-12))[:, :, None])[:, :-1, 0]
        by_piece = np.stack([received, shares]).transpose(2, 0, 1)
        return {"scores": np.ascontiguousarray(_sum_pieces(by_piece[1:], lengths))}
