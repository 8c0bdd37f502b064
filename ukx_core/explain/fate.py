"""What happened to a phrase on its way through candidates, filters and ranking."""

from collections.abc import Iterable
from dataclasses import dataclass

from ukx_core.result import Result
from ukx_core.text.candidates import word_classes
from ukx_core.text.document import Document, Span

ABSENT = "absent from the text"
NO_CANDIDATE = "present but no candidate"
INSIDE = "inside a longer candidate"
AROUND = "around a shorter candidate"
FILTERED = "removed by a filter"
RANKED = "ranked too low"
CAUSES = (ABSENT, NO_CANDIDATE, INSIDE, AROUND, FILTERED, RANKED)
"""From the earliest loss to the latest."""

_WORD_KINDS = {
    "VBN": "participle", "VBG": "participle", "VBD": "participle",
    "JJR": "comparative", "JJS": "comparative", "RB": "adverb", "CD": "number",
    "VB": "verb", "VBP": "verb", "VBZ": "verb",
}  # fmt: skip


@dataclass(frozen=True)
class Fate:
    cause: str
    message: str
    rule: str = ""
    """The candidate rule that lost it."""
    candidate: int | None = None
    words: Span | None = None
    """The occurrence that the message speaks of."""


def fate(result: Result, keys: Iterable[str]) -> Fate:
    """The fate of the stemmed wording that got furthest."""
    fates = [_fate(result, key) for key in keys]
    return max(
        fates, key=lambda f: (CAUSES.index(f.cause), -result.rank_of.get(f.candidate or 0, 0))
    )


def _fate(result: Result, key: str) -> Fate:
    index = result.index_of_key.get(key)
    if index is not None:
        if index in result.scores.removed:
            return Fate(FILTERED, f"Removed, because {result.scores.removed[index]}.", "", index)
        message = f"Ranked {result.rank_of[index]} of {len(result.order)}."
        return Fate(RANKED, message, "", index)
    fates = (_lost(result, words) for words in result.document.locate(key))
    absent = Fate(ABSENT, "Not in the text, in this or any inflected form.")
    return max(fates, key=lambda found: found.cause == INSIDE, default=absent)


def _lost(result: Result, words: Span) -> Fate:
    (start, end), document = words, result.document
    touched = sorted(
        {at for word in range(start, end) for at in result.occurrences_at.get(word, ())}
    )
    for other in touched:
        if other[0] <= start and end <= other[1]:
            message = f"It occurs only inside a longer candidate, “{document.phrase(*other)}”."
            return Fate(INSIDE, message, "longest run", words=words)
    rule, reason = _broken_rule(document, start, end)
    held = [at for at in touched if start <= at[0] and at[1] <= end]
    if len(held) == 1 and held == touched:
        message = f"Only “{document.phrase(*held[0])}” is a candidate: {reason}."
        return Fate(AROUND, message, rule, words=words)
    return Fate(NO_CANDIDATE, f"It is no candidate: {reason}.", rule, words=words)


def _broken_rule(document: Document, start: int, end: int) -> tuple[str, str]:
    if document.sentence_of[start] != document.sentence_of[end - 1]:
        return "sentence end", "a sentence ends inside it"
    classes = word_classes(document, start, end)
    for index, word_class in enumerate(classes, start):
        word, tag = f"“{document.words[index]}”", document.tags[index]
        if word_class == "S":
            return "stop word", f"{word} is a stop word, which ends a phrase"
        if word_class == "X":
            return "not a word", f"{word} is a number, symbol or address, which ends a phrase"
        if word_class == "O":
            kind = _WORD_KINDS.get(tag, "word that is no noun or adjective")
            return kind, f"{word} is tagged {tag} ({kind}), and only nouns and adjectives count"
    if classes[-1] != "N":
        return "ends in an adjective", "it ends in an adjective, and a phrase must end in a noun"
    return "other rule", "the chosen candidate rules or list leave it out"
