"""Score rankers, or other tools' predictions, and report for a notebook, a DataFrame or a paper."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from ukx_core.api import arguments
from ukx_core.document import Document
from ukx_core.encoding.models import Models
from ukx_core.errors import InputError, ParameterError
from ukx_core.evaluation import datasets, paper_table, score_tables, scoring, storage
from ukx_core.evaluation.datasets import Dataset
from ukx_core.evaluation.evaluator import (
    Evaluator,
    read_predictions,
    score_predictions,
    settings_of,
)
from ukx_core.evaluation.meaning import nearest_gold
from ukx_core.evaluation.run import Run, compare
from ukx_core.explain.causes import FALSE_POSITIVES
from ukx_core.files.labels import is_sequence


class Report:
    """The scores that `evaluate` returns. It displays in a notebook."""

    def __init__(self, _runs: Sequence[Run], _device: str) -> None:
        self._runs, self._device = _runs, _device

    def rows(self) -> list[dict[str, Any]]:
        """Return a row for each dataset and system, with the gain over the first and its p."""
        rows = []
        for group in score_tables.by_data(self._runs):
            first, *others = score_tables.full_rows(group)
            tests = (compare(group[0], run) for run in group[1:])
            gains = ({"F1@10 gain": round(t.points, 2), "p": round(t.p_value, 3)} for t in tests)
            rows += [first, *(row | gain for row, gain in zip(others, gains, strict=True))]
        return rows

    def errors(self) -> list[dict[str, Any]]:
        """Return a row for each missed or wrong phrase, with the nearest gold if `semantic`."""
        rows = []
        for run in self._runs:
            for outcome, mistake in ((o, m) for o in run.outcomes for m in o.mistakes):
                row: dict[str, Any] = {"ranker": run.ranker, "data": run.data.title}
                row |= {"id": outcome.id, "phrase": mistake.phrase}
                row |= {"cause": mistake.cause.value, "detail": mistake.detail}
                if run.provenance.meaning and mistake.cause in FALSE_POSITIVES:
                    gold, cosine = nearest_gold(outcome, mistake.phrase, self._device)
                    row |= {"nearest gold": gold, "cosine": round(cosine, 3)}
                rows.append(row)
        return rows

    def markdown(self) -> str:
        return paper_table.markdown(self._runs)

    def latex(self) -> str:
        return paper_table.latex(self._runs)

    def save(self) -> list[Path]:
        """Keep the runs, so that the Batch page can open them."""
        return [storage.save_run(run) for run in self._runs]

    def __repr__(self) -> str:
        return score_tables.plain(self._runs)

    def _repr_html_(self) -> str:
        return score_tables.html(self._runs)


def evaluate(
    data: Any,
    rankers: str | Iterable[str] | None = None,
    *,
    predictions: Any = None,
    split: str | None = None,
    limit: int | None = None,
    protocol: str = "standard",
    semantic: bool = False,
    preset: str | None = None,
    model: str | os.PathLike[str] | None = None,
    device: str | None = None,
    **params: Any,
) -> Report:
    """Score `rankers` on `data`, and return a `Report`. docs/evaluation.md has every argument.

    `data` is a dataset's name, a path, several of those, labelled documents or a DataFrame.
    `predictions` holds a list of phrases or of (phrase, score) pairs for each document, best
    first: in the documents' order, by id, or in a file. A dict of those names several tools.

        evaluate("inspec", ["fusion", "agrank"], limit=100).rows()
    """
    if rankers is None:
        rankers = params.pop("ranker", None)  # As `extract` calls it.
    names: list[Any] = list(cast(Any, rankers)) if is_sequence(rankers) else [rankers]
    if rankers is None and predictions is not None:
        names = []
    values = arguments.values(params).items()
    if not names and (values or predictions is None):
        raise ParameterError("Name a ranker.")
    if not isinstance(semantic, bool):
        raise ParameterError(f"semantic must be True or False, not {semantic!r}.")
    scoring.check_protocol(protocol)
    settings_of(names, preset, values)  # A slip should show before any download.
    models, limit = Models.choose(device=device).with_own(model), arguments.count("limit", limit, 1)
    sets = _datasets(data, split)
    if predictions is not None and len(sets) > 1:
        raise InputError("Predictions belong to one dataset, and these are several.")

    runs: list[Run] = []
    for dataset, own_preset in sets:
        done = Evaluator(dataset.first(limit), models).run_all(
            settings_of(names, own_preset if preset is None else preset, values),
            protocol,
            others=[] if predictions is None else _others(predictions, dataset, protocol, limit),
            semantic=semantic,
        )
        runs += done.runs
        for message in dict.fromkeys([*map(str, done.failures), *_remarks(done.runs)]):
            warnings.warn(message, stacklevel=2)
    return Report(runs, models.device)


def _remarks(runs: list[Run]) -> Iterable[str]:
    for run in runs:
        yield from run.warnings
        if failed := run.failures:
            name, failure = failed[0]
            yield (
                f"{run.ranker} scores zero on {len(failed):,} of {run.data.size:,} documents. "
                f"{name}: {failure}"
            )


def _datasets(data: Any, split: str | None) -> list[tuple[Dataset, str | None]]:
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


def _others(given: Any, dataset: Dataset, protocol: str, limit: int | None) -> list[Run]:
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
