"""Flags and progress output that the commands share."""

import argparse
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

from ukx_core.encoding.models import Models
from ukx_core.errors import InputError
from ukx_core.files.options import ReadOptions
from ukx_core.profile import Profile
from ukx_core.system import progress

if TYPE_CHECKING:
    from ukx_core.corpus.local import Corpus, CorpusMaker
    from ukx_core.document import Document
    from ukx_core.engine.settings import Settings
    from ukx_core.evaluation.datasets import Dataset

COLUMN_FLAGS = {
    "id": "--id-column",
    "title": "--title-column",
    "text": "--text-column",
    "keyphrases": "--keyphrase-column",
}
_LOG_EVERY_SECONDS = 10


def add_model_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", help="a hub name or a folder, in place of the ranker's own")
    parser.add_argument("--device", help="auto (default), cpu, cuda, cuda:N or mps")


def add_setting_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--preset", help="inspec, duc2001, semeval2017, semeval2010 or nguyen2007")
    parser.add_argument(
        "--set", action="append", default=[], type=_assignment, metavar="NAME=VALUE",
        help="set a parameter of the ranker; may be repeated",
    )  # fmt: skip
    parser.add_argument("--profile", metavar="FILE", help="what ukx teach has learned, for fusion")
    add_language_flag(parser)
    add_model_flags(parser)
    add_plugin_flag(parser)


def add_plugin_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--plugin", action="append", default=[], metavar="FILE.py",
        help="run this file, and add the rankers that it defines; may be repeated",
    )  # fmt: skip


@contextmanager
def plugins(options: argparse.Namespace) -> Iterator[None]:
    """Around the choice of rankers. An error in that names the broken plug-ins by itself."""
    from ukx_core.rankers import registry

    for file in options.plugin:
        registry.plugins.load_file(file)
    yield
    for problem in registry.problems():
        say(problem)


def add_language_flag(parser: argparse.ArgumentParser) -> None:
    about = "a code such as fr, or a spaCy pipeline (default: detected for each text)"
    parser.add_argument("--language", default="", help=about)


def assignments(options: argparse.Namespace) -> list[tuple[str, Any]]:
    """The parameters that the flags set."""
    profile = options.profile and Profile.load(options.profile)
    named = {"language": options.language, "profile": profile}
    return [*options.set, *((name, value) for name, value in named.items() if value)]


def check_output(paths: list[str], output: Path | None) -> None:
    for path in paths:
        if output and output.resolve().is_relative_to(Path(path).resolve()):
            raise InputError(f"{output} would be among the documents. Write somewhere else.")


def add_file_flags(parser: argparse.ArgumentParser) -> None:
    for role, flag in COLUMN_FLAGS.items():
        parser.add_argument(flag, dest=f"{role}_column", metavar="NAME", help=f"holds the {role}")
    parser.add_argument(
        "--header-row", type=positive, metavar="N", help="default: the first full row"
    )
    parser.add_argument("--no-references", action="store_true", help="leave out reference lists")


def add_cluster_flags(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--workers", type=positive, metavar="N", help="run in N local processes")
    where.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


@contextmanager
def corpus_maker(options: argparse.Namespace, *, keep: bool = False) -> Iterator["CorpusMaker"]:
    """Makes corpora that are ranked in this process, or on the cluster that the flags name."""
    from ukx_core.corpus import cluster
    from ukx_core.corpus.local import Corpus

    if options.scheduler or options.workers:
        with cluster.connect(options.scheduler, options.workers) as client:
            yield partial(cluster.ClusterCorpus, client=client)
    else:
        yield partial(Corpus, keep=keep)


def read_options(options: argparse.Namespace, needs: tuple[str, ...]) -> ReadOptions:
    named = {role: getattr(options, f"{role}_column") for role in COLUMN_FLAGS}
    columns = {role: name for role, name in named.items() if name}
    return ReadOptions(columns, needs, not options.no_references, options.header_row)


def models_from(options: argparse.Namespace) -> Models:
    return Models.choose(device=options.device).with_own(options.model)


def positive(spelled: str) -> int:
    if not spelled.isdecimal() or int(spelled) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {spelled!r}")
    return int(spelled)


def _assignment(spelled: str) -> tuple[str, str]:
    name, equals, value = spelled.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, not {spelled!r}")
    return name.strip(), value


def say(message: str) -> None:
    tqdm.write(message, file=sys.stderr)


def say_how_read(documents: "Iterable[Document]") -> None:
    for document in documents:
        if document.table:
            say(str(document.table))


def introduce(dataset: "Dataset") -> None:
    if benchmark := dataset.benchmark:
        say(f"{benchmark.title}: {benchmark.credit}")
    say_how_read(dataset.documents)
    for notice in filter(None, (document.notice for document in dataset.documents)):
        say(notice)


def announce(settings: "Settings", corpus: "Corpus") -> None:
    for facts in corpus.models_for(settings).values():
        say(facts.description)
    if settings.profile:
        say(f"Taught, not unsupervised: {settings.describe()}")
    if settings.preset_used.note:
        say(f"Preset {settings.preset} of {settings.ranker}: {settings.preset_used.note}")


@contextmanager
def progress_bars() -> Iterator[None]:
    """On standard error: a bar in a terminal, and a line now and then in a log."""
    bars: dict[str, Any] = {}

    def close() -> None:
        while bars:
            bars.popitem()[1].close()

    logged_at: dict[str, float] = {}

    def log(step: str, done: float, total: float) -> None:
        """A step that is soon over says nothing, but a download is always announced."""
        now = time.monotonic()
        if step not in logged_at and step.startswith(progress.DOWNLOADING):
            say(f"{step}…")
        share = int(100 * done / max(total, 1))
        if now - logged_at.setdefault(step, now) > _LOG_EVERY_SECONDS and share:
            logged_at[step] = now
            say(f"{step}: {share}%")

    def show(step: str, done: float, total: float) -> None:
        if step not in bars or bars[step].total != total:
            close()
            layout = "{l_bar}{bar}| {remaining} left"
            bars[step] = tqdm(desc=step, total=total, leave=False, bar_format=layout)
        bars[step].update(done - bars[step].n)

    try:
        with progress.listening(show if sys.stderr.isatty() else log):
            yield
    finally:
        close()
