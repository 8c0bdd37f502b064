"""Print the keyphrases of documents."""

import argparse
import json
import sys

from ukx_core.cli import options as shared
from ukx_core.errors import InputError
from ukx_core.keyphrase import Keyphrase


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH",
        help="text, Markdown, HTML, PDF, DOCX, CSV, TSV, XLSX, JSON or JSON Lines files, "
        "folders, ZIP archives, or - for standard input",
    )  # fmt: skip
    parser.add_argument("--ranker", help="fusion (default), agrank, joint or a baseline")
    shared.add_setting_flags(parser)
    shared.add_file_flags(parser)
    parser.add_argument("--top", default=10, type=_count, metavar="N|all", help="default: 10")
    parser.add_argument("--format", default="table", choices=("table", "json", "jsonl", "csv"))


def _count(spelled: str) -> int | None:
    return None if spelled == "all" else shared.positive(spelled)


def run(options: argparse.Namespace) -> int:
    from ukx_core.corpus import Corpus
    from ukx_core.extraction import extract_all
    from ukx_core.files import writing
    from ukx_core.files.reading import read_paths
    from ukx_core.settings import Settings

    settings = Settings.parse(options.ranker, options.preset, dict(options.set))
    if not options.paths and sys.stdin.isatty():
        raise InputError("Name a file, or pipe a text to standard input.")
    records = read_paths(options.paths or ["-"], shared.read_options(options, ("text",)))
    corpus, objects, failed = Corpus(records, shared.models_from(options)), [], False
    with shared.progress_bars():
        if next(corpus.documents(), None):  # Otherwise no model is worth loading.
            shared.announce(settings, corpus.models)
        if options.format == "csv":
            print(writing.csv_lines([writing.KEYPHRASE_COLUMNS]), end="")
        for document in extract_all(corpus, settings, options.top):
            failed |= bool(document.error)
            for message in filter(None, (document.error, *document.notices)):
                shared.say(f"{document.id}: {message}")
            if options.format == "json":
                objects.append(document.to_object())
            elif options.format == "jsonl":
                print(json.dumps(document.to_object()), flush=True)
            elif options.format == "csv":
                print(writing.csv_lines(writing.keyphrase_rows(document)), end="", flush=True)
            elif document.keyphrases:
                heading = f"{document.id}\n" * (len(records) > 1)
                print(heading + _table(document.keyphrases), end="\n\n", flush=True)
    if options.format == "json":
        print(writing.to_json(objects))
    return int(failed)


def _table(keyphrases: list[Keyphrase]) -> str:
    from ukx_core.files.writing import to_plain

    return to_plain(
        [
            {"rank": rank, "keyphrase": k.text, "score": f"{k.score:.4g}", "count": len(k.spans)}
            for rank, k in enumerate(keyphrases, 1)
        ]
    )
