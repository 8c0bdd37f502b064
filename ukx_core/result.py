"""A finished ranking of one document, with all that views and scorers need."""

from dataclasses import dataclass
from functools import cached_property

from ukx_core.keyphrase import Keyphrase
from ukx_core.rankers import maths
from ukx_core.rankers.base import Array, Context, Scores
from ukx_core.rankers.parameters import Values
from ukx_core.settings import Settings
from ukx_core.text.candidates import Candidate
from ukx_core.text.document import Document

NO_CANDIDATES = "The text holds no noun phrase, so there is nothing to rank."
ALL_REMOVED = "The filters removed every phrase, so there is nothing to rank."


@dataclass(frozen=True, eq=False)
class Result:
    settings: Settings
    context: Context
    scores: Scores
    total: Array
    order: list[int]
    """The candidates that no filter removed, best first."""

    @property
    def document(self) -> Document:
        return self.context.document

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        return self.context.candidates

    @property
    def values(self) -> Values:
        return self.context.values

    @property
    def notices(self) -> tuple[str, ...]:
        empty = () if self.order else (ALL_REMOVED if self.candidates else NO_CANDIDATES,)
        return self.scores.notices + empty

    @cached_property
    def rank_of(self) -> dict[int, int]:
        """From 1."""
        return {index: rank for rank, index in enumerate(self.order, 1)}

    @cached_property
    def rank_of_key(self) -> dict[str, int]:
        return {self.candidates[index].key: self.rank_of[index] for index in reversed(self.order)}

    @cached_property
    def normalized(self) -> dict[int, float]:
        """Each ranked candidate's score, scaled to 0..1 within this document."""
        return dict(zip(self.order, maths.min_max(self.total[self.order]).tolist(), strict=True))

    def index_of(self, key: str | None) -> int | None:
        """The best candidate with these stems, ranked or removed."""
        everything = (*self.order, *self.scores.removed)
        return next((index for index in everything if self.candidates[index].key == key), None)

    def top(self, count: int | None) -> list[Keyphrase]:
        return [
            Keyphrase(
                text=self.candidates[index].text,
                score=float(self.total[index]),
                spans=tuple(self.document.span(*at) for at in self.candidates[index].occurrences),
            )
            for index in self.order[:count]
        ]
