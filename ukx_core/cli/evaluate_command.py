"""Score rankers, or another tool's predictions, on labelled datasets."""

import argparse
from collections.abc import Callable
from pathlib import Path

from ukx_core.api.scoring_runs import run_all
from ukx_core.api.systems import systems_of
from ukx_core.cli.console import progress_bars, say
from ukx_core.cli.engine_setup import (
    assignments,
    corpus_maker,
    evaluation_setup,
    plugins,
)
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError, ParameterError
from ukx_core.evaluation import paper_table, score_tables, storage
from ukx_core.evaluation.evaluator import (
    Evaluation,
    Evaluator,
)
from ukx_core.evaluation.run import Run
from ukx_core.failures import RANKERS_FAULTS
from ukx_core.files.keyphrase_export import to_json
from ukx_core.files.table import Table

_FIXED_BY_A_RUN = (
    "split", "ranker", "preset", "set", "language", "profile", "protocol", "limit", "predictions",
)  # fmt: skip


def run(options: argparse.Namespace) -> int:
    if (options.against or options.intervals) and options.format not in ("markdown", "latex"):
        raise ParameterError("--against and --intervals need --format markdown or latex.")
    with progress_bars():
        done = _repeat(options) if options.repeat else _evaluate(options)
    runs = done.runs
    _print(runs, options)
    failures = dict.fromkeys(map(str, done.failures))
    for failure in failures:
        say(f"ukx: {failure}")
    for made in runs:
        for name, reason in made.failures:
            say(f"{made.ranker}: {name} scores zero. {reason}")
    for warning in dict.fromkeys(warning for made in runs for warning in made.warnings):
        say(warning)
    for made in runs if options.save else ():
        say(f"Saved {storage.save_run(made)}")
    codes = {reason.code for made in runs for _, reason in made.failures}
    return 1 if failures or codes.intersection(RANKERS_FAULTS) else 0


def _evaluate(options: argparse.Namespace) -> Evaluation:
    names = options.ranker or ([] if options.predictions else [None])
    if (values := assignments(options)) and not names:
        raise ParameterError("--set, --language and --profile need a --ranker.")
    with plugins(options):
        Settings.parse(None, options.preset)
        systems = systems_of(names, dict(values), options.model)
    tools = [(Path(path).name, path) for path in options.predictions]
    with evaluation_setup(options, keep=True) as setup:
        sets, column = setup.datasets_of(options.data), options.predictions_column
        return run_all(setup, sets, systems, tools, column, options.preset, options.semantic)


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
        again = evaluator.run_all(
            [saved.settings.with_model(options.model)], saved.protocol, semantic=semantic
        )
    if again.runs[0].signature != saved.signature:
        say(f"The signature differs from the saved one, which is {saved.signature}")
    return again


def _print(runs: list[Run], options: argparse.Namespace) -> None:
    spell: dict[str, Callable[[], str]] = {
        "table": lambda: score_tables.plain(runs) + "\n",
        "json": lambda: to_json(score_tables.objects(runs)) + "\n",
        "csv": lambda: Table.of(score_tables.full_rows(runs)).csv(),
        "markdown": lambda: paper_table.markdown(runs, options.against, options.intervals),
        "latex": lambda: paper_table.latex(runs, options.against, options.intervals),
    }
    print(spell[options.format](), end="")
