"""The collection on which document frequency is counted for a lone text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ukx_core.corpus.local import Corpus
from ukx_core.encoding.models import Models
from ukx_core.errors import InputError
from ukx_core.evaluation import datasets
from ukx_core.files.records import Record
from ukx_core.ui import memory, visitors

_COUNTS_FACTOR = 4  # The counts of a collection's phrases take more room than its texts.


@dataclass(frozen=True, eq=False)
class Reference:
    name: str
    corpus: Corpus

    @property
    def texts(self) -> list[str]:
        return [record.text for record in self.corpus.records]


def reference_of(name: str, records: Sequence[Record]) -> Reference | None:
    """None if fewer than two of the documents can be read."""
    readable = [record for record in records if record.text.strip() and not record.problem]
    return Reference(name, Corpus(readable, Models.choose())) if len(readable) > 1 else None


def uploaded_reference(name: str, records: Sequence[Record]) -> Reference:
    reference = reference_of(name, records)
    if reference is None:
        raise InputError("A collection needs at least two documents that can be read.")
    visitors.current().account.hold(reference, _COUNTS_FACTOR * memory.of_records(records))
    return reference


def benchmark_reference(name: str) -> Reference | None:
    """None until the owner has downloaded the dataset."""
    return _loaded_benchmark(name) if datasets.is_present(name) else None


@lru_cache(maxsize=len(datasets.BENCHMARKS))
def _loaded_benchmark(name: str) -> Reference | None:
    return reference_of(name, datasets.load(name).records)
