"""The collection on which document frequency is counted for a lone text."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from ukx_core.corpus.local import Corpus
from ukx_core.document import Document
from ukx_core.encoding.models import Models
from ukx_core.evaluation import datasets
from ukx_core.ui.hosting import memory
from ukx_core.ui.state.results import PageWork

_COUNTS_FACTOR = 4  # The counts of a collection's phrases take more room than its texts.


@dataclass(frozen=True, eq=False)
class Reference:
    name: str
    corpus: Corpus
    key: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def texts(self) -> list[str]:
        return [document.text for document in self.corpus.documents]


class References(PageWork):
    """A visitor's own reference collections. They are too large for a state, which has a key."""

    _latest: tuple[Reference, ...] = ()

    def add(self, name: str, documents: Sequence[Document]) -> str | None:
        """Return the collection's key, or None if fewer than two documents can be read."""
        reference = _reference_of(name, documents)
        if reference is None:
            return None
        for kept in self._latest:
            if kept.name == name and kept.texts == reference.texts:
                return kept.key
        self._latest = self._latest[-1:]  # The one before stays, for Undo.
        self.account.hold(reference, _COUNTS_FACTOR * memory.of_documents(documents))
        self._latest += (reference,)
        return reference.key

    def find(self, key: str | None) -> Reference | None:
        """Return None for a benchmark that is not downloaded, or a collection that has gone."""
        if key in datasets.BENCHMARKS:
            return _benchmark(key) if datasets.is_present(key) else None
        return next((each for each in self._latest if each.key == key), None)


def _reference_of(name: str, documents: Sequence[Document]) -> Reference | None:
    readable = [each for each in documents if each.text.strip() and not each.error]
    return Reference(name, Corpus(readable, Models.choose())) if len(readable) > 1 else None


@lru_cache(maxsize=len(datasets.BENCHMARKS))
def _benchmark(name: str) -> Reference | None:
    return _reference_of(name, datasets.load(name).documents)
