"""The flags of every command. This module loads no engine, so that `ukx --help` is instant."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any

from ukx_core._version import __version__
from ukx_core.errors import InputError
from ukx_core.files.read_options import ROLE_ARGUMENTS, ReadOptions

EXTRACT_FORMATS = ("table", "json", "jsonl", "csv", "html", "xlsx")
OVERVIEW_FORMATS = ("table", "json", "html", "csv", "xlsx")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="ukx", description="Unsupervised keyphrase extraction.")
    parser.add_argument("--version", action="version", version=f"ukx {__version__}")
    commands = parser.add_subparsers(
        title="commands", dest="command", required=True, metavar="COMMAND"
    )
    for name, add_flags, about in (
        ("app", _app, "Open the workbench in a browser."),
        ("extract", _extract, "Print the keyphrases of documents."),
        ("overview", _overview, "Say what a collection is about: its themes, groups and trends."),
        ("evaluate", _evaluate, "Score rankers, or other tools' predictions, on labelled data."),
        ("sweep", _sweep, "Score a ranker at many values of one parameter or two."),
        ("reproduce", _reproduce, "Rebuild a paper's tables and figures, beside the published."),
        ("export", _export, "Write a dataset's ids and texts, for another tool to read."),
        ("site", _site, "Write a static site that teaches both papers, on your texts or ours."),
        ("teach", _teach, "Fit fusion to labelled documents, and save a profile."),
        ("cache", _cache, "Show what ukx has stored, or clear its cache."),
    ):
        # No abbreviations: a later flag must not change what an earlier command line means.
        add_flags(commands.add_parser(name, help=about, description=about, allow_abbrev=False))
    return parser


def column_flag(role: str) -> str:
    return "--" + ROLE_ARGUMENTS.get(role, f"{role}_column").replace("_", "-")


def read_options(options: argparse.Namespace, needs: tuple[str, ...]) -> ReadOptions:
    by_file = {file: ReadOptions.of(own) for file, own in options.by_file.items()}
    # One column of dates for all files need not be a table's: it may be a bibliography's year.
    shared = ReadOptions.of(vars(options) | ({} if by_file else {"date_column": None}))
    return replace(shared, needs=needs, references=not options.no_references, by_file=by_file)


def format_by_ending(output: Path | None, formats: tuple[str, ...]) -> str | None:
    ending = output.suffix.lower()[1:] if output else ""
    ending = {"ndjson": "jsonl", "htm": "html"}.get(ending, ending)
    return ending if ending in formats else None


def check_output(paths: list[str], output: Path | None) -> None:
    for path in paths:
        if output and output.resolve().is_relative_to(Path(path).resolve()):
            raise InputError(f"{output} would be among the documents. Write somewhere else.")


def _app(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=_positive, help="default: the first free from 8501")
    parser.add_argument("--host", default="127.0.0.1", help="default: this computer only")
    _add_model_flags(parser)
    _add_plugin_flag(parser)


def _extract(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH",
        help="documents, tables, JSON, bibliographies, subtitles, e-mails, "
        "folders, ZIP archives, or - for standard input",
    )  # fmt: skip
    parser.add_argument("--ranker", help="fusion (default), agrank, joint, a baseline or a plug-in")
    _add_setting_flags(parser)
    _add_file_flags(parser)
    parser.add_argument("--top", default=10, type=_count, metavar="N|all", help="default: 10")
    parser.add_argument(
        "--format", choices=EXTRACT_FORMATS,
        help="default: by the output's ending, else table. html is one document's page with "
        "working sliders; xlsx keeps columns",
    )  # fmt: skip
    parser.add_argument(
        "--keep-columns", action="store_true",
        help="write one row a document, as CSV or XLSX, with its own fields and its keyphrases",
    )  # fmt: skip
    parser.add_argument(
        "--output", type=Path, metavar="FILE",
        help="write here; after an interruption the same command goes on where it stopped",
    )  # fmt: skip
    _add_cluster_flags(parser)


def _overview(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="as for ukx extract")
    parser.add_argument(
        "--by", metavar="COLUMN", help="compare the groups of this column, or of folder or file"
    )
    parser.add_argument(
        "--themes", type=_positive, metavar="N", help="default: up to 12, by the collection's size"
    )
    parser.add_argument(
        "--between", nargs=2, metavar="VALUE", help="compare only these two groups, with each other"
    )
    parser.add_argument(
        "--format", choices=OVERVIEW_FORMATS,
        help="default: by the output's ending, else table. csv and xlsx are your own table, with "
        "a theme column",
    )  # fmt: skip
    parser.add_argument("--output", type=Path, metavar="FILE", help="default: print")
    parser.add_argument("--ranker", help="it finds the phrases; default: fusion")
    _add_setting_flags(parser)
    _add_file_flags(parser, with_dates=True)


def _evaluate(parser: argparse.ArgumentParser) -> None:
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
    _add_setting_flags(parser)
    _add_file_flags(parser)
    _add_scoring_flags(parser)
    parser.add_argument(
        "--predictions", action="append", default=[], metavar="FILE",
        help="score another tool's ids and keyphrases; may be repeated",
    )  # fmt: skip
    parser.add_argument(
        "--predictions-column", metavar="NAME", help="holds those phrases, if that is not plain"
    )
    parser.add_argument("--semantic", action="store_true", help="also score by meaning")
    parser.add_argument("--against", metavar="SYSTEM", help="mark significant gains over it")
    parser.add_argument("--intervals", action="store_true", help="add them to a paper's table")
    parser.add_argument("--save", action="store_true", help="keep the runs, for the Batch page")
    parser.add_argument(
        "--format", default="table", choices=("table", "json", "csv", "markdown", "latex"),
        help="default: table. markdown and latex give a paper's table",
    )  # fmt: skip
    _add_cluster_flags(parser)


def _sweep(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="NAME_OR_PATH", help="as for ukx evaluate")
    parser.add_argument("--ranker", help="default: fusion")
    parser.add_argument(
        "--vary", action="append", required=True, metavar="NAME[=VALUE,VALUE...]",
        help="a parameter to sweep, by default over its usual values; give one or two",
    )  # fmt: skip
    parser.add_argument("--split", help="test (default) or dev")
    _add_setting_flags(parser)
    _add_file_flags(parser)
    _add_scoring_flags(parser)
    parser.add_argument(
        "--format",
        default="table",
        choices=("table", "json", "csv", "latex"),
        help="default: table",
    )
    parser.add_argument(
        "--figure", type=Path, metavar="FILE", help="also save the plot, as .svg, .png or .pdf"
    )
    _add_cluster_flags(parser)


def _reproduce(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paper", choices=("joint", "agrank"))
    parser.add_argument(
        "--output", type=Path, metavar="FOLDER", required=True,
        help="write the report here; after an interruption the same command goes on",
    )  # fmt: skip
    parser.add_argument(
        "--limit", type=_positive, metavar="N", help="the first N documents of each dataset"
    )
    parser.add_argument("--slow", action="store_true", help="also run the slow baselines")
    _add_model_flags(parser)
    _add_cluster_flags(parser)


def _export(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="NAME_OR_PATH", help="as for ukx evaluate")
    parser.add_argument("--split", help="test (default) or dev")
    parser.add_argument("--limit", type=_positive, metavar="N", help="the first N documents")
    parser.add_argument("--gold", action="store_true", help="add the labels")
    parser.add_argument("--output", type=Path, metavar="FILE", help="JSON Lines; default: print")
    _add_file_flags(parser)


def _site(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="as for ukx extract; default: the samples"
    )
    parser.add_argument("--output", type=Path, metavar="FOLDER", required=True, help="write here")
    parser.add_argument("--limit", type=_positive, metavar="N", help="the first N documents")
    _add_language_flag(parser)
    _add_model_flags(parser)
    _add_file_flags(parser)


def _teach(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "data", metavar="LABELLED", help="a labelled file or folder, or a dataset's name"
    )
    parser.add_argument("--output", type=Path, metavar="FILE", required=True, help="the profile")
    parser.add_argument("--split", help="of a dataset: test (default) or dev")
    parser.add_argument("--limit", type=_positive, metavar="N", help="the first N documents")
    _add_language_flag(parser)
    _add_model_flags(parser)
    _add_file_flags(parser)


def _cache(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", default="show", choices=("show", "clear"))
    parser.add_argument(
        "--all", action="store_true", help="also clear the tagger and the datasets that ukx fetched"
    )


def _add_model_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", help="a hub name or a folder, in place of the ranker's own")
    parser.add_argument("--device", help="auto (default), cpu, cuda, cuda:N or mps")


def _add_setting_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--preset", help="a dataset of the papers, such as inspec, or modern")
    parser.add_argument(
        "--set", action="append", default=[], type=_assignment, metavar="NAME=VALUE",
        help="set a parameter of the ranker; may be repeated",
    )  # fmt: skip
    parser.add_argument("--profile", metavar="FILE", help="what ukx teach has learned, for fusion")
    _add_language_flag(parser)
    _add_model_flags(parser)
    _add_plugin_flag(parser)


def _add_scoring_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--protocol", help="standard (default), repeats, mean-pr, micro, present or absent"
    )
    parser.add_argument("--limit", type=_positive, metavar="N", help="the first N documents")


def _add_plugin_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--plugin", action="append", default=[], metavar="FILE.py",
        help="run this file, and add the rankers that it defines; may be repeated",
    )  # fmt: skip


def _add_language_flag(parser: argparse.ArgumentParser) -> None:
    about = "a code such as fr, or a spaCy pipeline (default: detected for each text)"
    parser.add_argument("--language", default="", help=about)


class _TableChoice(argparse.Action):
    """It holds for the file of the last --for, or for all files if none came before it."""

    def __call__(self, parser: Any, options: Any, value: Any, flag: str | None = None) -> None:
        if options.file is None:
            setattr(options, self.dest, value)
        else:
            options.by_file.setdefault(options.file, {})[self.dest] = value


def _add_file_flags(parser: argparse.ArgumentParser, *, with_dates: bool = False) -> None:
    parser.set_defaults(by_file={})
    for role in (each for each in ROLE_ARGUMENTS if with_dates or each != "date"):
        about = f"holds the {role}, or none"
        parser.add_argument(column_flag(role), action=_TableChoice, metavar="NAME", help=about)
    parser.add_argument(
        "--header-row", action=_TableChoice, type=_positive, metavar="N",
        help="default: the first full row",
    )  # fmt: skip
    parser.add_argument("--sheet", action=_TableChoice, metavar="NAME", help="of a workbook")
    parser.add_argument(
        "--for", dest="file", metavar="FILE",
        help="the columns, header row and sheet that follow are this file's; may be repeated",
    )  # fmt: skip
    parser.add_argument("--no-references", action="store_true", help="leave out reference lists")


def _add_cluster_flags(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--workers", type=_positive, metavar="N", help="run in N local processes")
    where.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


def _positive(spelled: str) -> int:
    if not spelled.isdecimal() or int(spelled) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {spelled!r}")
    return int(spelled)


def _assignment(spelled: str) -> tuple[str, str]:
    name, equals, value = spelled.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, not {spelled!r}")
    return name.strip(), value


def _count(spelled: str) -> int | None:
    return None if spelled == "all" else _positive(spelled)
