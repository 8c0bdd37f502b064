"""Score one ranker at many values of one parameter or two."""

import argparse
from collections.abc import Callable

from ukx_core.api.studies import study
from ukx_core.cli.console import progress_bars, say
from ukx_core.cli.engine_setup import (
    assignments,
    evaluation_setup,
    plugins,
)
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError, ParameterError
from ukx_core.evaluation import studies
from ukx_core.failures import FailureCode
from ukx_core.files.keyphrase_export import to_json
from ukx_core.views.evaluation_figures import sweep_figure
from ukx_core.views.exhibits import PICTURE_ENDINGS


def run(options: argparse.Namespace) -> int:
    with plugins(options):
        settings = Settings.parse(options.ranker, options.preset, dict(assignments(options)))
    settings, wanted = settings.with_model(options.model), _wanted(options.vary)
    grid = studies.grid_of(settings, wanted)
    if options.figure and options.figure.suffix.lower() not in PICTURE_ENDINGS:
        raise InputError(f"{options.figure} must end in {' or '.join(PICTURE_ENDINGS)}.")
    with (
        progress_bars(),
        evaluation_setup(options) as setup,
        study(setup, options.data, settings, say) as (evaluator, settings),
    ):
        left = [settings.parameter(name).name for name, given in wanted.items() if given is None]
        grid |= studies.usual_values(evaluator, settings, left)
        figure = sweep_figure(studies.sweep(evaluator, settings, setup.protocol, grid))
    table = figure.rows().table()
    formats: dict[str, Callable[[], str]] = {
        "table": lambda: table.plain() + "\n",
        "json": lambda: to_json([{**row, **table.about} for row in figure.rows()]) + "\n",
        "csv": table.csv,
        "latex": table.latex,
    }
    print(formats[options.format](), end="")
    if options.figure:
        say(f"Saved {figure.save(options.figure)}")
    return 1 if any(each.code is FailureCode.CRASH for each in evaluator.uncounted.values()) else 0


def _wanted(flags: list[str]) -> dict[str, list[str] | None]:
    wanted: dict[str, list[str] | None] = {}
    for flag in flags:
        name, equals, values = (part.strip() for part in flag.partition("="))
        if name in wanted:
            raise ParameterError(f"{name} is given twice.")
        wanted[name] = values.split(",") if equals else None
    return wanted
