"""PageRank on words that occur near each other; a phrase sums its words."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ukx_core.rankers.shared import maths
from ukx_core.rankers.shared.base import Array, Context, Evidence, Method, Readings, Scores
from ukx_core.rankers.shared.parameters import Number


def window(default: int) -> Number:
    return Number(
        name="window", symbol="w", label="Window", basic=True,
        default=default, low=2, high=20, step=1,
        help="Two words are linked when they occur within a run of this many words.",
    )  # fmt: skip


@dataclass(frozen=True)
class Words:
    node: Array
    """For each word of the text, its stem's node, or -1."""
    count: int
    of_candidate: list[list[int]]


class WordGraph(Method[Words]):
    weighted: ClassVar[bool] = True
    part_help = {
        "from neighbours": "PageRank that its words get from the words near them.",
        "random jump": "PageRank that its words get without a link.",
    }

    def restart(self, words: Words) -> Array:
        return np.ones(words.count)

    def prepare(self, context: Context, readings: Readings) -> Words:
        document = context.document
        phrases = [range(*candidate.words) for candidate in context.candidates]
        kept = {i for i, kind in enumerate(document.papers_classes) if kind in "NA"}.union(*phrases)
        nodes: dict[str, int] = {}
        node = np.full(len(document.words), -1)
        for position in sorted(kept):
            node[position] = nodes.setdefault(document.stems[position], len(nodes))
        return Words(node, len(nodes), [node[phrase].tolist() for phrase in phrases])

    def score(self, context: Context, prepared: Words) -> Scores:
        node, gaps = prepared.node, range(1, context.values["window"])
        sources = np.concatenate([node[:-gap] for gap in gaps])
        targets = np.concatenate([node[gap:] for gap in gaps])
        linked = (sources >= 0) & (targets >= 0) & (sources != targets)
        weights = maths.undirected(
            sources[linked], targets[linked], np.ones(linked.sum()), prepared.count
        )
        if not self.weighted:
            weights = weights.sign()
        restart = self.restart(prepared)
        sent, restarts = maths.pagerank(weights, context.values["delta"], restart / restart.sum())
        received, holds = weights @ sent, maths.membership(prepared.of_candidate, prepared.count)

        def evidence(index: int) -> list[Evidence]:
            words = context.document.words[slice(*context.candidates[index].words)]
            ranks = (received + restarts)[prepared.of_candidate[index]]
            return [Evidence("PageRank of each word", list(zip(words, ranks, strict=True)))]

        parts = {"from neighbours": holds @ received, "random jump": holds @ restarts}
        return Scores(parts, evidence=evidence)
