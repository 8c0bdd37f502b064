"""The default weights of `fusion`, which follow the text's length, its script and the specificity.

`benchmarks/fit_fusion.py` fits them all.
"""

import json
import math
from functools import lru_cache

import numpy as np

from ukx_core.rankers.interface import Text
from ukx_core.rankers.maths import Array
from ukx_core.system.paths import asset

FITTED: dict[str, dict[str, list[float]]] = json.loads(asset("fusion_weights.json"))
"""For each of STYLES and each script but English, each signal's weight at each of LENGTHS."""
STYLES = {"topics": 0.0, "readers": 0.7, "terms": 1.0}
"""The specificity at which each set of English weights is in force."""
LENGTHS = (120, 700, 4000)
"""An abstract, an article and a full paper have about this many words."""
STEP = 0.05


def length_shares(words: int) -> Array:
    """Share a text between the two nearest of LENGTHS, on a logarithmic scale."""
    return _shares(math.log(words), list(np.log(LENGTHS)))


def _shares(value: float, stops: list[float]) -> Array:
    return np.array([np.interp(value, stops, one) for one in np.eye(len(stops))])


def default_weights(text: Text, specificity: float) -> dict[str, float]:
    script = None if text.language == "en" else "spaced" if text.has_spaces else "unspaced"
    return weights_for(specificity, max(text.word_count, 1), script)


@lru_cache(maxsize=256)
def weights_for(specificity: float, words: int, script: str | None = None) -> dict[str, float]:
    """Another language's `script` has its own weights, which move as the English ones do."""

    def at_length(fitted: str) -> Array:
        return np.asarray(np.array(list(FITTED[fitted].values())) @ length_shares(words))

    weights = _shares(specificity, list(STYLES.values())) @ [at_length(style) for style in STYLES]
    if script:
        weights += at_length(script) - at_length("readers")
    return {name: on_slider(name, w) for name, w in zip(FITTED["readers"], weights, strict=True)}


def max_weight(name: str) -> float:
    return 2 if name == "position" else 6


def on_slider(name: str, weight: float) -> float:
    """Return the nearest of a slider's stops, so that the slider shows what is in force."""
    return round(round(min(max(float(weight), 0), max_weight(name)) / STEP) * STEP, 2)
