"""Candidates grouped into topics by shared stems, and linked by how near they occur."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy  # Its submodules load on first use, and the default ranker needs none of these.

from ukx_core.rankers.shared import maths
from ukx_core.rankers.shared.base import Array, Context, Method, Readings
from ukx_core.rankers.shared.parameters import Number
from ukx_core.text.candidates import Candidate
from ukx_core.text.tagged_document import Span

# Clustering and linking are quadratic. A full paper has about 1,200 candidates.
MAX_CANDIDATES = 3000
# Linking compares all pairs of occurrences, so a longer text is linked section by section.
SECTION_OCCURRENCES = 20_000

OVERLAP = Number(
    name="overlap", label="Topic overlap", basic=True, default=0.25, low=0.05, high=1, step=0.05,
    help="Phrases form one topic when on average they share more than this part of their stems.",
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Topics:
    members: Array
    """The candidates that take part, in text order. The other arrays follow it."""
    size: int
    """The number of all candidates."""
    terms: list[tuple[str, ...]]
    closeness: Array
    """For each pair, the sum of 1 / distance over their occurrences."""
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
        """Over all candidates; those that took no part get zero."""
        values = np.zeros(self.size)
        values[self.members] = of_members
        return values

    @property
    def notices(self) -> tuple[str, ...]:
        notices = []
        if self.size > MAX_CANDIDATES:
            notices.append(
                f"Topics hold the {MAX_CANDIDATES:,} most frequent of {self.size:,} phrases; "
                "the rest score 0."
            )
        if self.sections > 1:
            notices.append(
                f"Phrases are linked within each of {self.sections} sections of this long text, "
                "not across them."
            )
        return tuple(notices)


class TopicRanker(Method[Topics]):
    def prepare(self, context: Context, readings: Readings) -> Topics:
        counts = np.array([len(candidate.occurrences) for candidate in context.candidates])
        members = np.sort(maths.largest(counts, MAX_CANDIDATES))
        chosen = [context.candidates[index] for index in members]
        sections = _sections(chosen)
        closeness = np.zeros((len(chosen), len(chosen)), np.float32)
        for section in sections:
            closeness[np.ix_(list(section), list(section))] += _closeness(list(section.values()))
        return Topics(members, len(counts), [c.terms for c in chosen], closeness, len(sections))


def _sections(candidates: list[Candidate]) -> list[dict[int, list[Span]]]:
    """Cut the text into sections. Each holds its occurrences, by the candidate's index."""
    every = [(at, index) for index, each in enumerate(candidates) for at in each.occurrences]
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
