"""The documents that each theme, phrase, bar and point of an overview leads to."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ukx_core.collection_analysis.analysis import CollectionAnalysis
from ukx_core.files.table import Marked

_MOST_AROUND = 140


@dataclass(frozen=True)
class Selection:
    documents: tuple[int, ...]
    phrases: tuple[int, ...]
    """Each document shows the first of these that it has, or else its own best keyphrase."""


class Selections(dict[str, Selection]):
    """The views fill it as they draw. A click reports a selection's title."""

    def add(self, title: str, documents: Iterable[int], phrases: Iterable[int] = ()) -> str:
        selection = Selection(tuple(map(int, documents)), tuple(phrases))
        title = " ".join(title.split())
        while self.setdefault(title, selection) != selection:  # Two documents may share an id.
            title += "′"
        return title


def excerpt(analysis: CollectionAnalysis, position: int, phrases: Iterable[int] = ()) -> Marked:
    """Return the sentence in which a document first has the phrase, cut if it is very long."""
    text = analysis.documents[position].text
    found = analysis.phrases.occurrence(position, phrases)
    if found is None:
        return Marked(_one_line(text[:_MOST_AROUND]), "", "…" if len(text) > _MOST_AROUND else "")
    before, after = text[found.sentence_start : found.start], text[found.end : found.sentence_end]
    if len(before) > _MOST_AROUND:
        before = "…" + before[-_MOST_AROUND:].split(" ", 1)[-1]
    if len(after) > _MOST_AROUND:
        after = (after[:_MOST_AROUND].rsplit(" ", 1)[0] or after[:_MOST_AROUND]) + "…"
    return Marked(*map(_one_line, (before, text[found.start : found.end], after)))


def _one_line(text: str) -> str:
    return re.sub(r"\s+", " ", text)
