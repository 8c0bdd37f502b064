"""Find candidate phrases, and group the occurrences of each into one candidate."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ukx_core.text import variants
from ukx_core.text.extended import phrasing
from ukx_core.text.phrase_keys import spelling
from ukx_core.text.tagged_document import Span, TaggedDocument, in_text_order, outermost

PAPERS, EXTENDED, NGRAMS = SCHEMES = ("papers", "extended", "ngrams")
LONGEST_NGRAM = 3


@dataclass(frozen=True)
class Candidate:
    key: str
    """The key by which its occurrences are grouped, and by which a collection counts it."""
    text: str
    words: Span
    """The word range of an occurrence that reads as `text`."""
    terms: tuple[str, ...]
    """Its words as keys or as stems, whichever its rule compares."""
    occurrences: tuple[Span, ...]
    """The word ranges of all its occurrences, in text order."""
    variants: tuple[str, ...] = ()
    """Its other spellings and names. Inflections are not listed."""

    @property
    def length(self) -> int:
        return self.words[1] - self.words[0]


@dataclass(frozen=True)
class CandidateRule:
    scheme: str
    own: tuple[str, ...] = ()
    """The user's phrases, which replace the scheme."""
    prose_only: bool = True
    language: str = ""
    """A language's code or a pipeline's name. If it is empty, the language is detected."""

    @property
    def uses_stems(self) -> bool:
        return self.scheme != EXTENDED and not self.own

    def keys(self, document: TaggedDocument) -> set[str]:
        key = document.stem_key if self.uses_stems else document.key
        return {key(*words) for words in self._find(document)}

    def candidates(self, document: TaggedDocument, *, merge: bool = True) -> tuple[Candidate, ...]:
        """List candidates by first appearance. Without `merge`, each wording is separate."""
        key = document.stem_key if self.uses_stems else document.key
        groups = _grouped(self._find(document), key if merge else _wording(document))
        if self.uses_stems:
            return tuple(_stemmed_candidate(document, found) for found in groups.values())
        rows = {name: [found] for name, found in groups.items()}
        if merge and not self.own:
            for name, other in variants.merge_targets(document, groups).items():
                rows[other] += rows.pop(name)
        found = (_candidate(document, wordings) for wordings in rows.values())
        return tuple(sorted(found, key=lambda candidate: candidate.occurrences[0]))

    def _find(self, document: TaggedDocument) -> Iterable[Span]:
        if self.own:
            return (words for phrase in self.own for words in document.locate(phrase))
        if self.scheme == NGRAMS:
            return _ngrams(document)
        return noun_phrases(document) if self.scheme == PAPERS else phrasing(document).phrases


def noun_phrases(document: TaggedDocument) -> list[Span]:
    """Apply both papers' rule: take the longest runs of nouns and adjectives."""
    classes, pattern = document.papers_classes, re.compile(document.language.grammar.noun_phrase)
    return [
        match.span()
        for start, end in document.sentences
        for match in pattern.finditer(classes, start, end)
    ]


def _ngrams(document: TaggedDocument) -> Iterable[Span]:
    """Apply YAKE's rule: take a few words with no punctuation, and no stop word at an end."""
    for first, last in document.sentences:
        for start in filter(document.is_content.__getitem__, range(first, last)):
            for end in range(start + 1, min(start + LONGEST_NGRAM, last) + 1):
                if not document.is_word[end - 1]:
                    break
                if document.is_content[end - 1]:
                    yield start, end


def _grouped(ranges: Iterable[Span], key: Callable[[int, int], str]) -> dict[str, list[Span]]:
    groups = defaultdict(list)
    for words in in_text_order(ranges):
        groups[key(*words)].append(words)
    return groups


def _wording(document: TaggedDocument) -> Callable[[int, int], str]:
    return lambda start, end: " ".join(document.words[start:end]).lower()


def _stemmed_candidate(document: TaggedDocument, occurrences: list[Span]) -> Candidate:
    first = occurrences[0]
    text, terms = _usual_case(document, occurrences), document.stems[slice(*first)]
    return Candidate(" ".join(terms), text, first, terms, tuple(occurrences))


def _candidate(document: TaggedDocument, wordings: list[list[Span]]) -> Candidate:
    """Merge wordings into one candidate, which shows the first one's commonest spelling."""
    spellings = [same for found in wordings for same in _spellings(document, found)]
    shown, *others = (_usual_case(document, same) for same in spellings)
    start, end = words = spellings[0][0]
    terms = tuple(document.keys[at] for at in range(start, end) if _is_term(document, at))
    # A surname inside its full name is not a second occurrence.
    occurrences = outermost(at for same in wordings for at in same)
    key = document.key(*words)
    return Candidate(key, shown, words, terms or (key,), tuple(occurrences), tuple(others))


def _is_term(document: TaggedDocument, index: int) -> bool:
    return document.keys[index][:1].isalnum() and not document.is_stop[index]


def _spellings(document: TaggedDocument, occurrences: list[Span]) -> list[list[Span]]:
    """Group occurrences by their spelling, with the commonest first."""
    if len({document.words[start:end] for start, end in occurrences}) == 1:
        return [occurrences]
    language = document.language
    groups = _grouped(occurrences, lambda *words: spelling(document.phrase(*words), language))
    return sorted(groups.values(), key=len, reverse=True)


def _usual_case(document: TaggedDocument, occurrences: Sequence[Span]) -> str:
    """Return the first occurrence's wording, in its commonest letter case."""
    if len(occurrences) == 1:
        return document.phrase(*occurrences[0])
    forms = [document.phrase(*occurrence) for occurrence in occurrences]
    cases = Counter(form for form in forms if form.lower() == forms[0].lower())
    return max(cases, key=lambda form: (cases[form], form.islower()))
