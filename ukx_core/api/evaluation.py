"""Score rankers, or other tools' predictions, on labelled documents."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, cast

from ukx_core.api.documents import ORIGIN
from ukx_core.api.report import Report
from ukx_core.errors import InputError, ParameterError

if TYPE_CHECKING:
    from ukx_core.evaluation.datasets import Dataset
    from ukx_core.evaluation.run import Run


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
    """`data` is a dataset's name, a path, several of those, labelled documents or a DataFrame.

    `predictions` holds a list of phrases or of (phrase, score) pairs for each document, best
    first: in the documents' order, by id, or in a file. A dict of those names several tools.
    """
    from ukx_core.api import arguments
    from ukx_core.encoding.models import Models
    from ukx_core.evaluation import datasets, scoring
    from ukx_core.evaluation import evaluate as evaluation
    from ukx_core.evaluation.evaluator import Evaluator
    from ukx_core.files.records import is_sequence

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
    evaluation.settings_of(names, preset, values)  # A slip should show before any download.
    models, limit = Models.choose(device=device).with_own(model), arguments.count("limit", limit, 1)
    sets = _datasets(data, split)
    if predictions is not None and len(sets) > 1:
        raise InputError("Predictions belong to one dataset, and these are several.")

    runs: list[Run] = []
    for dataset, benchmark in sets:
        own_preset = datasets.BENCHMARKS[benchmark].preset if benchmark else None
        done = evaluation.evaluate(
            Evaluator(dataset.first(limit), models),
            evaluation.settings_of(names, own_preset if preset is None else preset, values),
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
        if failed := run.summary["failures"]:
            yield (
                f"{run.ranker} scores zero on {len(failed):,} of {run.data.size:,} documents. "
                f"{failed[0]['id']}: {failed[0]['cause']}"
            )


def _datasets(data: Any, split: str | None) -> list[tuple[Dataset, str | None]]:
    """Each with the benchmark that its documents come from."""
    from ukx_core.api import arguments
    from ukx_core.evaluation import datasets

    given = [data] if isinstance(data, str | os.PathLike) else arguments.items(data)
    if given and all(isinstance(each, str | os.PathLike) for each in given):
        names = [os.fspath(each) for each in given]
        # Unlabelled texts are a likely slip. Path.exists would fail on one that is long.
        if any(" " in name and not os.path.exists(name) for name in names):  # noqa: PTH110
            raise InputError(
                "data must hold labelled documents, names of datasets or paths that exist."
            )
        loaded = (datasets.load(name, split) for name in names)
        return [(each, each.name if each.split else None) for each in loaded]
    if split is not None:
        raise ParameterError("split goes with the name of a dataset.")
    records = arguments.labelled(given)
    origin, *others = {getattr(each, ORIGIN, [None, None])[1] for each in given}
    if origin is None or others:
        return [(datasets.own("documents", records), None)]
    whole = datasets.load(*origin).first(len(records))
    is_its_start = whole.records == tuple(records)
    return [(whole if is_its_start else datasets.own(f"part of {origin[0]}", records), origin[0])]


def _others(given: Any, dataset: Dataset, protocol: str, limit: int | None) -> list[Run]:
    from ukx_core.api import arguments
    from ukx_core.evaluation.evaluator import score_predictions
    from ukx_core.files.options import ReadOptions
    from ukx_core.files.reading import read_path

    ids = [record.id for record in dataset.records]
    is_by_tool = isinstance(given, Mapping) and set(map(str, ids)).isdisjoint(map(str, given))
    if is_by_tool and not given:
        raise InputError("predictions is empty.")
    runs = []
    for name, own in given.items() if is_by_tool else [("predictions", given)]:
        if isinstance(own, str | os.PathLike):
            records = read_path(os.fspath(own), ReadOptions(needs=("keyphrases",)))
        else:
            try:
                records = arguments.predictions(str(name), own, ids, limit)
            except InputError as error:
                hint = f" No document has the id {name}, so it names a tool." * is_by_tool
                raise InputError(f"{error}{hint}") from None
        runs.append(score_predictions(dataset, str(name), records, protocol, limit))
    return runs
