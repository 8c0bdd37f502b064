"""Find phrases by a language's tag pattern alone. English has finer rules, in the other files."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator

from ukx_core.text import pos, signed_words
from ukx_core.text.extended import numbers
from ukx_core.text.extended.usage import Usage
from ukx_core.text.languages.english import ENGLISH
from ukx_core.text.tagged_document import Span, TaggedDocument, outermost

_MAX_WORDS = 7
_ZIPF_MARGIN = 1.5
# Without a tagger every word but a stop word is a noun, so only short runs can be phrases.
_UNTAGGED = "[NM]{1,2}|M{3}"


def word_classes(usage: Usage) -> str:
    document = usage.document
    classes = [_class_of(document, index) for index in range(len(document.words))]
    for index, (kind, following) in enumerate(itertools.pairwise(classes)):
        is_dropped = kind not in pos.NOMINAL + pos.NON_WORD
        if is_dropped and following in pos.NOMINAL + pos.VERB and _is_prefix(document, index):
            classes[index] = pos.ADJECTIVE
    numbers.bind(usage, classes)
    return "".join(classes)


def _is_prefix(document: TaggedDocument, index: int) -> bool:
    """Say whether a character forms one word with the next, as the 新 ("new") of 新能源汽车."""
    language, word = document.language, document.lower[index]
    is_character = not language.has_spaces and len(word) == 1 and document.is_word[index]
    return is_character and language.frequency(word + document.lower[index + 1]) > 0


def _class_of(document: TaggedDocument, index: int) -> str:
    word, kind = document.words[index], document.tag_classes[index]
    grammar, lower = document.language.grammar, document.lower[index]
    if document.was_lowercased[index]:
        word = word.lower()
    if not document.is_word[index]:
        return pos.NON_WORD
    if lower in grammar.links or lower in grammar.articles:
        return pos.LINK
    if document.is_stop[index] or lower in grammar.titles or _is_english_stop(document, word):
        return pos.STOP
    if lower in grammar.calendar:
        return pos.UNIT
    is_foreign = document.tags[index] == "X"  # The universal tag for foreign words.
    if word[1:] != word[1:].lower() or (is_foreign and word != word.lower()):
        return pos.NAME
    if kind == pos.ADJECTIVE and _stands_for_people(document, index):
        return pos.NOUN
    is_loanword = is_foreign and not document.language.has_spaces
    return pos.NOUN if is_loanword or (kind == pos.NAME and word.islower()) else kind


def _stands_for_people(document: TaggedDocument, index: int) -> bool:
    """Accept an inclusive form with no noun before it. The tagger does not see its ending."""
    is_inclusive = signed_words.inclusive_ending(document.language).search(document.words[index])
    return bool(is_inclusive) and document.tag_classes[index - 1 : index] not in ("N", "M", "R")


def _is_english_stop(document: TaggedDocument, word: str) -> bool:
    """Spot a quoted English "the", which is tagged as a noun, but keep the French noun "but"."""
    if word not in ENGLISH.stop_words and word != "The":
        return False
    return ENGLISH.frequency(word) > document.language.frequency(word.lower()) + _ZIPF_MARGIN


def phrases(usage: Usage) -> tuple[set[Span], set[Span]]:
    """Return the phrases that are not part of a longer one, and then all phrases."""
    document, language, classes = usage.document, usage.document.language, usage.classes
    pattern = re.compile(language.grammar.phrase if language.folder else _UNTAGGED)
    found = {
        (start, end)
        for first, last in document.sentences
        for start, end in _matches(pattern, classes, first, last)
        if _can_stand_alone(usage, (start, end), (first, last))
    }
    unlinked = {words for words in found if pos.LINK not in classes[slice(*words)]}
    uses = Counter(document.key(*words) for words in found - unlinked)
    terms = {words for words in found - unlinked if uses[document.key(*words)] > 1}
    names = {words for words in found - unlinked if re.fullmatch("M+L+M+", classes[slice(*words)])}
    return set(outermost(unlinked | terms | names)), found


def _matches(pattern: re.Pattern[str], classes: str, first: int, last: int) -> Iterator[Span]:
    for start in range(first, last):
        if pattern.match(classes, start, last):
            ends = range(start + 1, min(start + _MAX_WORDS, last) + 1)
            yield from ((start, end) for end in ends if pattern.fullmatch(classes, start, end))


def _can_stand_alone(usage: Usage, words: Span, sentence: Span) -> bool:
    (start, end), document = words, usage.document
    language, classes = document.language, usage.classes
    if (
        start > sentence[0]
        and classes[start - 1] in pos.NOMINAL
        and _is_prefix(document, start - 1)
    ):
        return False
    inner_edges = (edge for edge in words if edge not in sentence)
    if language.has_spaces and any(classes[at - 1 : at + 1] == pos.NAME * 2 for at in inner_edges):
        return False
    if not language.has_spaces and any(
        document.gaps[at]
        and not (document.words[at - 1][-1].isascii() or document.words[at].isascii())
        for at in range(start + 1, end)
    ):
        return False
    if pos.LINK in classes[start:end]:
        link = classes.index(pos.LINK, start)
        return document.words[link].lower() not in language.grammar.articles
    return end - start > 1 or len(document.words[start]) > 1
