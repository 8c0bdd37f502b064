"""PositionRank (Florescu and Caragea, 2017)."""

import numpy as np

from ukx_core.rankers.graph.word_graph import WordGraph, Words, window
from ukx_core.rankers.shared.base import Array
from ukx_core.rankers.shared.common import DAMPING


class PositionRank(WordGraph):
    name = "positionrank"
    title = "PositionRank"
    summary = "Florescu and Caragea 2017. SingleRank whose walker jumps to early, frequent words."
    equations = (
        r"PR(w) = (1 - \delta)\, p(w) + \delta \sum_v PR(v) \frac{n_{vw}}{\sum_u n_{vu}}",
        r"p(w) \propto \sum_{i : w_i = w} 1 / i \qquad S(c) = \sum_{w \in c} PR(w)",
    )
    parameters = (window(10), DAMPING)

    def restart(self, words: Words) -> Array:
        positions = np.flatnonzero(words.node >= 0)
        return np.bincount(words.node[positions], 1 / (positions + 1), words.count)
