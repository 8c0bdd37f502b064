"""How much each phrase repeats those that a list already holds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ukx_core.rankers import maths
from ukx_core.rankers.maths import Array
from ukx_core.text.candidates import Candidate

LEADERS = 15
_CROWDING = 1 / 3


@dataclass(frozen=True)
class Repeats:
    amount: Array
    above: Array
    """Each leader's row gives the share that it has of the words of each phrase below it."""
    leaders: list[int]


class Overlaps:
    def __init__(self, candidates: Sequence[Candidate]) -> None:
        self._terms = maths.term_matrix([candidate.terms for candidate in candidates])
        self._is_used_once = np.array([len(each.occurrences) == 1 for each in candidates])
        self._holders = self._terms.tocsc()
        self._sizes = np.diff(self._terms.indptr)
        self._known: dict[int, tuple[Array, Array, Array]] = {}

    def _of_leader(self, leader: int) -> tuple[Array, Array, Array]:
        """Return the leader's terms, the phrases that hold each, and its share of each phrase."""
        if leader not in self._known:
            terms, holders = self._terms, self._holders
            own = terms.indices[slice(*terms.indptr[leader : leader + 2])]
            holds = np.zeros((len(own), len(self._sizes)), bool)
            for row, term in zip(holds, own, strict=True):
                row[holders.indices[slice(*holders.indptr[term : term + 2])]] = True
            shared = holds.sum(axis=0)
            is_variation = self._is_used_once & (shared == len(own))
            self._known[leader] = own, holds, np.where(is_variation, 1, shared / self._sizes)
        return self._known[leader]

    def repeats(self, merit: Array, weight: float) -> Repeats:
        """Fill the list from the top, since a phrase that has been moved down crowds no other.

        A phrase repeats by the largest share of its words that one leader has, and by the leaders
        past the first that hold its most used word. Both are squared, so a little costs little.
        One use of a leader with more words ("UKIP funding") repeats it wholly.
        """
        count = len(merit)
        share, crowd, amount = np.zeros(count), np.zeros(count), np.zeros(count)
        uses = np.zeros(self._terms.shape[1])
        is_open = np.isfinite(merit)
        leaders: list[int] = []
        above = np.zeros((min(LEADERS, int(is_open.sum())), count))
        for row in above:
            best = int(np.where(is_open, merit - weight * amount, -np.inf).argmax())
            leaders.append(best)
            is_open[best] = False
            terms, holds, shares = self._of_leader(best)
            np.multiply(shares, is_open, out=row)
            if (used := uses[terms]).any():
                crowd = np.maximum(crowd, (holds * used[:, None]).max(axis=0) * is_open)
            uses[terms] = used + 1
            share = np.maximum(share, row**2)
            amount = share + _CROWDING * crowd**2
        return Repeats(amount, above, leaders)
