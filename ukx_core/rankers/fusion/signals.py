"""The signals of `fusion` that need no model. Each gives a candidate one number."""

import math
import re

from ukx_core.text.candidates import Candidate
from ukx_core.text.extended import phrasing
from ukx_core.text.tagged_document import TaggedDocument

_BY_LENGTH = {2: 1.0, 3: 1.0, 4: 0.6}
# Zipf frequencies. Rarer than the first earns no more, and an unknown word counts as the second.
_RARE, _ORDINARY = 2.0, 4.0
_EVERYDAY, _FEW_USES = 4.4, 5


def frequency(document: TaggedDocument, candidate: Candidate) -> float:
    # Single words recur by chance far more than phrases do.
    return math.log(len(candidate.occurrences)) * (1 if candidate.length > 1 else 0.5)


def position(document: TaggedDocument, candidate: Candidate) -> float:
    return math.log((len(document.words) + 10) / (candidate.occurrences[0][0] + 10))


def length(document: TaggedDocument, candidate: Candidate) -> float:
    return _BY_LENGTH.get(candidate.length, 0.0)


def wholeness(document: TaggedDocument, candidate: Candidate) -> float:
    """A candidate earns half for standing as a whole phrase at all, and half by how often."""
    whole = len(phrasing(document).whole.intersection(candidate.occurrences))
    return ((whole > 0) + whole / len(candidate.occurrences)) / 2


def rarity(document: TaggedDocument, candidate: Candidate) -> float:
    places = range(*candidate.words)
    words = [document.words[at].lower() for at in places if document.is_content[at]]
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
    return -math.log(candidate.length + ("-" in candidate.text) / 2) - has_link / 2


def vagueness(document: TaggedDocument, candidate: Candidate) -> float:
    start, end = candidate.words
    is_light = document.keys[end - 1] in document.language.grammar.light_nouns
    has_variable = any(
        len(word) == 1 and word.islower() and word not in document.language.grammar.links
        for word in document.words[start:end]
    )
    classes = _classes(document, candidate)
    is_name = classes[-1] == "M"
    is_verbal = not document.language.is_english and "V" in classes[0] + classes[-1]
    if has_variable or (is_light and not is_name) or is_verbal:
        return -1.0
    if candidate.length > 1 or is_name:
        return 0.0
    everyday = min(max(document.language.frequency(candidate.text.lower()) - _EVERYDAY, 0), 1)
    return -everyday * min(_FEW_USES / len(candidate.occurrences), 1)  # "war" can be a subject.


def aside(document: TaggedDocument, candidate: Candidate) -> float:
    """One use outside the title costs half, and one that only describes ("upbeat anthem") all."""
    if _is_quoted_source(document, candidate):
        return -2.0
    if len(candidate.occurrences) > 1:
        return 0.0
    first = document.words[candidate.words[0]].lower()
    is_classifying = re.fullmatch(document.language.grammar.classifying_adjective, first)
    starts_with_modifier = _classes(document, candidate)[0] in "AR"
    if starts_with_modifier and not is_classifying:
        return -1.0
    return -0.5 if document.sentence_of[candidate.words[0]] else 0.0


def _is_quoted_source(document: TaggedDocument, candidate: Candidate) -> bool:
    """Say whether it is a name that mostly comes with "said", and does not open the text."""
    occurrences, verbs = candidate.occurrences, document.language.grammar.speech_verbs
    if document.sentence_of[occurrences[0][0]] < 2 or set(_classes(document, candidate)) != {"M"}:
        return False
    around = (document.words[max(start - 3, 0) : end + 2] for start, end in occurrences)
    return sum(not verbs.isdisjoint(words) for words in around) * 2 >= len(occurrences)


def _classes(document: TaggedDocument, candidate: Candidate) -> str:
    return phrasing(document).classes[slice(*candidate.words)]


_SIGNALS = (frequency, position, length, wholeness, rarity, acronym, wordiness, vagueness, aside)
TEXT_SIGNALS = {signal.__name__: signal for signal in _SIGNALS}
