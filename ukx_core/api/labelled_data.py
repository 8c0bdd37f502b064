"""Turn the `data` and `predictions` arguments into datasets, and into other tools' runs."""

import os
from collections.abc import Mapping
from typing import Any

from ukx_core.api import arguments
from ukx_core.document import Document
from ukx_core.errors import InputError, ParameterError
from ukx_core.evaluation import datasets
from ukx_core.evaluation.datasets import Dataset
from ukx_core.evaluation.evaluator import read_predictions, score_predictions
from ukx_core.evaluation.run import Run


def datasets_of(data: Any, split: str | None) -> list[tuple[Dataset, str | None]]:
    """Return each dataset with the preset of the benchmark that its documents come from."""
    given = [data] if isinstance(data, str | os.PathLike) else arguments.items(data)
    if given and all(isinstance(each, str | os.PathLike) for each in given):
        names = [os.fspath(each) for each in given]
        # Unlabelled texts are a likely slip. Path.exists would fail on one that is long.
        if any(" " in name and not os.path.exists(name) for name in names):  # noqa: PTH110
            raise InputError(
                "data must hold labelled documents, names of datasets or paths that exist."
            )
        loaded = (datasets.load(name, split) for name in names)
        return [(each, each.preset) for each in loaded]
    if split is not None:
        raise ParameterError("split goes with the name of a dataset.")
    return [_dataset_of(arguments.labelled(given))]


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


def tool_runs(given: Any, dataset: Dataset, protocol: str, limit: int | None) -> list[Run]:
    ids = [document.id for document in dataset.documents]
    is_by_tool = isinstance(given, Mapping) and set(map(str, ids)).isdisjoint(map(str, given))
    if is_by_tool and not given:
        raise InputError("predictions is empty.")
    runs = []
    for name, own in given.items() if is_by_tool else [("predictions", given)]:
        if isinstance(own, str | os.PathLike):
            documents = read_predictions(os.fspath(own))
        else:
            try:
                documents = arguments.predictions(str(name), own, ids, limit)
            except InputError as error:
                hint = f" No document has the id {name}, so it names a tool." if is_by_tool else ""
                raise InputError(f"{error}{hint}") from None
        runs.append(score_predictions(dataset, str(name), documents, protocol, limit))
    return runs
