"""One marked document, as the arrays that a fit needs."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ukx_core.document import Document
from ukx_core.engine.ranked_text import RankedText
from ukx_core.profile import fingerprint
from ukx_core.rankers.fusion import memory
from ukx_core.rankers.fusion import ranker as fusion
from ukx_core.rankers.fusion.redundancy import Overlaps
from ukx_core.rankers.fusion.weights import default_weights
from ukx_core.rankers.interface import Text
from ukx_core.rankers.maths import Array

NAMES = (*fusion.SIGNALS, fusion.MEMORY.name)
"""The weights that are learned, in the order of every array here."""
_REDUNDANCY = NAMES.index("redundancy")
_TOP, _LONGEST_PHRASE = 10, 12


@dataclass(frozen=True, eq=False)
class Lesson:
    """It has a row for each shortlisted candidate or, in a partial text, each marked one."""

    fingerprint: str
    is_partial: bool
    signals: Array
    """It lacks the last column, the memory, because that depends on the other documents."""
    defaults: Array
    towards_terms: Array
    """How the weights change from specificity 0 to 1."""
    keys: tuple[str, ...]
    is_accepted: Array
    gold: int
    overlaps: Overlaps
    accepted: dict[str, str]
    rejected: dict[str, str]
    """The marked phrases by their keys, candidates or not."""

    @property
    def can_teach(self) -> bool:
        return bool(self.is_accepted.any() and not self.is_accepted.all())

    def inputs(self, remembered: "Memory") -> Array:
        """Return the signals with the memory, from which this text's own marks are left out."""
        is_in = self in remembered.lessons
        column = [
            memory.strength(
                remembered.accepted[key] - (is_in and key in self.accepted),
                remembered.rejected[key] - (is_in and key in self.rejected),
            )
            for key in self.keys
        ]
        return np.column_stack([self.signals, column])

    def score(self, change: Array, remembered: "Memory") -> float:
        """Return F1@10 or, for a partial text, the R-precision among its marked phrases."""
        weights, inputs = np.maximum(self.defaults + change, 0), self.inputs(remembered)
        if self.is_partial:
            order = np.argsort(-inputs @ weights, kind="stable")
            return 100 * float(self.is_accepted[order[: self.is_accepted.sum()]].mean())
        merit = inputs @ weights - inputs[:, _REDUNDANCY] * weights[_REDUNDANCY]
        top = self.overlaps.repeats(merit, weights[_REDUNDANCY]).leaders[:_TOP]
        return 200 * float(self.is_accepted[top].sum()) / (len(top) + self.gold)


class Memory:
    def __init__(self, lessons: Iterable[Lesson] = ()) -> None:
        self.lessons = set(lessons)
        self.accepted = Counter(key for lesson in self.lessons for key in lesson.accepted)
        self.rejected = Counter(key for lesson in self.lessons for key in lesson.rejected)


def lesson(marked: Document, result: RankedText) -> Lesson:
    """`result` is `fusion`'s ranking of the marked text, with any weights."""
    detail, document = result.scores.intermediate, result.document
    found = _accepted(marked, result)
    ticked = {index for index in found.values() if index is not None}
    crossed = {index for index in map(result.find, marked.rejected_keyphrases) if index is not None}
    rows = sorted(ticked | crossed) if marked.partly_marked else detail.shortlist.tolist()
    defaults, topics, terms = (
        np.array([*default_weights(Text(document, ()), at).values(), 0])
        for at in (fusion.SPECIFICITY.default, 0, 1)
    )
    values = np.column_stack([detail.values[name] for name in fusion.SIGNALS[:_REDUNDANCY]])
    repeats = detail.overlaps.repeats(values @ defaults[:_REDUNDANCY], defaults[_REDUNDANCY])
    candidates = [result.candidates[index] for index in rows]

    def by_key(phrases: Iterable[str]) -> dict[str, str]:
        short = (phrase for phrase in phrases if len(phrase.split()) <= _LONGEST_PHRASE)
        return {document.key_of(phrase): phrase for phrase in short}

    return Lesson(
        fingerprint=fingerprint(marked.text),
        is_partial=marked.partly_marked,
        signals=np.column_stack([values, -repeats.amount])[rows],
        defaults=defaults,
        towards_terms=terms - topics,
        keys=tuple(document.key(*candidate.words) for candidate in candidates),
        is_accepted=np.array([index in ticked for index in rows], bool),
        gold=len(marked.gold or ()),
        overlaps=detail.overlaps.of_shortlist(),
        accepted=by_key(found),
        rejected=by_key(marked.rejected_keyphrases),
    )


def _accepted(marked: Document, result: RankedText) -> dict[str, int | None]:
    """Map each gold wording to its candidate. Stemmed gold takes the candidate's wording."""
    wordings = [wording for entry in marked.gold or () for wording in entry]
    if not marked.stemmed:
        return {wording: result.find(wording) for wording in wordings}
    stem_phrase = result.document.language.stem_phrase
    texts = {result.candidates[i].text: i for i in result.scores.intermediate.shortlist.tolist()}
    return {text: index for text, index in texts.items() if stem_phrase(text) in wordings}
