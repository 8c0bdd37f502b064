"""SingleRank (Wan and Xiao, 2008)."""

from ukx_core.rankers.graph.word_graph import WordGraph, window
from ukx_core.rankers.shared.common import DAMPING


class SingleRank(WordGraph):
    name = "singlerank"
    title = "SingleRank"
    summary = "Wan and Xiao 2008. TextRank with a wider window, and links weighted by their count."
    equations = (
        r"PR(w) = \frac{1 - \delta}{N} + \delta \sum_v PR(v) \frac{n_{vw}}{\sum_u n_{vu}}",
        r"S(c) = \sum_{w \in c} PR(w)",
    )
    parameters = (window(10), DAMPING)
