"""Score rankers, or another tool's predictions, on labelled datasets."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ukx_core.cli import options as shared
from ukx_core.encoding.models import Models
from ukx_core.errors import InputError, ParameterError
from ukx_core.failures import FailureCode

if TYPE_CHECKING:
    from ukx_core.evaluation.evaluator import Evaluation
    from ukx_core.evaluation.run import Run

_FIXED_BY_A_RUN = (
    "split", "ranker", "preset", "set", "language", "profile", "protocol", "limit", "predictions",
)  # fmt: skip


def configure(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "data", nargs="*", default=[], metavar="NAME_OR_PATH",
        help="inspec, duc2001, semeval2017, semeval2010, semeval2010-abridged, nguyen2007, "
        "papyrus, kpcrowd, www, citeulike, wikinews-fr, papyrus-fr, news-pt, csl-zh, embedded, "
        "a JSON Lines or CSV file, or a folder of .txt and .key files",
    )  # fmt: skip
    source.add_argument("--repeat", metavar="RUN", help="run a saved run's settings again")
    parser.add_argument("--split", help="test (default) or dev")
    parser.add_argument("--ranker", action="append", default=[], help="may be repeated")
    shared.add_setting_flags(parser)
    shared.add_file_flags(parser)
    parser.add_argument("--protocol", help="standard (default), repeats, mean-pr or micro")
    parser.add_argument("--limit", type=shared.positive, metavar="N", help="the first N documents")
    parser.add_argument(
        "--predictions", action="append", default=[], metavar="FILE",
        help="score another tool's ids and keyphrases; may be repeated",
    )  # fmt: skip
    parser.add_argument("--semantic", action="store_true", help="also score by meaning")
    parser.add_argument("--save", action="store_true", help="keep the runs, for the Batch page")
    parser.add_argument(
        "--format", default="table", choices=("table", "json", "csv", "markdown", "latex"),
        help="default: table. markdown and latex give a paper's table",
    )  # fmt: skip
    shared.add_cluster_flags(parser)


def run(options: argparse.Namespace) -> int:
    from ukx_core.evaluation import storage

    with shared.progress_bars():
        done = [_repeat(options)] if options.repeat else _evaluate(options)
    runs = [run for each in done for run in each.runs]
    _print(runs, options.format)
    failures = dict.fromkeys(str(failure) for each in done for failure in each.failures)
    for failure in failures:
        shared.say(f"ukx: {failure}")
    for made in runs:
        for name, reason in made.failures:
            shared.say(f"{made.ranker}: {name} scores zero. {reason}")
        for warning in made.warnings:
            shared.say(warning)
        if options.save:
            shared.say(f"Saved {storage.save_run(made)}")
    codes = {reason.code for made in runs for _, reason in made.failures}
    return 1 if failures or FailureCode.CRASH in codes else 0


def _evaluate(options: argparse.Namespace) -> list["Evaluation"]:
    from ukx_core.evaluation import datasets, scoring
    from ukx_core.evaluation.evaluator import (
        Evaluator,
        read_predictions,
        score_predictions,
        settings_of,
    )

    protocol = scoring.check_protocol(options.protocol or "standard")
    names = options.ranker or ([] if options.predictions else [None])
    if (values := shared.assignments(options)) and not names:
        raise ParameterError("--set, --language and --profile need a --ranker.")
    if options.predictions and len(options.data) > 1:
        raise ParameterError("--predictions belong to one dataset, and these are several.")
    with shared.plugins(options):
        settings_of(names, options.preset, values)
    reading, done = shared.read_options(options, datasets.LABELLED), []
    # All at once, so that a wrong name does not show only after the first hour.
    loaded = [datasets.load(name, options.split, reading) for name in dict.fromkeys(options.data)]
    with shared.corpus_maker(options, keep=True) as maker:
        for dataset in loaded:
            shared.introduce(dataset)
            others = [
                score_predictions(
                    dataset, Path(path).name, read_predictions(path), protocol, options.limit
                )
                for path in options.predictions
            ]
            evaluator = Evaluator(dataset.first(options.limit), shared.models_from(options), maker)
            evaluation = evaluator.run_all(
                settings_of(names, options.preset or dataset.preset, values), protocol,
                others=others, semantic=options.semantic,
                on_start=partial(shared.announce, corpus=evaluator.corpus),
            )  # fmt: skip
            done.append(evaluation)
    return done


def _repeat(options: argparse.Namespace) -> "Evaluation":
    from ukx_core.evaluation import storage
    from ukx_core.evaluation.evaluator import Evaluator

    if given := [flag for flag in _FIXED_BY_A_RUN if getattr(options, flag)]:
        raise ParameterError(f"--repeat takes its settings from the run; leave out --{given[0]}.")
    with shared.plugins(options):
        saved = storage.open_run(Path(options.repeat))
        if saved.settings is None:
            raise InputError(
                f"{options.repeat} scored another tool's predictions; ukx cannot run it."
            )
        if saved.settings.problem:
            raise InputError(f"{options.repeat} cannot be run here. {saved.settings.problem}")
    models = Models.choose(**saved.models, device=options.device).with_own(options.model)
    semantic = options.semantic or bool(saved.provenance.meaning)
    with shared.corpus_maker(options, keep=True) as maker:
        evaluator = Evaluator(saved.data.open(), models, maker)
        again = evaluator.run_all([saved.settings], saved.protocol, semantic=semantic)
    if again.runs[0].signature != saved.signature:
        shared.say(f"The signature differs from the saved one, which is {saved.signature}")
    return again


def _print(runs: list["Run"], style: str) -> None:
    from ukx_core.evaluation import paper_table, score_tables
    from ukx_core.files.extraction import to_json
    from ukx_core.files.table import Table

    spell: dict[str, Callable[[], str]] = {
        "table": lambda: score_tables.plain(runs) + "\n",
        "json": lambda: to_json(score_tables.objects(runs)) + "\n",
        "csv": lambda: Table.of(score_tables.full_rows(runs)).csv(),
        "markdown": lambda: paper_table.markdown(runs),
        "latex": lambda: paper_table.latex(runs),
    }
    print(spell[style](), end="")
