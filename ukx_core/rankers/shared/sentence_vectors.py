"""Sentence-encoder vectors of phrases and of longer texts."""

from collections.abc import Iterable, Sequence

import numpy as np

from ukx_core.rankers.shared import maths
from ukx_core.rankers.shared.base import Array, Context, Request
from ukx_core.system.cache import Arrays

ROLE = "sentence_model"


def phrase_request(context: Context, phrases: Iterable[str]) -> Request:
    """Ask for one vector for each phrase."""
    model = context.models.encoder(ROLE).sentence_model
    return Request([model.window(phrase) for phrase in phrases], model.readout, ROLE)


def passage_request(context: Context, words: Sequence[str], *, only_first: bool = False) -> Request:
    """Ask for one vector for each window of the model's own length."""
    model = context.models.encoder(ROLE).sentence_model
    windows = model.windows(words, equal=not only_first)
    return Request(windows[:1] if only_first else windows, model.readout, ROLE)


def vectors(readings: Sequence[Arrays]) -> Array:
    return maths.unit(np.array([reading["vector"] for reading in readings]))


def pooled(readings: Sequence[Arrays]) -> Array:
    return maths.unit(vectors(readings).mean(axis=0))
