"""A finished ranking of one document, with all that views and scorers need."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ukx_core.engine import steering
from ukx_core.engine.ranker_calls import Context
from ukx_core.engine.settings import Settings
from ukx_core.keyphrase import Keyphrase
from ukx_core.notices import Notice, NoticeCode
from ukx_core.rankers import maths
from ukx_core.rankers.interface import Scores, Slider
from ukx_core.rankers.interface.parameters import Parameter, Values
from ukx_core.rankers.maths import Array
from ukx_core.text.candidates import Candidate
from ukx_core.text.collection import counts_for
from ukx_core.text.normalize import normalize
from ukx_core.text.tagged_document import Span, TaggedDocument

NO_CANDIDATES = "The text holds no noun phrase, so there is nothing to rank."
ALL_TIED = "All phrases have the same score at these settings, so their order means nothing."
ALL_REMOVED = "The filters removed every phrase, so there is nothing to rank."


@dataclass(frozen=True, eq=False)
class RankedText:
    settings: Settings
    context: Context
    scores: Scores
    total: Array
    order: list[int]
    """It lists the candidates that no filter removed, best first."""

    @property
    def document(self) -> TaggedDocument:
        return self.context.document

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        return self.context.candidates

    @property
    def values(self) -> Values:
        return self.context.values

    @cached_property
    def notices(self) -> tuple[Notice, ...]:
        notices, language = [], self.document.language
        if language.missing_tagger_reason:
            message = (
                f"This text is read as {language.name}, without a tagger: phrases are only cut at "
                f"stop words and punctuation, so expect poor ones. {language.missing_tagger_reason}"
            )
            notices.append(Notice(NoticeCode.NO_TAGGER, message))
        for own in self.scores.notices:
            notices.append(own if isinstance(own, Notice) else Notice(NoticeCode.RANKER, str(own)))
        notices += steering.notices(self.context)
        if self._are_all_tied:
            notices.append(Notice(NoticeCode.ALL_TIED, ALL_TIED))
        if self.candidates and not self.order:
            notices.append(Notice(NoticeCode.ALL_REMOVED, ALL_REMOVED))
        if self.has_own_phrases and not self.candidates:
            notices.append(Notice(NoticeCode.NO_CANDIDATES, "The ranker has named no phrase."))
        elif not self.candidates and not self.values["candidate_list"]:
            notices.append(Notice(NoticeCode.NO_CANDIDATES, NO_CANDIDATES))
        return tuple(notices)

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        """Return the parameters as the pages offer them, with ranges that suit this text."""
        counts = counts_for(self.document, self.context.collections)
        offered = self.settings.parameters_for(self.document, counts)
        for name, end in self.scores.useful_up_to.items():
            slider = offered.get(name)
            if not isinstance(slider, Slider) or self.values[name] > end:
                continue
            if slider.low < end < slider.high:
                extra = slider.extra_stop if (slider.extra_stop or 0) < end else None
                offered[name] = replace(slider, high=end, sweep=(), extra_stop=extra)
        return offered

    @property
    def main_sliders(self) -> list[Slider]:
        offered = (self.parameters[each.name] for each in self.settings.spec.main_sliders)
        return [each for each in offered if isinstance(each, Slider)]

    @cached_property
    def place_of(self) -> dict[int, int]:
        """Map each ranked candidate to its row in the list, counted from 1."""
        return {index: place for place, index in enumerate(self.order, 1)}

    @cached_property
    def rank_of(self) -> dict[int, int]:
        """Map it to the rank that every view shows. Tied phrases share the first of their rows."""
        return self.place_of | {index: tie.start for index, tie in self.ties.items()}

    @cached_property
    def _ranked_totals(self) -> Array:
        return self.total[self.order]

    @cached_property
    def tied_ranks(self) -> list[range]:
        """List the ranks of each run of neighbours with the same score."""
        totals = self._ranked_totals
        starts = np.concatenate(
            [[1], np.flatnonzero(totals[1:] != totals[:-1]) + 2, [len(totals) + 1]]
        )
        is_tie = starts[1:] - starts[:-1] > 1
        return list(map(range, starts[:-1][is_tie].tolist(), starts[1:][is_tie].tolist()))

    @cached_property
    def ties(self) -> dict[int, range]:
        """Map each candidate that has a neighbour's score to the ranks that they share."""
        return {self.order[rank - 1]: tie for tie in self.tied_ranks for rank in tie}

    @property
    def _are_all_tied(self) -> bool:
        return len(self.order) > 1 and not np.ptp(self._ranked_totals)

    def spelled_rank(self, index: int) -> str:
        return f"={self.rank_of[index]}" if index in self.ties else str(self.rank_of[index])

    def standing(self, index: int) -> str:
        """Describe the candidate's rank, in words that can follow "ranked"."""
        plain = f"{self.rank_of[index]} of {len(self.order)}"
        tie = self.ties.get(index)
        return f"{plain}, in a tie for ranks {tie[0]} to {tie[-1]}" if tie else plain

    def occurrences_read(self, index: int) -> list[Span]:
        """Return those of a candidate's occurrences that the ranker has seen."""
        read = self.scores.words_read
        return [at for at in self.candidates[index].occurrences if read is None or at[1] <= read]

    @cached_property
    def candidate_at(self) -> dict[Span, int]:
        return {
            at: i for i, candidate in enumerate(self.candidates) for at in candidate.occurrences
        }

    @cached_property
    def occurrences_at(self) -> dict[int, list[Span]]:
        """Map each word to the candidates' occurrences that cover it."""
        covering: dict[int, list[Span]] = {}
        for occurrence in (at for candidate in self.candidates for at in candidate.occurrences):
            for word in range(*occurrence):
                covering.setdefault(word, []).append(occurrence)
        return covering

    @cached_property
    def heat(self) -> Array:
        """Return the scores in the order of the ranking, scaled to 0..1 within this document."""
        totals = self._ranked_totals
        return np.zeros(len(totals)) if self._are_all_tied else maths.min_max(totals)

    @cached_property
    def normalized(self) -> dict[int, float]:
        return dict(zip(self.order, self.heat.tolist(), strict=True))

    def find(self, phrase: str) -> int | None:
        """Find the candidate with this wording, or else the best form of it, even if removed."""
        if phrase in self.index_of_text:
            return self.index_of_text[phrase]
        if self.invented and (key := self.document.key_of(phrase)) in self.invented:
            return self.invented[key]
        places = self.document.locate(phrase)
        # The papers' scheme can list two spellings of one phrase.
        typed = " ".join(normalize(phrase, self.document.language).text.lower().split())
        forms = (typed, typed.strip("\"'."))
        spelled = [words for words in places if self.document.phrase(*words).lower() in forms]
        index = self.best_at(spelled)
        return self.best_at(places) if index is None else index

    @cached_property
    def index_of_text(self) -> dict[str, int]:
        return {self.candidates[i].text: i for i in reversed(range(len(self.candidates)))}

    @property
    def has_own_phrases(self) -> bool:
        return self.scores.phrases is not None

    @cached_property
    def invented(self) -> dict[str, int]:
        """Map the key of each of the ranker's own phrases that the text lacks to its position."""
        first = {self.candidates[i].key: i for i in reversed(range(len(self.candidates)))}
        return {key: i for key, i in first.items() if not self.candidates[i].occurrences}

    def rank_of_phrase(self, phrase: str) -> int | None:
        index = self.find(phrase)
        return None if index is None else self.rank_of.get(index)

    def candidates_at(self, places: Iterable[Span]) -> set[int]:
        return {self.candidate_at[words] for words in places if words in self.candidate_at}

    def best_at(self, places: Iterable[Span]) -> int | None:
        unranked = len(self.candidates) + 1
        found = sorted(self.candidates_at(places))
        return min(found, key=lambda index: self.place_of.get(index, unranked), default=None)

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
