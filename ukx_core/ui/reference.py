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
    texts = [f.document.text for f in corpus.features if not isinstance(f, str)]
    return Reference(name, texts, corpus.collection) if corpus.collection else None


def uploaded_reference(records: Sequence[Record]) -> Reference:
    for record in records:
        if record.problem:
            raise InputError(record.problem)
    reference = count_reference("your files", records)
    if reference is None:
        raise InputError("A collection needs at least two documents.")
    return reference


@lru_cache(maxsize=len(datasets.BENCHMARKS))
def benchmark_reference(name: str) -> Reference | None:
    return count_reference(name, datasets.load(name).records)
