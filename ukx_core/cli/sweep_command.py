"""Score one ranker at many values of one parameter or two."""

import argparse
from collections.abc import Callable
from dataclasses import replace

from ukx_core.cli.console import introduce, progress_bars, say
from ukx_core.cli.engine_setup import announce, assignments, corpus_maker, models_from, plugins
from ukx_core.cli.flags import read_options
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError, ParameterError
from ukx_core.evaluation import datasets, scoring, studies
from ukx_core.evaluation.evaluator import Evaluator
from ukx_core.failures import FailureCode
from ukx_core.files.keyphrase_export import to_json
from ukx_core.files.table import Table
from ukx_core.views.evaluation_figures import sweep_figure


def run(options: argparse.Namespace) -> int:
    protocol = scoring.check_protocol(options.protocol or "standard")
    with plugins(options):
        settings = Settings.parse(options.ranker, options.preset, dict(assignments(options)))
    grid = studies.grid_of(settings, _wanted(options.vary))
    if options.figure and options.figure.suffix.lower() not in (".svg", ".png"):
        raise InputError(f"{options.figure} must end in .svg or .png.")
    with progress_bars():
        dataset = datasets.load(
            options.data, options.split, read_options(options, datasets.LABELLED)
        )
        introduce(dataset)
        settings = replace(settings, preset=options.preset or dataset.preset)
        with corpus_maker(options) as maker:
            evaluator = Evaluator(dataset.first(options.limit), models_from(options), maker)
            announce(settings, evaluator.corpus)
            swept = studies.sweep(evaluator, settings, protocol, grid)
    spell: dict[str, Callable[[], str]] = {
        "table": lambda: Table.of(swept.rows).plain() + "\n",
        "json": lambda: to_json(swept.rows) + "\n",
        "csv": Table.of(swept.rows).csv,
        "latex": Table.of(swept.rows).latex,
    }
    print(spell[options.format](), end="")
    for remark in evaluator.remarks(settings.ranker):
        say(remark)
    if options.figure:
        say(f"Saved {sweep_figure(swept).save(options.figure)}")
    return 1 if any(each.code is FailureCode.CRASH for each in evaluator.uncounted.values()) else 0


def _wanted(flags: list[str]) -> dict[str, list[str] | None]:
    wanted: dict[str, list[str] | None] = {}
    for flag in flags:
        name, equals, values = (part.strip() for part in flag.partition("="))
        if name in wanted:
            raise ParameterError(f"{name} is given twice.")
        wanted[name] = values.split(",") if equals else None
    return wanted
