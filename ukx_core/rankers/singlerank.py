"""SingleRank (Wan and Xiao, 2008)."""

from ukx_core.rankers.common import DAMPING
from ukx_core.rankers.word_graph import WordGraph, window


class SingleRank(WordGraph):
    name = "singlerank"
    title = "SingleRank"
    summary = "Wan and Xiao 2008. TextRank with a wider window, and links weighted by their count."
    equations = (
        r"PR(w) = \frac{1 - \delta}{N} + \delta \sum_v PR(v) \frac{n_{vw}}{\sum_u n_{vu}}",
        r"S(c) = \sum_{w \in c} PR(w)",
    )
    parameters = (window(10), DAMPING)
