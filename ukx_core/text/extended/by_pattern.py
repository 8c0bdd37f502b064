"""Phrases from a language's tag pattern alone. English has finer rules, in the other files."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from ukx_core.text.languages.english import ENGLISH
from ukx_core.text.tagged_document import Span, TaggedDocument

_LONGEST = 7
_MUCH_COMMONER = 1.5
# Without a tagger every word but a stop word is a noun, so only short runs can be phrases.
_UNTAGGED = "[NM]{1,2}|M{3}"


def word_classes(document: TaggedDocument) -> str:
    """The letters of `word_classes.py`, and L for a linking word. A word's uses outvote one tag."""
    first = [_tagged(document, place) for place in range(len(document.words))]
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for word, kind in zip(document.words, first, strict=True):
        votes[word][kind] += kind in "NMAV"
    usual = {word: own.most_common(1)[0] for word, own in votes.items()}
    return "".join(
        usual[word][0] if kind in "NMAV" and usual[word][1] > 2 * votes[word][kind] else kind
        for word, kind in zip(document.words, first, strict=True)
    )


def _tagged(document: TaggedDocument, place: int) -> str:
    word, kind = document.words[place], document.tag_classes[place]
    grammar, lower = document.language.grammar, word.lower()
    if not document.is_word[place]:
        return "X"
    if lower in grammar.links or lower in grammar.articles:
        return "L"
    if document.is_stop[place] or lower in grammar.titles or _is_english_stop(document, word):
        return "S"
    if lower in grammar.calendar:
        return "U"
    if word[1:] != lower[1:] or (document.tags[place] == "X" and word != lower):
        return "M"
    if kind == "A" and word == lower and lower.casefold() in grammar.empty_adjectives:
        return "O"
    is_foreign = document.tags[place] == "X" and not document.language.has_spaces
    return "N" if is_foreign or (kind == "M" and word.islower()) else kind


def _is_english_stop(document: TaggedDocument, word: str) -> bool:
    """Texts quote English, and a tagger takes "the" for a noun. The French "but" is one."""
    if word not in ENGLISH.stop_words and word != "The":
        return False
    return ENGLISH.frequency(word) > document.language.frequency(word.lower()) + _MUCH_COMMONER


def phrases(document: TaggedDocument, classes: str) -> tuple[set[Span], set[Span]]:
    """Those that stand whole, and all."""
    language = document.language
    pattern = re.compile(language.grammar.phrase if language.folder else _UNTAGGED)
    found = {
        (start, end)
        for first, last in document.sentences
        for start, end in _matches(pattern, classes, first, last)
        if _can_stand(document, classes, (start, end), (first, last))
    }
    unlinked = {words for words in found if "L" not in classes[slice(*words)]}
    uses = Counter(document.key(*words) for words in found - unlinked)
    terms = {words for words in found - unlinked if uses[document.key(*words)] > 1}
    names = {words for words in found - unlinked if re.fullmatch("M+L+M+", classes[slice(*words)])}
    return _outermost(unlinked | terms | names), found


def _matches(pattern: re.Pattern[str], classes: str, first: int, last: int) -> Iterator[Span]:
    for start in range(first, last):
        if pattern.match(classes, start, last):
            ends = range(start + 1, min(start + _LONGEST, last) + 1)
            yield from ((start, end) for end in ends if pattern.fullmatch(classes, start, end))


def _can_stand(document: TaggedDocument, classes: str, words: Span, sentence: Span) -> bool:
    (start, end), language = words, document.language
    inner_edges = (edge for edge in words if edge not in sentence)
    if language.has_spaces and any(classes[at - 1 : at + 1] == "MM" for at in inner_edges):
        return False
    if not language.has_spaces and any(
        document.gaps[at]
        and not (document.words[at - 1][-1].isascii() or document.words[at].isascii())
        for at in range(start + 1, end)
    ):
        return False
    if "L" in classes[start:end]:
        link = classes.index("L", start)
        return document.words[link].lower() not in language.grammar.articles
    if end - start > 1:
        return True
    return (
        len(document.words[start]) > 1 and document.keys[start] not in language.grammar.light_nouns
    )


def _outermost(phrases: set[Span]) -> set[Span]:
    furthest: dict[int, int] = {}
    for start, end in phrases:
        furthest[start] = max(end, furthest.get(start, end))
    found, reach = set(), 0
    for start in sorted(furthest):
        if furthest[start] > reach:
            reach = furthest[start]
            found.add((start, reach))
    return found
