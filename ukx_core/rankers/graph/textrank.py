"""TextRank (Mihalcea and Tarau, 2004)."""

from ukx_core.rankers.graph.word_graph import WordGraph, window
from ukx_core.rankers.shared.common import DAMPING


class TextRank(WordGraph):
    name = "textrank"
    title = "TextRank"
    summary = "Mihalcea and Tarau 2004. A word wins by standing next to many different words."
    equations = (
        r"PR(w) = \frac{1 - \delta}{N} + \delta \sum_{v \sim w} \frac{PR(v)}{\deg v}",
        r"S(c) = \sum_{w \in c} PR(w)",
    )
    parameters = (window(2), DAMPING)
    weighted = False
