"""Choose the few phrases that tell some documents from the others."""

from dataclasses import dataclass

import numpy as np

from ukx_core.collection_analysis.phrases import PhraseTable
from ukx_core.collection_analysis.words import STOP_MARK, Wording
from ukx_core.rankers.maths import Array

_PRIOR_DOCUMENTS = 10
_SHORTLIST = 150
_PHRASE_BONUS = 1.8
_SHARE_OF_LONGER = 0.5
_SHORTEST_ROOT = 5


@dataclass(frozen=True)
class PhraseCount:
    text: str
    column: int
    """Its column in the `PhraseTable`."""
    inside: int
    """The number of documents of the theme or group that have it."""
    outside: int


def log_odds(inside: Array, outside: Array, size: int, others: int) -> Array:
    """Return the z-score of each phrase's log-odds ratio, as in Monroe et al. (2008).

    `inside` of `size` documents have the phrase, and `outside` of the `others`. The prior pulls
    both shares towards the whole collection's, so that a rare phrase cannot lead by luck.
    """
    usual = (inside + outside + 0.5) / (size + others + 1)
    prior_with, prior_without = _PRIOR_DOCUMENTS * usual + 0.5, _PRIOR_DOCUMENTS * (1 - usual) + 0.5
    own = (inside + prior_with) / (size - inside + prior_without)
    rest = (outside + prior_with) / (others - outside + prior_without)
    variance = 1 / (inside + prior_with) + 1 / (outside + prior_with)
    scores: Array = np.log(own / rest) / np.sqrt(variance)
    return scores


def best_phrases(
    table: PhraseTable, documents: Array, strength: Array, outside: Array, count: int
) -> list[PhraseCount]:
    """Choose among the phrases of positive `strength`, with no two that share a word.

    A phrase gains by the number of these documents that have it, by how highly they rank it, and
    by having several words.
    """
    inside = table.counts_in(documents)
    prominence = table.prominence[documents].sum(axis=0) / np.maximum(inside, 1)
    scores = np.maximum(strength, 0) * np.sqrt(inside * prominence)
    shortlist = [int(c) for c in np.argsort(-scores, kind="stable")[:_SHORTLIST] if scores[c] > 0]
    words = {column: _content_keys(table.wordings[column]) for column in shortlist}
    shortlist.sort(key=lambda c: -scores[c] * (_PHRASE_BONUS if len(words[c]) > 1 else 1))

    def whole(column: int) -> int:
        """Take "health care" for "care", if that is how most of these documents use the word."""
        for longer in shortlist:
            is_usual = inside[longer] > _SHARE_OF_LONGER * inside[column]
            if is_usual and words[column] < words[longer]:
                return longer
        return column

    chosen: list[int] = []
    for column in map(whole, shortlist):
        if not any(repeats(table.wordings[column], table.wordings[other]) for other in chosen):
            chosen.append(column)
        if len(chosen) == count:
            break
    return [PhraseCount(table.wordings[c].text, c, int(inside[c]), int(outside[c])) for c in chosen]


def repeats(one: Wording, other: Wording) -> bool:
    """Say whether two phrases share a word or its root, or one is the other's acronym."""
    own, others = _content_keys(one), _content_keys(other)
    if _initials(one) in others or _initials(other) in own:
        return True
    return any(_are_related(word, another) for word in own for another in others)


def _are_related(word: str, other: str) -> bool:
    """Relate "Iraq" to "Iraqi", "economy" to "economic", and a compound to its parts."""
    short, long = sorted((word, other), key=len)
    is_ideographic = short[0] >= "\u2e80"
    if short == long or (short in long and (is_ideographic or len(short) >= _SHORTEST_ROOT)):
        return True
    root = short[: max(_SHORTEST_ROOT, len(short) - 2)]
    return len(short) > 3 and long.startswith(root)


def _content_keys(wording: Wording) -> set[str]:
    return {key for key in wording.keys if key[:1].isalnum() and not key.endswith(STOP_MARK)}


def _initials(wording: Wording) -> str:
    initials = "".join(key[:1] for key in wording.keys if not key.endswith(STOP_MARK))
    return initials if len(initials) > 1 else ""
