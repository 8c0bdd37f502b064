"""Signals that need no model, by each language's rules. Each gives a candidate one number."""

import math
import re

from ukx_core.text import pos
from ukx_core.text.candidates import Candidate
from ukx_core.text.extended import phrasing
from ukx_core.text.tagged_document import TaggedDocument

_BY_LENGTH = {2: 1.0, 3: 1.0, 4: 0.6}
# Zipf frequencies. Rarer than the first earns no more, and an unknown word counts as the second.
_RARE, _ORDINARY = 2.0, 4.0
# A word starts to be vague at these Zipf frequencies: when it stands alone, and always.
_COMMON_ALONE, _COMMON = 3.0, 4.0


def frequency(document: TaggedDocument, candidate: Candidate) -> float:
    # Single words recur by chance far more than phrases do.
    return math.log(len(candidate.occurrences)) * (1 if candidate.length > 1 else 0.5)


def word_frequency(document: TaggedDocument, candidate: Candidate) -> float:
    counts = [document.content_counts[term] for term in candidate.terms]
    return sum(math.log(count) for count in counts if count) / len(counts)


def position(document: TaggedDocument, candidate: Candidate) -> float:
    return math.log((len(document.words) + 10) / (candidate.occurrences[0][0] + 10))


def length(document: TaggedDocument, candidate: Candidate) -> float:
    return _BY_LENGTH.get(candidate.length, 0.0)


def wholeness(document: TaggedDocument, candidate: Candidate) -> float:
    """A candidate earns half for standing as a whole phrase at all, and half by how often."""
    whole = len(phrasing(document).whole.intersection(candidate.occurrences))
    return ((whole > 0) + whole / len(candidate.occurrences)) / 2


def context(document: TaggedDocument, candidate: Candidate) -> float:
    """In "the future of bees", the topic is what follows the preposition."""
    kinds, lower, grammar = document.tag_classes, document.lower, document.language.grammar

    def is_introduced(start: int) -> bool:
        if grammar.topic_marks:
            return not grammar.topic_marks.isdisjoint(lower[start - 1 : start])
        return kinds[start - 1 : start] == pos.PREPOSITION

    total = sum(
        is_introduced(start)
        + (kinds[end : end + 1] in (pos.VERB, pos.PAST)) / 2
        + grammar.links.isdisjoint(lower[end : end + 1])
        for start, end in candidate.occurrences
    )
    return total / len(candidate.occurrences)


def rarity(document: TaggedDocument, candidate: Candidate) -> float:
    places = range(*candidate.words)
    words = [document.lower[at] for at in places if document.is_content[at]]
    known = [max(document.language.frequency(word) or _ORDINARY, _RARE) for word in words]
    return 1 - sum(known) / len(known) / 8 if known else 0.0


def acronym(document: TaggedDocument, candidate: Candidate) -> float:
    is_foreign = not document.language.is_english
    if is_foreign and re.fullmatch("M(.*M)?", _classes(document, candidate)):  # It is a name.
        return 1.0
    is_defined = not phrasing(document).long_forms.isdisjoint(candidate.occurrences)
    return float(bool(candidate.variants) and is_defined)


def wordiness(document: TaggedDocument, candidate: Candidate) -> float:
    """A hyphen counts as half a word, and outside a name a small word such as "of" costs extra."""
    classes = _classes(document, candidate)
    has_link = ("S" in classes or "L" in classes) and "M" not in classes
    return -math.log(candidate.length + ("-" in candidate.text) / 2) - has_link


def vagueness(document: TaggedDocument, candidate: Candidate) -> float:
    """It grows with how common the last word is, and an adjective that comes first."""
    (start, end), language = candidate.words, document.language
    classes, grammar = _classes(document, candidate), language.grammar

    def excess(index: int, limit: float) -> float:
        return max(language.frequency(document.lower[index]) - limit, 0)

    everyday = excess(start, _COMMON) if classes[0] in pos.ADJECTIVE + pos.ADVERB else 0
    is_odd = any(
        len(word) == 1 and word.islower() and word not in grammar.links
        for word in document.words[start:end]
    )  # A letter by itself is a variable.
    is_odd |= not language.is_english and pos.VERB in classes[0] + classes[-1]
    if classes[-1] != pos.NAME:
        everyday += excess(end - 1, _COMMON)
        everyday += excess(start, _COMMON_ALONE) if end - start == 1 else 0
        is_odd |= document.keys[end - 1] in grammar.light_nouns
    return -everyday / 2 - is_odd


def aside(document: TaggedDocument, candidate: Candidate) -> float:
    """One use outside the first sentence costs 1, and so does being a person who is quoted."""
    is_passing = len(candidate.occurrences) == 1 and document.sentence_of[candidate.words[0]] > 0
    return -float(is_passing) - _is_quoted_source(document, candidate)


def _is_quoted_source(document: TaggedDocument, candidate: Candidate) -> bool:
    """Say whether it is a name that mostly comes with "said", and does not open the text."""
    occurrences, verbs = candidate.occurrences, document.language.grammar.speech_verbs
    if document.sentence_of[occurrences[0][0]] < 2 or set(_classes(document, candidate)) != {"M"}:
        return False
    around = (document.words[max(start - 3, 0) : end + 2] for start, end in occurrences)
    return sum(not verbs.isdisjoint(words) for words in around) * 2 >= len(occurrences)


def _classes(document: TaggedDocument, candidate: Candidate) -> str:
    return phrasing(document).classes[slice(*candidate.words)]


_SIGNALS = (
    frequency, word_frequency, position, length, wholeness, context, rarity, acronym, wordiness,
    vagueness, aside,
)  # fmt: skip
SIGNALS = {signal.__name__: signal for signal in _SIGNALS}
