"""Candidate phrases: word ranges found by a scheme, merged by their stems."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ukx_core.text.document import Document, Span
from ukx_core.text.normalize import normalize
from ukx_core.text.words import stem_phrase

# Bounded, so that an endless list of words costs linear time.
_NOUN_PHRASE = re.compile("[AN]{0,40}N")


@dataclass(frozen=True)
class Candidate:
    key: str
    """Its stems, joined by spaces."""
    text: str
    occurrences: tuple[Span, ...]
    """Word ranges, in text order."""

    @property
    def length(self) -> int:
        start, end = self.occurrences[0]
        return end - start


def word_classes(document: Document, start: int = 0, end: int | None = None) -> str:
    """One letter a word: N noun, A adjective, S stop word, X not a word, O any other."""

    def word_class(index: int) -> str:
        tag = document.tags[index]
        if not document.is_word[index]:
            return "X"
        if document.is_stop[index]:
            return "S"
        if tag.startswith("NN"):
            return "N"
        return "A" if tag == "JJ" or "-" in document.words[index][1:-1] else "O"

    return "".join(map(word_class, range(len(document.words))[start:end]))


def noun_phrases(document: Document) -> list[Span]:
    """Both papers' rule: the longest runs of nouns and adjectives that end in a noun."""
    classes = word_classes(document)
    return [
        match.span()
        for start, end in document.sentences
        for match in _NOUN_PHRASE.finditer(classes, start, end)
    ]


def listed(document: Document, phrases: Iterable[str]) -> list[Span]:
    """Every occurrence of the user's own candidates."""
    keys = (stem_phrase(normalize(phrase).text) for phrase in phrases)
    return [words for key in keys for words in document.locate(key)]


def merge(
    document: Document, ranges: Iterable[Span], *, stemming: bool = True
) -> tuple[Candidate, ...]:
    """Group occurrences into candidates, in order of first appearance."""
    groups: dict[tuple[str, ...], list[Span]] = {}
    forms = document.stems if stemming else tuple(word.lower() for word in document.words)
    for start, end in sorted(set(ranges)):
        groups.setdefault(forms[start:end], []).append((start, end))
    return tuple(
        Candidate(
            key=document.key(*occurrences[0]),
            text=_surface_form(document, occurrences),
            occurrences=tuple(occurrences),
        )
        for occurrences in groups.values()
    )


def _surface_form(document: Document, occurrences: list[Span]) -> str:
    """The first form, in its commonest letter case."""
    forms = [document.phrase(*occurrence) for occurrence in occurrences]
    cases = Counter(form for form in forms if form.lower() == forms[0].lower())
    return max(cases, key=lambda form: (cases[form], form.islower()))
