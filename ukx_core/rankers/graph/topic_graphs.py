"""These rankers group phrases into topics by shared stems, and link those that occur close by."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy  # Its submodules load on first use, and the default ranker needs none of these.

from ukx_core.notices import Notice, NoticeCode
from ukx_core.rankers import maths
from ukx_core.rankers.interface import Ranker, Scores, Slider, Text
from ukx_core.rankers.maths import Array
from ukx_core.rankers.shared_parameters import DAMPING
from ukx_core.text.tagged_document import Span

# Clustering and linking are quadratic. A full paper has about 1,200 candidates.
MAX_CANDIDATES = 3000
# Linking compares all pairs of occurrences, so a longer text is linked section by section.
SECTION_OCCURRENCES = 20_000

OVERLAP = Slider(
    "overlap", 0.25, low=0.05, high=1, step=0.05, label="Topic overlap", basic=True,
    help="Phrases form one topic when on average they share more than this part of their stems.",
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Topics:
    members: Array
    """These phrases take part, in text order. The other arrays follow them."""
    phrase_count: int
    terms: list[tuple[str, ...]]
    closeness: Array
    """It sums 1 / distance over the occurrences of each pair."""
    sections: int

    @cached_property
    def _tree(self) -> Array:
        distances = 1 - scipy.spatial.distance.squareform(maths.jaccard(self.terms), checks=False)
        tree: Array = scipy.cluster.hierarchy.linkage(distances, "average")
        return tree

    def labels(self, overlap: float) -> Array:
        if len(self.members) < 2:
            return np.zeros(len(self.members), np.int64)
        height = max(1 - overlap - 1e-6, 0)
        labels: Array = scipy.cluster.hierarchy.fcluster(self._tree, height, "distance") - 1
        return labels

    def spread(self, of_members: Array) -> Array:
        """Give a value to every phrase. Those that took no part get zero."""
        values = np.zeros(self.phrase_count)
        values[self.members] = of_members
        return values

    def notices(self) -> Iterator[Notice]:
        if self.phrase_count > MAX_CANDIDATES:
            yield Notice(
                NoticeCode.APPROXIMATE,
                f"Topics hold the {MAX_CANDIDATES:,} most frequent of {self.phrase_count:,} "
                "phrases; the rest score 0.",
            )
        if self.sections > 1:
            yield Notice(
                NoticeCode.APPROXIMATE,
                f"Phrases are linked within each of {self.sections} sections of this long text, "
                "not across them.",
            )


class TopicRanker(Ranker):
    def prepare(self, text: Text) -> Topics:
        counts = np.array([len(found) for found in text.occurrences])
        members = np.sort(maths.largest(counts, MAX_CANDIDATES))
        sections = _sections([text.occurrences[index] for index in members])
        closeness = np.zeros((len(members), len(members)), np.float32)
        for section in sections:
            closeness[np.ix_(list(section), list(section))] += _closeness(list(section.values()))
        terms = [text.terms[index] for index in members]
        return Topics(members, len(counts), terms, closeness, len(sections))


def _sections(occurrences: Sequence[Sequence[Span]]) -> list[dict[int, list[Span]]]:
    """Cut the text into sections. Each holds its occurrences, by the phrase's index."""
    every = [(at, index) for index, found in enumerate(occurrences) for at in found]
    every.sort(key=lambda occurrence: occurrence[0][0])
    sections = []
    for first in range(0, len(every), SECTION_OCCURRENCES):
        section = defaultdict(list)
        for at, index in every[first : first + SECTION_OCCURRENCES]:
            section[index].append(at)
        sections.append(dict(sorted(section.items())))
    return sections


def _closeness(occurrences: Sequence[Sequence[Span]]) -> Array:
    """The matrix is symmetric, so each candidate meets only itself and those after it."""
    firsts = np.cumsum([0, *map(len, occurrences)])
    start, end = np.array([at for own in occurrences for at in own], np.float32).T.copy()
    closeness = np.zeros((len(occurrences), len(occurrences)), np.float32)
    for index, own in enumerate(occurrences):
        later = slice(firsts[index], None)
        near = np.zeros(len(start[later]), np.float32)
        for own_start, own_end in own:
            between = np.maximum(own_start - end[later], start[later] - own_end)
            near += 1 / (np.maximum(between, 0) + 1)
        by_candidate = np.add.reduceat(near, firsts[index:-1] - firsts[index])
        closeness[index, index:] = closeness[index:, index] = by_candidate
    return closeness


class TopicRank(TopicRanker):
    """Bougouin et al. 2013. Similar phrases form topics, PageRank ranks the topics, and each
    topic's first phrase speaks for it.
    """

    name = "topicrank"
    equations = (
        r"w(t, u) = \sum_{i \in t} \sum_{j \in u} 1 / \mathrm{distance}(i, j)",
        r"S(c) = PR(\mathrm{topic}(c)) \cdot [c \text{ is its first phrase}]",
    )
    parameters = (OVERLAP, DAMPING)
    part_help = {
        "topic": "The PageRank of its topic.",
        "speaks for it": "1 for the topic's first phrase, 0 for the others.",
    }

    def score(self, text: Text, overlap: float, delta: float) -> Scores:
        topics: Topics = text.prepared
        topic = topics.labels(overlap)
        count = topic.max() + 1
        holds = maths.membership(topic[:, None].tolist(), count)
        weights = holds.T @ topics.closeness @ holds * (1 - np.eye(count))
        sent, restarts = maths.pagerank(weights, delta, np.full(count, 1 / count))
        is_first = np.isin(np.arange(len(topic)), np.unique(topic, return_index=True)[1])
        parts = {"topic": (weights @ sent + restarts)[topic], "speaks for it": is_first}
        spread = {name: topics.spread(part) for name, part in parts.items()}
        return Scores(spread, product=True, notices=list(topics.notices()))


class MultipartiteRank(TopicRanker):
    """Boudin 2018. Phrases are linked only to nearby phrases of other topics, and each topic's
    first phrase inherits the links of the rest.
    """

    name = "multipartiterank"
    equations = (
        r"w_{ij} = \sum_{p \in c_i} \sum_{q \in c_j} 1 / \mathrm{distance}(p, q)"
        r"\quad \text{across topics}",
        r"w_{ij} \leftarrow w_{ij} + \alpha\, e^{1 / p_j} \sum_{k \in T(j) \setminus j} w_{ki}"
        r"\quad \text{for a topic's first phrase } j",
    )
    parameters = (
        Slider(
            "alpha", 1.1, low=0, high=3, step=0.1, symbol="α", label="First phrase boost",
            basic=True, help="How much of its topic's links the topic's first phrase gains.",
        ),
        OVERLAP,
        DAMPING,
    )  # fmt: skip
    part_help = {
        "from other topics": "PageRank that arrives from nearby phrases.",
        "random jump": "The share that every phrase gets.",
    }

    def score(self, text: Text, alpha: float, overlap: float, delta: float) -> Scores:
        topics: Topics = text.prepared
        topic = topics.labels(overlap)
        weights = np.multiply(topics.closeness, topic[:, None] != topic, dtype=np.float64)
        first = np.unique(topic, return_index=True)[1]
        position = np.array([text.occurrences[i][0][0] for i in topics.members[first]])
        boost = alpha * np.exp(1 / (position + 1))
        for member in np.setdiff1d(np.arange(len(topic)), first):
            weights[first[topic[member]]] += boost[topic[member]] * weights[member]
        sent, restarts = maths.pagerank(weights, delta, np.full(len(topic), 1 / len(topic)))
        parts = {
            "from other topics": topics.spread(weights @ sent),
            "random jump": topics.spread(restarts),
        }
        return Scores(parts, notices=list(topics.notices()))
