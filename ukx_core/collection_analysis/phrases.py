"""Which documents have which phrase, and where.

Most keyphrases are among the best of only one document. So every document is searched for every
keyphrase of the collection, in any inflection or spelling.
"""

import itertools
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ukx_core.collection_analysis.words import KEYPHRASES, DocumentWords, Wording
from ukx_core.rankers.maths import Array


class Occurrence(NamedTuple):
    """The characters of a phrase, inside those of its sentence."""

    sentence_start: int
    start: int
    end: int
    sentence_end: int


class PhraseTable:
    """Its matrices have a row for each document and a column for each phrase."""

    def __init__(self, documents: Sequence[DocumentWords | None]) -> None:
        self.wordings = _usual_wordings(filter(None, documents))
        self._column_of = {"".join(each.keys): at for at, each in enumerate(self.wordings)}
        openings = {key for each in self.wordings for key in itertools.accumulate(each.keys)}
        columns, places, starts, prominence = array("i"), array("i"), [0], array("f")
        for words in documents:
            found = dict(self._first_occurrences(words, openings)) if words else {}
            ranks = self._ranks(words) if words else {}
            for column in sorted(found):
                columns.append(column)
                places.extend(found[column])
                prominence.append(1 - ranks.get(column, KEYPHRASES) / KEYPHRASES)
            starts.append(len(columns))
        shape = (len(documents), len(self.wordings))
        self.has = sparse.csr_array((np.ones(len(columns), np.int32), columns, starts), shape)
        self.prominence = sparse.csr_array((prominence, columns, starts), shape)
        """From 1 for a document's best keyphrase, to 0 for a phrase that it only mentions."""
        self._places = np.reshape(places, (-1, 4))
        self._by_phrase = self.has.tocsc()

    def counts_in(self, documents: Array) -> Array:
        """Count for each phrase how many of these documents have it."""
        counts: Array = self.has[documents].sum(axis=0)
        return counts

    def documents_with(self, column: int) -> Array:
        start, end = self._by_phrase.indptr[column : column + 2]
        documents: Array = self._by_phrase.indices[start:end]
        return documents

    def occurrence(self, document: int, wanted: Iterable[int]) -> Occurrence | None:
        """Find the first of the `wanted` phrases that the document has, or else its best one."""
        row = slice(*self.has.indptr[document : document + 2])
        own = self.has.indices[row].tolist()
        if not own:
            return None
        best = int(self.prominence.data[row].argmax())
        at = next((own.index(column) for column in wanted if column in own), best)
        return Occurrence(*self._places[row][at].tolist())

    def _ranks(self, words: DocumentWords) -> dict[int, int]:
        columns = [self._column_of["".join(each.keys)] for each in words.keyphrases]
        return {column: columns.index(column) for column in columns}

    def _first_occurrences(
        self, words: DocumentWords, openings: set[str]
    ) -> Iterator[tuple[int, Occurrence]]:
        keys, spans, seen = words.keys, words.spans.tolist(), set()
        for first, last in words.sentences.tolist():
            for start in range(first, last):
                key, end = keys[start], start + 1
                while key and key in openings:
                    column = self._column_of.get(key)
                    if column is not None and column not in seen:
                        seen.add(column)
                        around = spans[first][0], spans[last - 1][1]
                        yield (
                            column,
                            Occurrence(around[0], spans[start][0], spans[end - 1][1], around[1]),
                        )
                    if end == last:
                        break
                    key, end = key + keys[end], end + 1


def _usual_wordings(documents: Iterable[DocumentWords]) -> list[Wording]:
    """List each phrase once, in its commonest wording. The documents' order has no effect."""
    uses: defaultdict[str, Counter[Wording]] = defaultdict(Counter)
    for words in documents:
        for wording in words.keyphrases:
            uses["".join(wording.keys)][wording] += 1

    def usual(counts: Counter[Wording]) -> Wording:
        return max(counts, key=lambda each: (counts[each], each.text.islower(), each.text))

    return [usual(uses[key]) for key in sorted(uses)]
