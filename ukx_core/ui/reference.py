"""The collection on which document frequency is counted for a lone text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ukx_core.corpus import Corpus
from ukx_core.encoding.models import Models
from ukx_core.errors import InputError
from ukx_core.evaluation import datasets
from ukx_core.files.records import Record
from ukx_core.text.collection import Collection


@dataclass(frozen=True, eq=False)
class Reference:
    name: str
    texts: list[str]
    collection: Collection


def count_reference(name: str, records: Sequence[Record]) -> Reference | None:
    """None if fewer than two of the documents can be read."""
    corpus = Corpus(records, Models.choose())
    if corpus.collection is None:
        return None
    return Reference(name, [document.text for document in corpus.documents()], corpus.collection)


def uploaded_reference(name: str, records: Sequence[Record]) -> Reference:
    reference = count_reference(name, records)
    if reference is None:
        raise InputError("A collection needs at least two documents that can be read.")
    return reference


@lru_cache(maxsize=len(datasets.BENCHMARKS))
def benchmark_reference(name: str) -> Reference | None:
    return count_reference(name, datasets.load(name).records)
