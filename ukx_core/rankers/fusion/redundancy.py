"""How much each phrase repeats those that a list already holds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ukx_core.rankers import maths
from ukx_core.rankers.maths import Array

LEADERS = 15
# Phrases that are less alike than this are only related. The same meaning costs this much.
_RELATED, _SYNONYM = 0.3, 0.5


@dataclass(frozen=True)
class Repeats:
    amount: Array
    above: Array
    """Each leader's row gives how much each phrase below it repeats it."""
    leaders: list[int]


class Overlaps:
    """`likeness` rates the meanings of the candidates at the places in `shortlist`."""

    def __init__(
        self, terms: Sequence[Sequence[str]], uses: Array, shortlist: Array, likeness: Array
    ) -> None:
        self._words, self._uses, self._shortlist, self._likeness = terms, uses, shortlist, likeness
        self._row_of = {index: row for row, index in enumerate(shortlist.tolist())}
        self._terms = maths.term_matrix(terms)
        self._is_used_once = uses == 1
        self._holders = self._terms.tocsc()
        self._sizes = np.diff(self._terms.indptr)
        self._known: dict[int, Array] = {}

    def of_shortlist(self) -> "Overlaps":
        terms, uses = [self._words[index] for index in self._shortlist], self._uses[self._shortlist]
        return Overlaps(terms, uses, np.arange(len(terms)), self._likeness)

    def _of_leader(self, leader: int) -> Array:
        """Return how much each phrase repeats this one, in its words and in its meaning.

        The share of its words is squared, so that a little costs little. One use of the leader with
        more words ("UKIP funding") repeats it wholly.
        """
        if leader not in self._known:
            terms, holders = self._terms, self._holders
            own = terms.indices[slice(*terms.indptr[leader : leader + 2])]
            shared = np.zeros(len(self._sizes), np.float32)
            for term in own:
                shared[holders.indices[slice(*holders.indptr[term : term + 2])]] += 1
            is_variation = self._is_used_once & (shared == len(own))
            amount = np.where(is_variation, 1, shared / self._sizes) ** 2
            if leader in self._row_of:
                excess = np.maximum(self._likeness[self._row_of[leader]] - _RELATED, 0)
                amount[self._shortlist] += _SYNONYM * excess / (1 - _RELATED)
            self._known[leader] = amount
        return self._known[leader]

    def repeats(self, merit: Array, weight: float, length: int = LEADERS) -> Repeats:
        """Fill the list from the top, since a phrase that has been moved down crowds no other."""
        amount, is_open = np.zeros(len(merit)), np.isfinite(merit)
        leaders: list[int] = []
        above = np.zeros((min(length, int(is_open.sum())), len(merit)))
        for row in above:
            best = int(np.where(is_open, merit - weight * amount, -np.inf).argmax())
            leaders.append(best)
            is_open[best] = False
            np.multiply(self._of_leader(best), is_open, out=row)
            amount = np.maximum(amount, row)
        return Repeats(amount, above, leaders)
