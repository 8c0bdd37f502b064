"""The errors of systems on the same documents, lined up phrase by phrase."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from ukx_core.error_analysis.traits import Traits, measure_traits
from ukx_core.evaluation import fitted, scoring
from ukx_core.evaluation.datasets import Dataset
from ukx_core.evaluation.judgements import Judgement, PhraseKey, Verdict, absent, judge
from ukx_core.evaluation.run import Mistake, Run, check_comparable
from ukx_core.evaluation.score_tables import system_names
from ukx_core.rankers.maths import Array
from ukx_core.text.languages import by_code


class Example(NamedTuple):
    """A document, by its position in the dataset, and the phrase in question if there is one."""

    position: int
    phrase: str | None = None


@dataclass(frozen=True)
class JudgedPhrase:
    position: int
    key: PhraseKey
    text: str
    judgements: list[Judgement | None]
    """There is one for each system. A system has none for a wrong phrase outside its top ten."""

    @property
    def is_gold(self) -> bool:
        return not isinstance(self.key, str)

    @cached_property
    def is_found(self) -> tuple[bool, ...]:
        return tuple(bool(each and each.verdict is Verdict.HIT) for each in self.judgements)

    @property
    def example(self) -> Example:
        return Example(self.position, self.text)


class ErrorAnalysis:
    """A difference is always the second system's figure minus the first's."""

    def __init__(self, runs: Sequence[Run], names: Sequence[str] = ()) -> None:
        for other in runs[1:]:
            check_comparable(runs[0], other)
        self.runs = list(runs)
        self.names = list(names or system_names(runs))
        self.protocol = runs[0].protocol
        self.ids = [outcome.id for outcome in runs[0].outcomes]

    @property
    def is_pair(self) -> bool:
        return len(self.runs) == 2

    @property
    def about(self) -> dict[str, str]:
        """What must stand under each of its tables and figures."""
        seen = [name for name, run in zip(self.names, self.runs, strict=True) if run.fitted_on]
        return {fitted.MARK: ", ".join(seen)} if seen else {}

    @cached_property
    def dataset(self) -> Dataset:
        """Early files lack the user's columns, so the newest run's copy is taken."""
        return max(self.runs, key=lambda run: run.created).data.open()

    @cached_property
    def traits(self) -> list[dict[PhraseKey, Traits]]:
        return measure_traits(self.dataset.documents, self.runs)

    @cached_property
    def judgements(self) -> list[list[list[Judgement]]]:
        """The lists are by system, and then by document."""
        return [[self._judge(run, n) for n in range(len(self.ids))] for run in self.runs]

    def _judge(self, run: Run, position: int) -> list[Judgement]:
        """Two runs can stem a text in different languages. All keys become the first run's."""
        own, first = run.outcomes[position], self.runs[0].outcomes[position]
        if own.language == first.language:
            return judge(own, self.protocol, partial(self._if_absent, position))
        language, entries = by_code(first.language), {entry[0]: entry for entry in own.gold}

        def shared(key: PhraseKey, phrase: str = "") -> PhraseKey:
            if isinstance(key, str):
                return language.stem_phrase(phrase)
            (same,) = scoring.gold_keys((entries[own.gold_keys[key]],), own.stemmed, language)
            return same

        judged = judge(own, self.protocol, lambda key, w: self._if_absent(position, shared(key), w))
        return [replace(each, key=shared(each.key, each.phrase)) for each in judged]

    def _if_absent(self, position: int, key: PhraseKey, wording: str) -> Mistake | None:
        return absent(wording) if self.traits[position][key].is_absent else None

    @cached_property
    def phrases(self) -> list[list[JudgedPhrase]]:
        """Each document's gold phrases, and then every system's wrong ones."""
        return [self._phrases_of(position) for position in range(len(self.ids))]

    def _phrases_of(self, position: int) -> list[JudgedPhrase]:
        def new(key: PhraseKey, text: str) -> JudgedPhrase:
            return JudgedPhrase(position, key, text, [None] * len(self.runs))

        gold = self.runs[0].outcomes[position].gold_keys
        phrases: dict[PhraseKey, JudgedPhrase] = {key: new(key, gold[key]) for key in gold}
        for system, by_document in enumerate(self.judgements):
            for judgement in by_document[position]:
                phrase = phrases.setdefault(judgement.key, new(judgement.key, judgement.phrase))
                phrase.judgements[system] = phrase.judgements[system] or judgement
        return list(phrases.values())

    @cached_property
    def gold(self) -> list[JudgedPhrase]:
        return [phrase for own in self.phrases for phrase in own if phrase.is_gold]

    @cached_property
    def differences(self) -> Array:
        """Each document's difference in F1@10. Rounding lets equal fractions tie."""
        return np.asarray(self.runs[-1].document_f1 - self.runs[0].document_f1).round(9)

    @cached_property
    def document_order(self) -> list[int]:
        """The scored documents. The largest difference comes first, and then the worst score."""
        order = np.lexsort((self.runs[0].document_f1, -np.abs(self.differences))).tolist()
        return [position for position in order if self.runs[0].outcomes[position].gold]

    @cached_property
    def union_tallies(self) -> Array:
        """Count all systems' top tens as one list. It is not cut, so all cutoffs are alike."""
        counts = []
        for own in self.phrases:
            found, gold = sum(any(each.is_found) for each in own), sum(each.is_gold for each in own)
            counts.append([[found, found + len(own) - gold, gold]] * len(scoring.CUTOFFS))
        return np.array(counts)

    def absent_share(self, position: int) -> float | None:
        gold = self.runs[0].outcomes[position].gold_keys
        traits = self.traits[position]
        return sum(traits[key].is_absent for key in gold) / len(gold) if gold else None
