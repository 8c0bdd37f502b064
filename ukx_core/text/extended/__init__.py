"""The `extended` candidate scheme: whole terms and names, and the pieces that have a life apart."""

from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

from ukx_core.text import acronyms
from ukx_core.text.extended import by_pattern, edges, links, pieces
from ukx_core.text.extended.usage import Usage
from ukx_core.text.tagged_document import Span, TaggedDocument


@dataclass(frozen=True)
class Phrasing:
    classes: str
    whole: frozenset[Span]
    """The occurrences that are not part of a longer phrase."""
    phrases: frozenset[Span]
    definitions: tuple[tuple[Span, Span], ...]
    """Long forms with their acronyms."""

    @cached_property
    def long_forms(self) -> frozenset[Span]:
        return frozenset(long_form for long_form, _ in self.definitions)


_found: WeakKeyDictionary[TaggedDocument, Phrasing] = WeakKeyDictionary()


def phrasing(document: TaggedDocument) -> Phrasing:
    if document not in _found:
        _found[document] = (
            _find(Usage(document)) if document.language.is_english else _by_pattern(document)
        )
    return _found[document]


def _by_pattern(document: TaggedDocument) -> Phrasing:
    classes, definitions = by_pattern.word_classes(document), tuple(acronyms.definitions(document))
    whole, phrases = by_pattern.phrases(document, classes)
    defined = frozenset(words for pair in definitions for words in pair)
    return Phrasing(classes, defined | whole, defined | phrases, definitions)


def _find(usage: Usage) -> Phrasing:
    runs = list(edges.runs(usage))
    trimmed = [edges.trimmed(usage, *words) for words in links.joined(usage, runs)]
    definitions = tuple(acronyms.definitions(usage.document))
    defined = {words for pair in definitions for words in pair}
    inside_defined = {word for words in defined for word in range(*words)}
    whole = defined | {
        words
        for words in trimmed
        if edges.says_something(usage, *words) and not inside_defined.issuperset(range(*words))
    }
    whole = whole or set(trimmed)  # A text of one light word still has that word.
    phrases = whole.union(pieces.offered(usage, whole, {*runs, *trimmed}))
    return Phrasing(usage.classes, frozenset(whole), frozenset(phrases), definitions)
