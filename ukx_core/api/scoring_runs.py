"""Score rankers, saved runs and other tools' predictions on labelled data."""

import os
import warnings
from collections.abc import Sequence
from typing import Any

from ukx_core.api import arguments
from ukx_core.api.labelled_data import Setup, tools_in
from ukx_core.api.report import Report
from ukx_core.api.systems import System, check_saved, systems_of
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError, ParameterError
from ukx_core.evaluation.datasets import Dataset
from ukx_core.evaluation.evaluator import Evaluation, zero_scores
from ukx_core.evaluation.run import Run
from ukx_core.text.labels import is_sequence


def evaluate(
    data: Any,
    rankers: Any = None,
    *,
    predictions: Any = None,
    predictions_column: str | None = None,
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
    `predictions_column` says where a table holds them, if that is not plain.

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
    setup = Setup(split, limit, protocol, Models.choose(device=device).with_own(model))
    Settings.parse(None, preset)
    systems = systems_of(given, arguments.values(params), model)
    with arguments.naming_the_argument():
        sets = setup.datasets_of(data)
        tools = tools_in(predictions, sets[0][0])
        done = run_all(setup, sets, systems, tools, predictions_column, preset, semantic)
    failed = (
        zero_scores(run.ranker, run.failures, len(run.scored)) for run in done.runs if run.failures
    )
    remarks = (warning for run in done.runs for warning in run.warnings)
    for message in dict.fromkeys([*map(str, done.failures), *remarks, *failed]):
        warnings.warn(message, stacklevel=2)
    return Report(done.runs, setup.models.device)


def run_all(
    setup: Setup,
    sets: Sequence[tuple[Dataset, str | None]],
    systems: Sequence[System | Run],
    tools: Sequence[tuple[str, Any]],
    predictions_column: str | None,
    preset: str | None,
    semantic: bool,
) -> Evaluation:
    """Score every system on every dataset, for `evaluate` and for the command."""
    if tools and len(sets) > 1:
        raise InputError("Predictions belong to one dataset, and these are several.")
    for saved in (each for each in systems if isinstance(each, Run)):
        for dataset, _ in sets:
            check_saved(saved, dataset.first(setup.limit))
    whole = Evaluation([], [])
    for dataset, own_preset in sets:
        evaluator = setup.evaluator(dataset)
        listed = [
            each.on(preset or own_preset) if isinstance(each, System) else each for each in systems
        ]
        listed += [setup.tool_run(dataset, *tool, predictions_column) for tool in tools]
        done = evaluator.run_all(
            listed,
            setup.protocol,
            names=[each.name for each in systems],
            semantic=semantic,
            on_start=setup.on_start,
        )
        whole.runs.extend(done.runs)
        whole.failures.extend(done.failures)
    return whole
