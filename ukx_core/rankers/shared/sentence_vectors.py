"""Sentence-encoder vectors of phrases and of longer texts."""

from collections.abc import Iterable, Sequence

import numpy as np

from ukx_core.encoding.readouts import PieceMean
from ukx_core.rankers.shared import maths
from ukx_core.rankers.shared.base import Array, Context, Request
from ukx_core.system.cache import Arrays

ROLE = "sentence_model"
# Sentence encoders are trained on short passages, and lose quality on full windows.
_PASSAGE_PIECES = 254


def phrase_request(context: Context, phrases: Iterable[str]) -> Request:
    """One window a phrase; no phrase that anyone would want fills it."""
    encoder = context.models.encoder(ROLE)
    return Request([encoder.split(phrase.split())[0] for phrase in phrases], PieceMean(), ROLE)


def passage_request(context: Context, words: Sequence[str], *, only_first: bool = False) -> Request:
    windows = context.models.encoder(ROLE).split(
        words, equal=not only_first, capacity=_PASSAGE_PIECES
    )
    return Request(windows[:1] if only_first else windows, PieceMean(), ROLE)


def vectors(readings: Sequence[Arrays]) -> Array:
    return maths.unit(np.array([reading["vector"] for reading in readings]))


def pooled(readings: Sequence[Arrays]) -> Array:
    return maths.unit(vectors(readings).mean(axis=0))
