"""A readout says what to keep of the model's output, such as each window's word vectors.

It reduces many windows at once, on the model's device. It uses only the methods of tensors, so that
a ranker can name a readout without importing torch. Its `repr` is part of the cache key.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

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


@dataclass(frozen=True)
class LayerOutput:
    """A layer's output for windows that are padded to one length. Windows are the first axis.

    Each window's pieces include the special ones at its ends.
    """

    hidden: Tensor
    """Windows by pieces by dimensions, in fp32."""
    attention: Tensor
    """Windows by heads by pieces by pieces, or None. Padding receives none."""
    word_numbers: Tensor
    """Windows by pieces: the word that a piece belongs to, or -1."""
    lengths: Tensor
    """Windows by 1: the number of pieces without padding."""
    places: Tensor
    """The numbers from 0 up to the padded length."""
    ends: tuple[int, int] = (1, 1)
    """How many special pieces stand before a window's words, and after them."""

    @cached_property
    def is_real(self) -> Tensor:
        return self.places < self.lengths

    @cached_property
    def paid(self) -> Tensor:
        """The attention without that which the padding pays."""
        return self.attention.float() * self.is_real[:, None, :, None]

    @cached_property
    def membership(self) -> Tensor:
        """Windows by words by pieces, with a 1 where the piece is part of the word.

        It has room for a word for each piece, so that its shape does not depend on other windows.
        """
        return (
            self.places[: len(self.places) - sum(self.ends), None] == self.word_numbers[:, None]
        ).float()

    def mean_of_pieces(self, values: Tensor) -> Tensor:
        return self.membership @ values / self.membership.sum(dim=2, keepdim=True).clamp(min=1)

    def weighted_sum(self, weights: Tensor) -> Tensor:
        """Add up each window's vectors, with a weight for each piece."""
        return (weights[:, :, None] * self.hidden).sum(dim=1)

    def maximum(self, is_included: Tensor) -> Tensor:
        return self.hidden.masked_fill(~is_included[:, :, None], -np.inf).amax(dim=1)


def without_padding(name: str, array: NDArray[Any], window: Window) -> NDArray[Any]:
    """Copy a window's part of the readout's array, so that the batch's memory can be let go."""
    words = len(window.words)
    match plain_name(name):
        case "words" | "received" | "scores":
            array = array[:words]
        case "attention":
            array = array[:words, :words]
        case "pieces":
            array = array[: window.size, : window.size]
    return array.copy()


def plain_name(name: str) -> str:
    """Return an array's name without the number that `Several` puts before it."""
    return name.rpartition("/")[2]


IN_16_BITS = ("words", "cls")
"""These arrays are stored in 16 bits where they fit, because they fill the cache."""


@dataclass(frozen=True)
class Readout:
    needs_attention: ClassVar[bool] = False
    layer: int | None = None
    """The layer to read, counted from 1. None means the last."""

    @property
    def parts(self) -> Sequence["Readout"]:
        return (self,)

    def reduce(self, output: LayerOutput) -> Tensors:
        """Return tensors whose first axis is the windows. `without_padding` knows their names."""
        raise NotImplementedError

    def reduce_parts(self, outputs: Sequence[LayerOutput]) -> Tensors:
        """Reduce the output for each of `parts`."""
        return self.reduce(outputs[0])


@dataclass(frozen=True)
class Several(Readout):
    """Keeps what several readouts do, from one pass. Each name starts with its readout's number."""

    readouts: tuple[Readout, ...] = ()

    @property
    def parts(self) -> Sequence[Readout]:
        return self.readouts

    def reduce_parts(self, outputs: Sequence[LayerOutput]) -> Tensors:
        return {
            f"{number}/{name}": tensor
            for number, (readout, output) in enumerate(zip(self.readouts, outputs, strict=True))
            for name, tensor in readout.reduce(output).items()
        }

    def split(self, arrays: Arrays) -> list[Arrays]:
        found: list[Arrays] = [{} for _ in self.readouts]
        for name, array in arrays.items():
            found[int(name.partition("/")[0])][plain_name(name)] = array
        return found


class WordVectors(Readout):
    """Keeps the [CLS] vector, and each word's vector as the mean over its pieces."""

    def reduce(self, output: LayerOutput) -> Tensors:
        summary = output.hidden[:, 0]
        if not output.ends[1]:  # In a decoder, only the last piece has seen the whole text.
            summary = output.weighted_sum(output.places == output.lengths - 1)
        return {"words": output.mean_of_pieces(output.hidden), "cls": summary}


class WordAttention(Readout):
    """Keeps word vectors, and the attention between words, summed over heads."""

    needs_attention = True

    def reduce(self, output: LayerOutput) -> Tensors:
        to_words = output.paid.sum(dim=1) @ output.membership.mT
        return {
            "words": output.mean_of_pieces(output.hidden),
            "attention": output.mean_of_pieces(to_words),
            "received": to_words.sum(dim=1),
        }


class AttentionByHead(Readout):
    """Keeps the same for each head, as the last axis, so that any heads can be added up later."""

    needs_attention = True

    def reduce(self, output: LayerOutput) -> Tensors:
        to_words = (output.paid @ output.membership.mT[:, None]).permute(0, 2, 3, 1)
        between_words = output.mean_of_pieces(to_words.flatten(2))
        return {
            "words": output.mean_of_pieces(output.hidden),
            "attention": between_words.unflatten(2, to_words.shape[2:]),
            "received": to_words.sum(dim=1),
        }


class PieceAttention(AttentionByHead):
    """Also keeps the attention between pieces, which the walk-through pictures."""

    def reduce(self, output: LayerOutput) -> Tensors:
        first = output.ends[0]
        pieces = output.paid[:, :, first:, first:].permute(0, 2, 3, 1)
        return super().reduce(output) | {"pieces": pieces}


class WordSum(Readout):
    """Keeps the sum of the word vectors, which is AGRank's embedding of a text."""

    def reduce(self, output: LayerOutput) -> Tensors:
        membership = output.membership
        shares = (membership / membership.sum(dim=2, keepdim=True).clamp(min=1)).sum(dim=1)
        return {"vector": output.weighted_sum(shares)}


class PieceMax(Readout):
    """Keeps the element-wise maximum over all pieces, which is MDERank's embedding of a text."""

    def reduce(self, output: LayerOutput) -> Tensors:
        return {"vector": output.maximum(output.is_real)}


class SentenceVector(Readout):
    """Keeps the mean over all pieces, which is the default sentence models' embedding of a text."""

    def reduce(self, output: LayerOutput) -> Tensors:
        return {"vector": output.weighted_sum(output.is_real) / output.lengths}


class HeadScores(Readout):
    """Keeps SAMRank's two scores in every head of one layer, as words by 2 by heads."""

    needs_attention = True

    def reduce(self, output: LayerOutput) -> Tensors:
        received = output.paid.sum(dim=2)
        is_before_sep = (output.places < output.lengths - output.ends[1])[:, None]
        column_weights = is_before_sep / received.clamp(min=1e-12)
        shares = (output.paid * column_weights[:, :, None]).sum(dim=3)
        windows, heads, pieces = received.shape
        by_piece = received.new_empty((windows, pieces, 2, heads))
        by_piece[:, :, 0], by_piece[:, :, 1] = received.mT, shares.mT
        return {"scores": (output.membership @ by_piece.flatten(2)).unflatten(2, (2, heads))}
