"""TopicRank (Bougouin, Boudin and Daille, 2013)."""

import numpy as np

from ukx_core.rankers.graph.topics import OVERLAP, TopicRanker, Topics
from ukx_core.rankers.shared import maths
from ukx_core.rankers.shared.base import Context, Scores
from ukx_core.rankers.shared.common import DAMPING


class TopicRank(TopicRanker):
    name = "topicrank"
    title = "TopicRank"
    summary = (
        "Bougouin et al. 2013. Similar phrases form topics, PageRank ranks the topics, and each "
        "topic's first phrase speaks for it."
    )
    equations = (
        r"w(t, u) = \sum_{i \in t} \sum_{j \in u} 1 / \mathrm{distance}(i, j)",
        r"S(c) = PR(\mathrm{topic}(c)) \cdot [c \text{ is its first phrase}]",
    )
    parameters = (OVERLAP, DAMPING)
    part_help = {
        "topic": "The PageRank of its topic.",
        "speaks for it": "1 for the topic's first phrase, 0 for the others.",
    }

    def score(self, context: Context, prepared: Topics) -> Scores:
        topic = prepared.labels(context.values["overlap"])
        count = topic.max() + 1
        holds = maths.membership(topic[:, None].tolist(), count)
        weights = holds.T @ prepared.closeness @ holds * (1 - np.eye(count))
        sent, restarts = maths.pagerank(weights, context.values["delta"], np.full(count, 1 / count))
        is_first = np.isin(np.arange(len(topic)), np.unique(topic, return_index=True)[1])
        parts = {"topic": (weights @ sent + restarts)[topic], "speaks for it": is_first}
        spread = {name: prepared.spread(part) for name, part in parts.items()}
        return Scores(spread, "product", notices=prepared.notices)
