"""Turn the `data` and `predictions` arguments into datasets, and into other tools' runs."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from ukx_core.api import arguments
from ukx_core.corpus.local import Corpus, CorpusMaker
from ukx_core.document import Document
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError, ParameterError
from ukx_core.evaluation import datasets, scoring
from ukx_core.evaluation.datasets import Dataset
from ukx_core.evaluation.evaluator import Evaluator, score_predictions
from ukx_core.evaluation.predictions import matching, rows
from ukx_core.evaluation.run import Run
from ukx_core.files.read_options import ReadOptions
from ukx_core.files.reading import load
from ukx_core.text.labels import is_sequence


@dataclass(frozen=True)
class Setup:
    """The arguments that all evaluations share. The command also sets those with a default."""

    split: str | None
    limit: int | None
    protocol: str
    models: Models
    reading: ReadOptions = field(default_factory=partial(ReadOptions, needs=datasets.LABELLED))
    make_corpus: CorpusMaker = partial(Corpus, keep=True)  # noqa: RUF009
    on_dataset: Callable[[Dataset], None] = lambda dataset: None
    on_start: Callable[[Settings, Corpus], None] = lambda settings, corpus: None

    def __post_init__(self) -> None:
        scoring.check_protocol(self.protocol)
        arguments.count("limit", self.limit, 1)

    def datasets_of(self, data: Any) -> list[tuple[Dataset, str | None]]:
        """Return each dataset with the preset of the benchmark that its documents come from."""
        given = [data] if isinstance(data, str | os.PathLike) else arguments.items(data)
        if given and all(isinstance(each, str | os.PathLike) for each in given):
            names = dict.fromkeys(os.fspath(each) for each in given)
            # Unlabelled texts are a likely slip. Path.exists would fail on one that is long.
            for name in names:
                if " " in name and not os.path.exists(name):  # noqa: PTH110
                    raise InputError(
                        "data must hold labelled documents, names of datasets or paths that "
                        f"exist, and {name[:80]!r} is none of these."
                    )
            loaded = (datasets.load(name, self.split, self.reading) for name in names)
            return [(each, each.preset) for each in loaded]
        if self.split is not None:
            raise ParameterError("split goes with the name of a dataset.")
        return [_dataset_of(arguments.labelled(given))]

    def evaluator(self, dataset: Dataset) -> Evaluator:
        self.on_dataset(dataset)
        return Evaluator(dataset.first(self.limit), self.models, self.make_corpus)

    def tool_run(self, dataset: Dataset, name: str, given: Any, column: str | None) -> Run:
        """Score predictions that are a file's path or a Python value."""
        ids = {str(document.id) for document in dataset.documents}
        chosen = {"id": self.reading.columns.get("id"), matching.ROLE: column}
        options = ReadOptions({role: each for role, each in chosen.items() if each})
        if isinstance(given, str | os.PathLike):
            source = Path(given).name
            listed = rows.rows_of_file(source, load(Path(given)), ids)
        else:
            source, listed = name, rows.rows_of(name, given, ids)
        phrases = matching.matched(source, listed, dataset, self.limit, options)
        return score_predictions(dataset, name, phrases, self.protocol, self.limit)


def _dataset_of(documents: list[Document]) -> tuple[Dataset, str | None]:
    """Recognise a benchmark's own documents, unchanged, so that they score as it does."""
    name, _, split = documents[0].source.partition("/")
    benchmark = datasets.BENCHMARKS.get(name)
    if benchmark and split in benchmark.splits and datasets.is_present(name, split):
        whole = datasets.load(name, split)
        if (start := whole.first(len(documents))).documents == tuple(documents):
            return start, whole.preset
        by_id = {document.id: document for document in whole.documents}
        if all(by_id.get(document.id) == document for document in documents):
            return datasets.own(f"part of {name}", documents), whole.preset
    return datasets.own("documents", documents), None


def tools_in(predictions: Any, dataset: Dataset) -> list[tuple[str, Any]]:
    """A dict names several tools, unless its keys are the documents' ids."""
    if predictions is None:
        return []
    ids = {str(document.id) for document in dataset.documents}
    hint = " No document has the id {}, so it names a tool."
    if not (
        isinstance(predictions, Mapping) and predictions and ids.isdisjoint(map(str, predictions))
    ):
        predictions, hint = {"predictions": predictions}, ""
    for name, own in predictions.items():
        strings = [each for each in own if isinstance(each, str)] if is_sequence(own) else []
        if strings and not any(mark in each for each in strings for mark in ",;|\n["):
            raise InputError(
                f"The phrases of each document must be a list, and {name} holds single strings."
                + hint.format(name)
            )
    return [(str(name), own) for name, own in predictions.items()]
