"""The `extended` candidate scheme: the papers' noun phrases, mended, and phrases within them."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from ukx_core.text.candidates import noun_phrases, word_classes
from ukx_core.text.document import Document, Span
from ukx_core.text.normalize import LINE

WHOLE = "whole"
DOUBTFUL = "doubtful"
"""Another reading of where the phrase starts or ends."""
PARTIAL = "partial"
"""A piece of a longer phrase, or two phrases joined."""

# Adjectives that praise, count or point, and say nothing of the subject.
_EMPTY_ADJECTIVES = frozenset(
    """
    additional appropriate aforementioned basic certain considerable corresponding current
    described different entire existing following former given good great important interesting
    key last latter main major new next novel numerous obtained overall particular possible
    present presented previous proposed recent related respective resulting significant similar
    simple so-called specific substantial suitable typical useful usual various whole
    first second third best better
    """.split()
)
_PHRASE = re.compile("(?:R?[AP]|N){0,40}N")
_WIDE_PHRASE = re.compile("(?:R?[APG]|N){0,40}[NG]")
_MAX_WORDS = 5

_found: WeakKeyDictionary[Document, dict[Span, str]] = WeakKeyDictionary()


def extended_phrases(document: Document) -> dict[Span, str]:
    """Each word range with its kind."""
    if document not in _found:
        _found[document] = _find(document)
    return _found[document]


def _find(document: Document) -> dict[Span, str]:
    classes, stretches = _classes(document), list(_stretches(document))
    runs = [match.span() for words in stretches for match in _PHRASE.finditer(classes, *words)]
    whole = [_trimmed(document, *words) for words in runs]
    wide = [
        _trimmed(document, *match.span())
        for words in stretches
        for match in _WIDE_PHRASE.finditer(classes, *words)
        if len(match[0]) > 1
    ]
    doubtful = [*runs, *wide, *noun_phrases(document)]
    kinds = {
        PARTIAL: [*_linked(document, whole), *_nested(document, classes, whole, doubtful)],
        DOUBTFUL: doubtful,
        WHOLE: whole,
    }
    return {words: kind for kind, ranges in kinds.items() for words in ranges}


def _nested(document: Document, classes: str, whole: list[Span], outer: list[Span]) -> list[Span]:
    """Phrases inside longer ones: those that recur, acronyms, and phrases less their first word."""
    inner = {
        (start, end)
        for first, last in {*whole, *outer}
        for start in range(first, last)
        for end in range(start + 1, min(start + _MAX_WORDS, last) + 1)
        if classes[end - 1] == "N"
    }
    counts = Counter(document.key(*words) for words in inner)
    standing = {document.key(*words) for words in (*whole, *outer)}
    tails = {(start + 1, end) for start, end in whole if end - start > 2}

    def is_kept(start: int, end: int) -> bool:
        key, word = document.key(start, end), document.words[start]
        if end - start > 1:
            return counts[key] > 1 or (start, end) in tails
        return key in standing or (
            len(word) > 1 and word.isupper() and document.tags[start] == "NNP"
        )

    return [words for words in inner if is_kept(*words)]


def _linked(document: Document, whole: list[Span]) -> Iterator[Span]:
    """“X of Y”, and names such as “Land and Property Gazetteer” or “Moore's law”."""
    for (start, link), (after, end) in itertools.pairwise(whole):
        if after != link + 1 or end - start > _MAX_WORDS:
            continue
        word = document.words[link].lower()
        is_name = [document.tags[at].startswith("NNP") for at in (link - 1, after)]
        if document.sentence_of[start] == document.sentence_of[after] and (
            word == "of"
            or (word == "'s" and is_name[0])
            or (word in ("and", "for") and all(is_name))
        ):
            yield start, end


def _classes(document: Document) -> str:
    """As `word_classes`, with P for a participle that modifies, G for one that may, R for -ly."""
    classes, tags = list(word_classes(document)), document.tags
    for index, tag in enumerate(tags):
        if classes[index] != "O":
            continue
        before = tags[index - 1] if index else "."
        if tag in ("JJR", "JJS"):
            classes[index] = "A"
        elif tag == "RB" and document.words[index].endswith("ly"):
            classes[index] = "R"
        elif tag in ("VBN", "VBG", "VBD"):
            is_sure = before in ("DT", "JJ", "PRP$", "POS") or (
                tag == "VBN" and before in ("IN", ".", "TO", "-LRB-", ":", "VBG", "VB")
            )
            classes[index] = "P" if is_sure else "G"
    return "".join(classes)


def _stretches(document: Document) -> Iterator[Span]:
    """Sentences, cut where a line break looks like the edge of a heading."""

    def is_edge(index: int) -> bool:
        before, word = document.words[index - 1 : index + 1]
        changes_case = before.isupper() or word.isupper() or not before[0].isupper()
        return document.gaps[index] == LINE and word[0].isupper() and changes_case

    for start, end in document.sentences:
        yield from itertools.pairwise([start, *filter(is_edge, range(start + 1, end)), end])


def _trimmed(document: Document, start: int, end: int) -> Span:
    while (
        end - start > 1
        and document.words[start].lower() in _EMPTY_ADJECTIVES
        and not document.tags[start].startswith("NNP")
    ):
        start += 1
    return start, end
