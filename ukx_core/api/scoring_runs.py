"""Score rankers, saved runs and other tools' predictions on labelled data."""

import os
import warnings
from collections.abc import Iterable
from typing import Any

from ukx_core.api import arguments
from ukx_core.api.labelled_data import datasets_of, tool_runs
from ukx_core.api.report import Report
from ukx_core.api.systems import System, check_saved, systems_of
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError, ParameterError
from ukx_core.evaluation import scoring
from ukx_core.evaluation.evaluator import Evaluator, zero_scores
from ukx_core.evaluation.run import Run
from ukx_core.files.labels import is_sequence


def evaluate(
    data: Any,
    rankers: Any = None,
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
    Each of `rankers` is a name, a dict with a "ranker" and its values, or a saved run's path.
    `predictions` holds a list of phrases or of (phrase, score) pairs for each document, best
    first: in the documents' order, by id, or in a file. A dict of those names several tools.

        evaluate("inspec", [{"ranker": "joint", "beta": 0.4}, "agrank"], limit=100).rows()
    """
    if rankers is None:
        rankers = params.pop("ranker", None)  # As `extract` calls it.
    given = list(rankers) if is_sequence(rankers) else [rankers]
    if rankers is None and predictions is not None:
        given = []
    if not given and predictions is None:
        raise ParameterError("Name a ranker.")
    if not isinstance(semantic, bool):
        raise ParameterError(f"semantic must be True or False, not {semantic!r}.")
    # Every slip should show before any download.
    scoring.check_protocol(protocol)
    Settings.parse(None, preset)
    systems = systems_of(given, arguments.values(params))
    models, limit = Models.choose(device=device).with_own(model), arguments.count("limit", limit, 1)
    sets = datasets_of(data, split)
    if predictions is not None and len(sets) > 1:
        raise InputError("Predictions belong to one dataset, and these are several.")
    for saved in (each for each in systems if isinstance(each, Run)):
        for dataset, _ in sets:
            check_saved(saved, dataset.first(limit), protocol)

    runs: list[Run] = []
    for dataset, own_preset in sets:
        tools = [] if predictions is None else tool_runs(predictions, dataset, protocol, limit)
        listed = [
            each.on(preset or own_preset) if isinstance(each, System) else each for each in systems
        ]
        evaluator = Evaluator(dataset.first(limit), models)
        done = evaluator.run_all(
            [*listed, *tools], protocol, names=[each.name for each in systems], semantic=semantic
        )
        runs += done.runs
        for message in dict.fromkeys([*map(str, done.failures), *_remarks(done.runs)]):
            warnings.warn(message, stacklevel=2)
    return Report(runs, models.device)


def _remarks(runs: list[Run]) -> Iterable[str]:
    for run in runs:
        yield from run.warnings
        if run.failures:
            yield zero_scores(run.ranker, run.failures, run.data.size)
