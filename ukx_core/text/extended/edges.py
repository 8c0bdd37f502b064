"""Where a phrase starts and ends."""

from collections.abc import Iterator

import regex

from ukx_core.text.extended.usage import Usage
from ukx_core.text.tagged_document import Span

# Commoner adverbs ("highly") only stress a word; rarer ones ("recursively") change its meaning.
_PLAIN_ADVERB = 3.6
_ABBREVIATED_TITLE = 4


def runs(usage: Usage) -> Iterator[Span]:
    """The longest runs that the language's pattern allows, cut where two phrases only touch."""
    # Unlike `re`, `regex` releases the GIL while it passes over an endless run of adjectives.
    pattern = regex.compile(usage.grammar.phrase)
    for start, end in usage.document.sentences:
        for match in pattern.finditer(usage.classes, start, end):
            first, last = match.span()
            for place in range(first + 1, last):
                if _starts_another(usage, place):
                    yield from _without_introduction(usage, first, place)
                    first = place
            yield from _without_introduction(usage, first, last)


def _starts_another(usage: Usage, place: int) -> bool:
    """An adjective after a noun, as in "the model next time" but not in "water soluble salt"."""
    document, grammar = usage.document, usage.grammar
    if usage.classes[place - 1 : place + 1] not in ("NA", "NR", "MA", "MR"):
        return False
    return usage.count(place - 1, 2) == 1 and (
        document.tags[place - 1] in grammar.plural_tags
        or document.tag_classes[place] == "C"
        or usage.lower[place] in grammar.empty_adjectives
    )


def _without_introduction(usage: Usage, start: int, end: int) -> Iterator[Span]:
    """A name is cut from what introduces it: "millionaire Sir Paul Sykes"."""
    classes, words = usage.classes, usage.document.words
    titles = (at for at in range(end - 2, start - 1, -1) if usage.keys[at] in usage.grammar.titles)
    if (title := next(titles, None)) is not None and classes[title + 1] == "M":
        yield title + 1, end
        return
    name = start + len(classes[start:end].rstrip("M"))
    is_plain_name = name < end and words[name].istitle() and len(words[name]) > 1
    if start < name and is_plain_name and words[name - 1].islower():
        is_known = usage.count(name) > 1 or end - name > 1
        if usage.count(name - 1, 2) == 1 and (classes[name - 1] == "N" or is_known):
            if (last_noun := max(classes.rfind(kind, start, name) for kind in "NM")) >= 0:
                yield start, last_noun + 1
            start = name
    yield start, end


def trimmed(usage: Usage, start: int, end: int) -> Span:
    """Without the "novel" of "novel protocol" and the "spokesman" of "Ofcom spokesman"."""
    while end - start > 1 and _is_empty_opening(usage, start, end):
        start += 1
    while end - start > 1 and _is_role_after_name(usage, start, end):
        end -= 1
    return start, end


def _is_role_after_name(usage: Usage, start: int, end: int) -> bool:
    last_three = usage.classes[max(start, end - 3) : end]
    return usage.keys[end - 1] in usage.grammar.roles and last_three.endswith(("MN", "MNN"))


def _is_empty_opening(usage: Usage, start: int, end: int) -> bool:
    grammar, word, kind = usage.grammar, usage.lower[start], usage.classes[start]
    if kind == "M" or (usage.is_capital(start) and usage.is_capital(start + 1)):
        return False
    size = min(end - start, 3)
    with_it, without = usage.count(start, size), usage.count(start + 1, size - 1)
    if with_it > 1 and with_it * 2 > without:
        return False
    if word in grammar.weak_adjectives:
        return kind == "A" and (without > with_it or usage.keys[end - 1] in grammar.light_nouns)
    only_stresses = usage.document.tag_classes[start] == "C" or (
        kind == "R" and usage.frequency(start) > _PLAIN_ADVERB
    )
    return word in grammar.empty_adjectives or (only_stresses and usage.count(start, 2) == 1)


def says_something(usage: Usage, start: int, end: int) -> bool:
    if end - start < 3 and max(map(len, usage.document.words[start:end])) < 2:
        return False
    if end - start > 1:
        return True
    key = usage.keys[start]
    is_title = key in usage.grammar.titles and len(key) <= _ABBREVIATED_TITLE
    is_title &= not usage.document.words[start].isupper()
    return not (is_title or key in usage.grammar.light_nouns or key in usage.grammar.company_forms)
