"""MultipartiteRank (Boudin, 2018)."""

import numpy as np

from ukx_core.rankers.graph.topics import OVERLAP, TopicRanker, Topics
from ukx_core.rankers.shared import maths
from ukx_core.rankers.shared.base import Context, Scores
from ukx_core.rankers.shared.common import DAMPING
from ukx_core.rankers.shared.parameters import Number


class MultipartiteRank(TopicRanker):
    name = "multipartiterank"
    title = "MultipartiteRank"
    summary = (
        "Boudin 2018. Phrases are linked only to nearby phrases of other topics, and each topic's "
        "first phrase inherits the links of the rest."
    )
    equations = (
        r"w_{ij} = \sum_{p \in c_i} \sum_{q \in c_j} 1 / \mathrm{distance}(p, q)"
        r"\quad \text{across topics}",
        r"w_{ij} \leftarrow w_{ij} + \alpha\, e^{1 / p_j} \sum_{k \in T(j) \setminus j} w_{ki}"
        r"\quad \text{for a topic's first phrase } j",
    )
    parameters = (
        Number(
            name="alpha", symbol="α", label="First phrase boost", basic=True,
            default=1.1, low=0, high=3, step=0.1,
            help="How much of its topic's links the topic's first phrase gains.",
        ),
        OVERLAP,
        DAMPING,
    )  # fmt: skip
    part_help = {
        "from other topics": "PageRank that arrives from nearby phrases.",
        "random jump": "The share that every phrase gets.",
    }

    def score(self, context: Context, prepared: Topics) -> Scores:
        topic, values = prepared.labels(context.values["overlap"]), context.values
        weights = np.multiply(prepared.closeness, topic[:, None] != topic, dtype=np.float64)
        first = np.unique(topic, return_index=True)[1]
        position = np.array(
            [context.candidates[i].occurrences[0][0] for i in prepared.members[first]]
        )
        boost = values["alpha"] * np.exp(1 / (position + 1))
        for member in np.setdiff1d(np.arange(len(topic)), first):
            weights[first[topic[member]]] += boost[topic[member]] * weights[member]
        sent, restarts = maths.pagerank(
            weights, values["delta"], np.full(len(topic), 1 / len(topic))
        )
        parts = {
            "from other topics": prepared.spread(weights @ sent),
            "random jump": prepared.spread(restarts),
        }
        return Scores(parts, notices=prepared.notices)
