"""The `extended` candidate scheme finds whole terms and names, and parts that stand alone."""

from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

from ukx_core.text import acronyms
from ukx_core.text.extended import by_pattern, edges, links, subphrases
from ukx_core.text.extended.corrections import corrected_classes
from ukx_core.text.extended.usage import Usage
from ukx_core.text.tagged_document import Span, TaggedDocument


@dataclass(frozen=True)
class Phrasing:
    classes: str
    """One letter of `pos` for each word."""
    whole: frozenset[Span]
    """The occurrences that are not part of a longer phrase."""
    phrases: frozenset[Span]
    definitions: tuple[tuple[Span, Span], ...]
    """Each long form that the text defines, with its acronym."""

    @cached_property
    def long_forms(self) -> frozenset[Span]:
        return frozenset(long_form for long_form, _ in self.definitions)


_found: WeakKeyDictionary[TaggedDocument, Phrasing] = WeakKeyDictionary()


def phrasing(document: TaggedDocument) -> Phrasing:
    """Find the document's phrases once. The candidates and the rankers' signals both use them."""
    if document not in _found:
        find = _by_english_rules if document.language.is_english else _by_pattern
        _found[document] = find(document)
    return _found[document]


def _by_pattern(document: TaggedDocument) -> Phrasing:
    usage = Usage(document)
    usage.classes = by_pattern.word_classes(usage)
    whole, phrases = by_pattern.phrases(usage)
    definitions = tuple(acronyms.definitions(document))
    defined = frozenset(words for pair in definitions for words in pair)
    return Phrasing(usage.classes, defined | whole, defined | phrases, definitions)


def _by_english_rules(document: TaggedDocument) -> Phrasing:
    usage = Usage(document)
    usage.classes = corrected_classes(usage)
    runs = list(edges.runs(usage))
    trimmed = [edges.trimmed(usage, *words) for words in links.joined(usage, runs)]
    definitions = tuple(acronyms.definitions(document))
    defined = {words for pair in definitions for words in pair}
    inside_defined = {word for words in defined for word in range(*words)}
    whole = defined | {
        words
        for words in trimmed
        if edges.is_informative(usage, *words) and not inside_defined.issuperset(range(*words))
    }
    whole = whole or set(trimmed)  # Uninformative phrases are better than none.
    phrases = whole.union(subphrases.standalone_parts(usage, whole, {*runs, *trimmed}))
    return Phrasing(usage.classes, frozenset(whole), frozenset(phrases), definitions)
