"""Score rankers, or another tool's predictions, on labelled datasets."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ukx_core.cli.console import introduce, progress_bars, say
from ukx_core.cli.engine_setup import announce, assignments, corpus_maker, models_from, plugins
from ukx_core.cli.flags import read_options
from ukx_core.encoding.models import Models
from ukx_core.errors import InputError, ParameterError
from ukx_core.evaluation import datasets, paper_table, score_tables, scoring, storage
from ukx_core.evaluation.evaluator import (
    Evaluation,
    Evaluator,
    read_predictions,
    score_predictions,
    settings_of,
)
from ukx_core.evaluation.run import Run
from ukx_core.failures import FailureCode
from ukx_core.files.keyphrase_export import to_json
from ukx_core.files.table import Table

_FIXED_BY_A_RUN = (
    "split", "ranker", "preset", "set", "language", "profile", "protocol", "limit", "predictions",
)  # fmt: skip


def run(options: argparse.Namespace) -> int:
    with progress_bars():
        done = [_repeat(options)] if options.repeat else _evaluate(options)
    runs = [run for each in done for run in each.runs]
    _print(runs, options.format)
    failures = dict.fromkeys(str(failure) for each in done for failure in each.failures)
    for failure in failures:
        say(f"ukx: {failure}")
    for made in runs:
        for name, reason in made.failures:
            say(f"{made.ranker}: {name} scores zero. {reason}")
        for warning in made.warnings:
            say(warning)
        if options.save:
            say(f"Saved {storage.save_run(made)}")
    codes = {reason.code for made in runs for _, reason in made.failures}
    return 1 if failures or FailureCode.CRASH in codes else 0


def _evaluate(options: argparse.Namespace) -> list[Evaluation]:
    protocol = scoring.check_protocol(options.protocol or "standard")
    names = options.ranker or ([] if options.predictions else [None])
    if (values := assignments(options)) and not names:
        raise ParameterError("--set, --language and --profile need a --ranker.")
    if options.predictions and len(options.data) > 1:
        raise ParameterError("--predictions belong to one dataset, and these are several.")
    with plugins(options):
        settings_of(names, options.preset, values)
    reading, done = read_options(options, datasets.LABELLED), []
    # All at once, so that a wrong name does not show only after the first hour.
    loaded = [datasets.load(name, options.split, reading) for name in dict.fromkeys(options.data)]
    with corpus_maker(options, keep=True) as maker:
        for dataset in loaded:
            introduce(dataset)
            others = [
                score_predictions(
                    dataset, Path(path).name, read_predictions(path), protocol, options.limit
                )
                for path in options.predictions
            ]
            evaluator = Evaluator(dataset.first(options.limit), models_from(options), maker)
            evaluation = evaluator.run_all(
                [*settings_of(names, options.preset or dataset.preset, values), *others], protocol,
                semantic=options.semantic,
                on_start=partial(announce, corpus=evaluator.corpus),
            )  # fmt: skip
            done.append(evaluation)
    return done


def _repeat(options: argparse.Namespace) -> Evaluation:
    if given := [flag for flag in _FIXED_BY_A_RUN if getattr(options, flag)]:
        raise ParameterError(f"--repeat takes its settings from the run; leave out --{given[0]}.")
    with plugins(options):
        saved = storage.open_run(Path(options.repeat))
        if saved.settings is None:
            raise InputError(
                f"{options.repeat} scored another tool's predictions; ukx cannot run it."
            )
        if saved.settings.problem:
            raise InputError(f"{options.repeat} cannot be run here. {saved.settings.problem}")
    models = Models.choose(**saved.models, device=options.device).with_own(options.model)
    semantic = options.semantic or bool(saved.provenance.meaning)
    with corpus_maker(options, keep=True) as maker:
        evaluator = Evaluator(saved.data.open(), models, maker)
        again = evaluator.run_all([saved.settings], saved.protocol, semantic=semantic)
    if again.runs[0].signature != saved.signature:
        say(f"The signature differs from the saved one, which is {saved.signature}")
    return again


def _print(runs: list[Run], style: str) -> None:
    spell: dict[str, Callable[[], str]] = {
        "table": lambda: score_tables.plain(runs) + "\n",
        "json": lambda: to_json(score_tables.objects(runs)) + "\n",
        "csv": lambda: Table.of(score_tables.full_rows(runs)).csv(),
        "markdown": lambda: paper_table.markdown(runs),
        "latex": lambda: paper_table.latex(runs),
    }
    print(spell[style](), end="")
