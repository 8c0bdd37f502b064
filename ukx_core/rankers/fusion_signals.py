"""The signals of `fusion` that need no model. Each gives a candidate one number."""

import math
import re
from collections.abc import Callable

from ukx_core.text import extended
from ukx_core.text.candidates import Candidate
from ukx_core.text.document import Document
from ukx_core.text.words import rarity as word_rarity

_BY_LENGTH = {2: 1.0, 3: 1.0, 4: 0.6}


def frequency(document: Document, candidate: Candidate) -> float:
    # Single words recur by chance far more than phrases do.
    return math.log(len(candidate.occurrences)) * (1 if candidate.length > 1 else 0.5)


def position(document: Document, candidate: Candidate) -> float:
    return math.log((len(document.words) + 10) / (candidate.occurrences[0][0] + 10))


def length(document: Document, candidate: Candidate) -> float:
    return _BY_LENGTH.get(candidate.length, 0.0)


def wholeness(document: Document, candidate: Candidate) -> float:
    """Half for standing as a whole phrase at all, half for how often it does."""
    found = extended.extended_phrases(document)
    kinds = [found.get(words) for words in candidate.occurrences]
    share = (kinds.count(extended.WHOLE) + kinds.count(extended.DOUBTFUL) / 2) / len(kinds)
    return ((extended.WHOLE in kinds) + share) / 2


def rarity(document: Document, candidate: Candidate) -> float:
    words = candidate.text.lower().split()
    # A lone letter is a variable or an initial, however rare its neighbours.
    return 0.0 if min(map(len, words)) < 2 else sum(map(word_rarity, words)) / len(words)


def acronym(document: Document, candidate: Candidate) -> float:
    initials = "".join(part[0] for part in re.findall(r"[^\s-]+", candidate.text.lower()))
    spellings = {("(", initials), ("(", initials + "s")} if len(initials) > 1 else set()
    following = (document.words[end : end + 2] for _, end in candidate.occurrences)
    return float(any(tuple(word.lower() for word in words) in spellings for words in following))


TEXT_SIGNALS: dict[str, Callable[[Document, Candidate], float]] = {
    signal.__name__: signal for signal in (frequency, position, length, wholeness, rarity, acronym)
}
