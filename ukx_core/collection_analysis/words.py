"""The little that an overview keeps of each document while the others are being ranked."""

import sys
from dataclasses import dataclass

import numpy as np

from ukx_core.engine.ranked_text import RankedText
from ukx_core.rankers.fusion.ranker import LEAD_WORDS
from ukx_core.rankers.maths import Array
from ukx_core.text.tagged_document import TaggedDocument

KEYPHRASES = 15
"""So many of a document's best phrases may name a theme or a group."""

# A stop word's key is marked, so that "us" is no occurrence of "US".
STOP_MARK, _NOT_PROSE = "\x01", "\x00"


@dataclass(frozen=True)
class Wording:
    text: str
    keys: tuple[str, ...]
    """One key for each word. Joined, they are the same for every spelling of the phrase."""


@dataclass(frozen=True)
class DocumentWords:
    language: str
    keys: tuple[str, ...]
    spans: Array
    """Each word's range of characters."""
    sentences: Array
    """Each sentence's range of words."""
    content: tuple[str, ...]
    """The keys of the words that carry meaning."""
    lead: str
    """The opening of the prose, which the sentence encoder reads."""
    keyphrases: tuple[Wording, ...]


def words_of(result: RankedText) -> DocumentWords | None:
    """Return None for a text that says nothing, such as "-", "no" or "n/a"."""
    document = result.document
    content = [at for at, is_content in enumerate(document.is_content) if is_content]
    if not any(_is_longer_than_a_letter(document, at) for at in content):
        return None
    keys = tuple(_marked_key(document, at) for at in range(len(document.words)))
    best = [result.candidates[index] for index in result.order[:KEYPHRASES]]
    keyphrases = [Wording(each.text, keys[slice(*each.words)]) for each in best]
    if not result.candidates:  # An answer such as "Too expensive" has no noun phrase.
        keyphrases = [Wording(document.lower[at], (keys[at],)) for at in content[:KEYPHRASES]]
    return DocumentWords(
        language=document.language.code,
        keys=keys,
        spans=np.array(document.spans, np.int32),
        sentences=np.array(document.sentences, np.int32),
        content=tuple(keys[at] for at in content),
        lead=" ".join(document.prose[:LEAD_WORDS]),
        keyphrases=tuple(keyphrases),
    )


def _is_longer_than_a_letter(document: TaggedDocument, at: int) -> bool:
    return not document.language.has_spaces or max(map(len, document.words[at].split("/"))) > 1


def _marked_key(document: TaggedDocument, at: int) -> str:
    if document.regions[at]:
        return _NOT_PROSE
    key = document.keys[at]
    return sys.intern(key + STOP_MARK if document.is_stop[at] else key)
