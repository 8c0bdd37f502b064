"""The signals of `fusion` that compare vectors.

Encoders differ in how high and how wide their cosines lie. So each signal is measured against the
text's other phrases, and any encoder gives it the same range.
"""

import numpy as np

from ukx_core.rankers import maths
from ukx_core.rankers.maths import Array

# A signal's mean and standard deviation within a text. MiniLM's cosines have about these.
_MEAN, _SPREAD = 0.3, 0.15
_NEIGHBOURS = 3
NAMES = ("similarity", "theme", "distinctness", "relatedness")


def signals(vectors: Array, text_vector: Array, uses: Array, is_word: Array) -> dict[str, Array]:
    """`uses` counts each phrase's occurrences, and `is_word` marks those of a single word."""
    similarity = _standardised(vectors @ text_vector)
    distinctness = _standardised(-vectors @ maths.unit(uses @ vectors))
    nearest = np.sort(likeness(vectors), axis=1)[:, -_NEIGHBOURS:]
    values = (similarity, similarity * is_word, distinctness, nearest.mean(axis=1))
    return dict(zip(NAMES, values, strict=True))


def likeness(vectors: Array) -> Array:
    """Rate each pair of phrases, from 0 for the text's average pair to 1 for the same vector."""
    cosines, is_pair = vectors @ vectors.T, ~np.eye(len(vectors), dtype=bool)
    usual = cosines[is_pair].mean() if is_pair.any() else 0
    scaled: Array = np.clip((cosines - usual) / max(1 - usual, 1e-6), 0, 1) * is_pair
    return scaled


def _standardised(values: Array) -> Array:
    deviations = (values - values.mean()) / max(values.std(), 1e-4)
    standardised: Array = np.maximum(_MEAN + _SPREAD * deviations, 0)
    return standardised
