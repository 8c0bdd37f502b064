"""How much each phrase repeats those that a list already holds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ukx_core.rankers import maths
from ukx_core.rankers.base import Array
from ukx_core.text.candidates import Candidate

LEADERS = 15
_CROWDING = 1 / 3


@dataclass(frozen=True)
class Repeats:
    amount: Array
    above: Array
    """Leaders by phrases: the share of the phrase's words that a leader above it has."""
    leaders: list[int]


class Overlaps:
    def __init__(self, candidates: Sequence[Candidate]) -> None:
        self._terms = maths.term_matrix([candidate.terms for candidate in candidates])
        self._is_used_once = np.array([len(each.occurrences) == 1 for each in candidates])
        self._holders = self._terms.tocsc()
        self._sizes = np.diff(self._terms.indptr)

    def repeats(self, merit: Array, weight: float) -> Repeats:
        """Fills the list from the top, since a phrase that has been moved down crowds no other.

        A phrase repeats by the largest share of its words that one leader has, and by the leaders
        past the first that hold its most used word. Both are squared, so a little costs little.
        One use of a leader with more words ("UKIP funding") repeats it wholly.
        """
        count, holders = len(merit), self._holders
        share, crowd, amount = np.zeros(count), np.zeros(count), np.zeros(count)
        uses = np.zeros(self._terms.shape[1])
        is_open = np.isfinite(merit)
        leaders: list[int] = []
        above = np.zeros((min(LEADERS, int(is_open.sum())), count))
        for row in above:
            best = int(np.where(is_open, merit - weight * amount, -np.inf).argmax())
            leaders.append(best)
            is_open[best] = False
            for term in self._terms.indices[slice(*self._terms.indptr[best : best + 2])]:
                others = holders.indices[holders.indptr[term] : holders.indptr[term + 1]]
                others = others[is_open[others]]
                row[others] += 1
                crowd[others] = np.maximum(crowd[others], uses[term])
                uses[term] += 1
            is_variation = self._is_used_once & (row == self._sizes[best])
            row[:] = np.where(is_variation, 1, row / self._sizes)
            share = np.maximum(share, row**2)
            amount = share + _CROWDING * crowd**2
        return Repeats(amount, above, leaders)
