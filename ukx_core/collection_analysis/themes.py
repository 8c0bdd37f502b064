"""Put each document into one theme, and name the themes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ukx_core.collection_analysis.naming import PhraseCount, best_phrases, log_odds
from ukx_core.collection_analysis.phrases import PhraseTable
from ukx_core.rankers.maths import Array

FEWEST_DOCUMENTS = 6
MOST_THEMES = 50
_MOST_BY_DEFAULT = 12
_PHRASES, _FEWEST_PHRASES, _PHRASES_IN_NAME = 5, 3, 3
_TYPICAL = 3
_TIMES_AS_COMMON = 2
_DOCUMENTS_A_MENTION, _ENOUGH_MENTIONS = 15, 4


@dataclass(frozen=True, eq=False)
class Theme:
    number: int
    """The largest theme is number 1."""
    phrases: Sequence[PhraseCount]
    documents: Array
    """The positions of its documents, the most typical first."""

    @property
    def typical(self) -> Array:
        return self.documents[:_TYPICAL]

    @cached_property
    def name(self) -> str:
        phrases = ", ".join(phrase.text for phrase in self.phrases[:_PHRASES_IN_NAME])
        return f"{self.number}. {phrases or '(no phrase)'}"


def default_count(documents: int) -> int:
    """The data seldom has one right number, so this one is chosen to be easy to read."""
    if documents < FEWEST_DOCUMENTS:
        return 1
    return min(round(0.8 * math.sqrt(documents)), _MOST_BY_DEFAULT)


def named_themes(table: PhraseTable, clusters: Sequence[Array]) -> list[Theme]:
    """A phrase can name only the theme of which it is most telling."""
    counts = np.array([table.counts_in(documents) for documents in clusters])
    totals, everyone = counts.sum(axis=0), sum(map(len, clusters))
    strengths = np.sqrt(counts)  # A single theme has nothing to be told from.
    if len(clusters) > 1:
        sizes = zip(counts, map(len, clusters), strict=True)
        strengths = np.array([log_odds(own, totals - own, n, everyone - n) for own, n in sizes])
    owners, themes = strengths.argmax(axis=0), []
    for place, (documents, inside) in enumerate(zip(clusters, counts, strict=True)):
        strength, outside = strengths[place] * (owners == place), totals - inside
        size = len(documents)
        is_telling = inside * (everyone - size) >= _TIMES_AS_COMMON * outside * size
        # Two documents of many are often two reports of one event. Only if the theme's documents
        # share no more than that may such a phrase name it.
        for fewest in range(min(2 + size // _DOCUMENTS_A_MENTION, _ENOUGH_MENTIONS), 0, -1):
            offered = strength * is_telling * (inside >= fewest)
            phrases = best_phrases(table, documents, offered, outside, _PHRASES)
            if len(phrases) >= _FEWEST_PHRASES:
                break
        themes.append(Theme(place + 1, phrases, documents))
    return themes
