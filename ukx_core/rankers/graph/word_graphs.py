"""These rankers run PageRank on words that occur near each other. A phrase sums its words."""

from dataclasses import dataclass

import numpy as np

from ukx_core.rankers import maths
from ukx_core.rankers.interface import Evidence, Ranker, Scores, Slider, Text
from ukx_core.rankers.maths import Array
from ukx_core.rankers.shared_parameters import DAMPING


def _window(default: int) -> Slider:
    meaning = "Two words are linked when they occur within a run of this many words."
    return Slider("window", default, low=2, high=20, symbol="w", basic=True, help=meaning)


@dataclass(frozen=True)
class Words:
    node: Array
    """It gives the node of each word's stem, or -1 for a word outside the graph."""
    count: int
    of_phrase: list[list[int]]


class WordGraph(Ranker):
    weighted = True
    part_help = {
        "from neighbours": "PageRank that its words get from the words near them.",
        "random jump": "PageRank that its words get without a link.",
    }

    def restart(self, words: Words) -> Array:
        return np.ones(words.count)

    def prepare(self, text: Text) -> Words:
        phrases = [range(start, end) for start, end in text.phrase_ranges]
        kept = set(np.flatnonzero(text.is_noun_or_adjective).tolist()).union(*phrases)
        nodes: dict[str, int] = {}
        node = np.full(len(text.words), -1)
        for position in sorted(kept):
            node[position] = nodes.setdefault(text.stems[position], len(nodes))
        return Words(node, len(nodes), [node[phrase].tolist() for phrase in phrases])

    def score(self, text: Text, window: int, delta: float) -> Scores:
        prepared: Words = text.prepared
        node, gaps = prepared.node, range(1, window)
        sources = np.concatenate([node[:-gap] for gap in gaps])
        targets = np.concatenate([node[gap:] for gap in gaps])
        linked = (sources >= 0) & (targets >= 0) & (sources != targets)
        weights = maths.undirected(
            sources[linked], targets[linked], np.ones(linked.sum()), prepared.count
        )
        if not self.weighted:
            weights = weights.sign()
        restart = self.restart(prepared)
        sent, restarts = maths.pagerank(weights, delta, restart / restart.sum())
        received, holds = weights @ sent, maths.membership(prepared.of_phrase, prepared.count)

        def evidence(index: int) -> list[Evidence]:
            words = text.words[slice(*text.phrase_ranges[index])]
            ranks = (received + restarts)[prepared.of_phrase[index]]
            return [Evidence("PageRank of each word", list(zip(words, ranks, strict=True)))]

        parts = {"from neighbours": holds @ received, "random jump": holds @ restarts}
        return Scores(parts, evidence=evidence)


class TextRank(WordGraph):
    """Mihalcea and Tarau 2004. A word wins by standing next to many different words."""

    name = "textrank"
    equations = (
        r"PR(w) = \frac{1 - \delta}{N} + \delta \sum_{v \sim w} \frac{PR(v)}{\deg v}",
        r"S(c) = \sum_{w \in c} PR(w)",
    )
    parameters = (_window(2), DAMPING)
    weighted = False


class SingleRank(WordGraph):
    """Wan and Xiao 2008. TextRank with a wider window, and links weighted by their count."""

    name = "singlerank"
    equations = (
        r"PR(w) = \frac{1 - \delta}{N} + \delta \sum_v PR(v) \frac{n_{vw}}{\sum_u n_{vu}}",
        r"S(c) = \sum_{w \in c} PR(w)",
    )
    parameters = (_window(10), DAMPING)


class PositionRank(WordGraph):
    """Florescu and Caragea 2017. SingleRank whose walker jumps to early, frequent words."""

    name = "positionrank"
    equations = (
        r"PR(w) = (1 - \delta)\, p(w) + \delta \sum_v PR(v) \frac{n_{vw}}{\sum_u n_{vu}}",
        r"p(w) \propto \sum_{i : w_i = w} 1 / i \qquad S(c) = \sum_{w \in c} PR(w)",
    )
    parameters = (_window(10), DAMPING)

    def restart(self, words: Words) -> Array:
        positions = np.flatnonzero(words.node >= 0)
        return np.bincount(words.node[positions], 1 / (positions + 1), words.count)
