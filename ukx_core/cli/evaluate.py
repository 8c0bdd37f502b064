"""Score rankers, or another tool's predictions, on a labelled dataset."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from ukx_core.cli import options as shared
from ukx_core.encoding.models import Models
from ukx_core.errors import InputError, ParameterError
from ukx_core.files.options import ReadOptions

if TYPE_CHECKING:
    from ukx_core.corpus.local import CorpusMaker
    from ukx_core.engine.settings import Settings
    from ukx_core.evaluation.run import Run


def configure(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "data", nargs="?", metavar="NAME_OR_PATH",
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
    parser.add_argument("--save", action="store_true", help="keep the runs, for the Batch page")
    parser.add_argument("--format", default="table", choices=("table", "json", "csv"))
    shared.add_cluster_flags(parser)


def run(options: argparse.Namespace) -> int:
    from ukx_core.evaluation import storage

    with shared.progress_bars(), shared.corpus_maker(options, keep=True) as maker:
        runs = [_repeat(options, maker)] if options.repeat else _evaluate(options, maker)
    _print(runs, options.format)
    for made in runs:
        for failure in made.summary["failures"]:
            shared.say(f"{made.ranker}: {failure['id']} scores zero. {failure['cause']}")
        for warning in made.warnings:
            shared.say(warning)
        if options.save:
            shared.say(f"Saved {storage.save_run(made)}")
    return int(any(outcome.crashed for made in runs for outcome in made.outcomes))


def _evaluate(options: argparse.Namespace, maker: "CorpusMaker") -> list["Run"]:
    from ukx_core.evaluation import datasets, scoring
    from ukx_core.evaluation.evaluator import Evaluator, score_predictions
    from ukx_core.files.reading import read_path

    protocol = scoring.check_protocol(options.protocol or "standard")
    benchmark = datasets.BENCHMARKS.get(options.data)
    all_settings = _settings(options, options.preset or (benchmark.preset if benchmark else None))
    dataset = datasets.load(
        options.data, options.split, shared.read_options(options, datasets.LABELLED)
    )
    if benchmark:
        shared.say(f"{benchmark.title}: {benchmark.credit}")
    shared.say_how_read(dataset.records)
    for notice in filter(None, (record.notice for record in dataset.records)):
        shared.say(notice)
    others = [
        score_predictions(
            dataset,
            Path(path).name,
            read_path(path, ReadOptions(needs=("keyphrases",))),
            protocol,
            options.limit,
        )
        for path in options.predictions
    ]
    evaluator = Evaluator(dataset.first(options.limit), shared.models_from(options), maker)
    runs = []
    for settings in all_settings:
        shared.announce(settings, evaluator.corpus)
        runs.append(evaluator.run(settings, protocol))
    return runs + others


def _settings(options: argparse.Namespace, preset: str | None) -> list["Settings"]:
    """Each --set goes to the rankers that have that parameter; at least one must."""
    from ukx_core.engine.settings import Settings

    names = options.ranker or ([] if options.predictions else [None])
    all_settings = [Settings.parse(name, preset) for name in names]
    for name, value in shared.assignments(options):
        if not all_settings:
            raise ParameterError("--set, --language and --profile need a --ranker.")
        takers = [i for i, s in enumerate(all_settings) if name.rstrip("_") in s.parameters]
        for index in takers or [0]:
            all_settings[index] = all_settings[index].changed({name: value})
    return all_settings


def _repeat(options: argparse.Namespace, maker: "CorpusMaker") -> "Run":
    from ukx_core.evaluation import storage
    from ukx_core.evaluation.evaluator import Evaluator

    fixed = (
        "split",
        "ranker",
        "preset",
        "set",
        "language",
        "profile",
        "protocol",
        "limit",
        "predictions",
    )
    if given := [flag for flag in fixed if getattr(options, flag)]:
        raise ParameterError(f"--repeat takes its settings from the run; leave out --{given[0]}.")
    saved = storage.open_run(Path(options.repeat))
    if saved.settings is None:
        raise InputError(f"{options.repeat} scored another tool's predictions; ukx cannot run it.")
    models = Models.choose(**saved.models, device=options.device).with_own(options.model)
    again = Evaluator(saved.data.open(), models, maker).run(saved.settings, saved.protocol)
    if again.signature != saved.signature:
        shared.say(f"The signature differs from the saved one, which is {saved.signature}")
    return again


def _print(runs: list["Run"], style: str) -> None:
    from ukx_core.evaluation import report
    from ukx_core.evaluation.run import compare
    from ukx_core.files import writing

    if style == "json":
        print(writing.to_json(report.objects(runs)))
    elif style == "csv":
        print(writing.to_csv(report.full_rows(runs)), end="")
    else:
        print(f"{runs[0].data.title}, protocol {runs[0].protocol}\n")
        print(writing.to_plain(report.brief_rows(runs)), end="\n\n")
        if published := report.published_rows(runs):
            print(writing.to_plain(published), end="\n\n")
        first, *names = report.names(runs)
        for name, other in zip(names, runs[1:], strict=True):
            print(f"{name} against {first}: {compare(runs[0], other)}")
        print(*(made.signature for made in runs), sep="\n")
