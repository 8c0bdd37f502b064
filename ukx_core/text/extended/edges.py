"""Decide where an English phrase starts and ends."""

from collections.abc import Iterator

import regex

from ukx_core.text import pos
from ukx_core.text.extended.usage import Usage
from ukx_core.text.tagged_document import Span

# Commoner adverbs ("highly") only stress a word; rarer ones ("recursively") change its meaning.
_INTENSIFIER_ZIPF = 3.6
_MAX_TITLE_LETTERS = 4


def runs(usage: Usage) -> Iterator[Span]:
    """Yield the longest matches of the phrase pattern."""
    # Unlike `re`, `regex` releases the GIL while it passes over an endless run of adjectives.
    pattern = regex.compile(usage.grammar.phrase)
    for start, end in usage.document.sentences:
        for match in pattern.finditer(usage.classes, start, end):
            yield from _without_introduction(usage, *match.span())


def _without_introduction(usage: Usage, start: int, end: int) -> Iterator[Span]:
    """Split a name from the words that introduce it, as in "millionaire Sir Paul Sykes"."""
    classes, words = usage.classes, usage.document.words
    titles = (at for at in range(end - 2, start - 1, -1) if usage.keys[at] in usage.grammar.titles)
    if (title := next(titles, None)) is not None and classes[title + 1] == pos.NAME:
        yield title + 1, end
        return
    name = start + len(classes[start:end].rstrip(pos.NAME))
    is_plain_name = name < end and words[name].istitle() and len(words[name]) > 1
    if start < name and is_plain_name and words[name - 1].islower():
        is_known = usage.count(name) > 1 or end - name > 1
        if usage.count(name - 1, 2) == 1 and (classes[name - 1] == pos.NOUN or is_known):
            if (last_noun := max(classes.rfind(kind, start, name) for kind in pos.NOUNS)) >= 0:
                yield start, last_noun + 1
            start = name
    yield start, end


def trimmed(usage: Usage, start: int, end: int) -> Span:
    """Drop the "novel" of "novel protocol"."""
    while end - start > 1 and _starts_with_filler(usage, start, end):
        start += 1
    return start, end


def _starts_with_filler(usage: Usage, start: int, end: int) -> bool:
    grammar, word, kind = usage.grammar, usage.lower[start], usage.classes[start]
    if kind == pos.NAME or (usage.is_capital(start) and usage.is_capital(start + 1)):
        return False
    size = min(end - start, 3)
    with_it, without = usage.count(start, size), usage.count(start + 1, size - 1)
    if with_it > 1 and with_it * 2 > without:
        return False
    is_intensifier = usage.document.tag_classes[start] == pos.COMPARATIVE or (
        kind == pos.ADVERB and usage.document.language.frequency(word) > _INTENSIFIER_ZIPF
    )
    return word in grammar.empty_adjectives or (is_intensifier and usage.count(start, 2) == 1)


def is_informative(usage: Usage, start: int, end: int) -> bool:
    if end - start < 3 and max(map(len, usage.document.words[start:end])) < 2:
        return False
    if end - start > 1:
        return True
    key, word = usage.keys[start], usage.document.words[start]
    is_title = key in usage.grammar.titles and len(key) <= _MAX_TITLE_LETTERS and not word.isupper()
    return not (is_title or key in usage.grammar.light_nouns)
