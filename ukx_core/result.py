"""A finished ranking of one document, with all that views and scorers need."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ukx_core.keyphrase import Keyphrase
from ukx_core.rankers import maths
from ukx_core.rankers.base import Array, Context, Scores
from ukx_core.rankers.parameters import Values
from ukx_core.settings import Settings
from ukx_core.text.candidates import Candidate
from ukx_core.text.detection import is_foreign
from ukx_core.text.document import Document, Span

NOT_ENGLISH = "This text does not look English. ukx's tagger and rules are, so expect poor phrases."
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

    @cached_property
    def notices(self) -> tuple[str, ...]:
        notices = (NOT_ENGLISH,) * is_foreign(self.document) + self.scores.notices
        if self.order or (self.values["candidate_list"] and not self.candidates):
            return notices
        return (*notices, ALL_REMOVED if self.candidates else NO_CANDIDATES)

    @cached_property
    def rank_of(self) -> dict[int, int]:
        """From 1."""
        return {index: rank for rank, index in enumerate(self.order, 1)}

    @cached_property
    def candidate_at(self) -> dict[Span, int]:
        return {
            at: i for i, candidate in enumerate(self.candidates) for at in candidate.occurrences
        }

    @cached_property
    def occurrences_at(self) -> dict[int, list[Span]]:
        """For each word, the candidates' occurrences that cover it."""
        covering: dict[int, list[Span]] = {}
        for occurrence in (at for candidate in self.candidates for at in candidate.occurrences):
            for word in range(*occurrence):
                covering.setdefault(word, []).append(occurrence)
        return covering

    @cached_property
    def normalized(self) -> dict[int, float]:
        """Each ranked candidate's score, scaled to 0..1 within this document."""
        return dict(zip(self.order, maths.min_max(self.total[self.order]).tolist(), strict=True))

    def find(self, phrase: str) -> int | None:
        """The candidate with this wording, else the best that is this phrase; ranked or removed."""
        exact = (index for index, found in enumerate(self.candidates) if found.text == phrase)
        index = next(exact, None)
        return self.best_at(self.document.locate(phrase)) if index is None else index

    def rank_of_phrase(self, phrase: str) -> int | None:
        index = self.find(phrase)
        return None if index is None else self.rank_of.get(index)

    def candidates_at(self, places: Iterable[Span]) -> set[int]:
        return {self.candidate_at[words] for words in places if words in self.candidate_at}

    def best_at(self, places: Iterable[Span]) -> int | None:
        unranked = len(self.candidates) + 1
        found = sorted(self.candidates_at(places))
        return min(found, key=lambda index: self.rank_of.get(index, unranked), default=None)

    def top(self, count: int | None) -> list[Keyphrase]:
        return [
            Keyphrase(
                text=self.candidates[index].text,
                score=float(self.total[index]),
                spans=tuple(self.document.span(*at) for at in self.candidates[index].occurrences),
                variants=self.candidates[index].variants,
            )
            for index in self.order[:count]
        ]
