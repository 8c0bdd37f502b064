"""Print the keyphrases of documents."""

import argparse
import json
import sys
from typing import Any

from ukx_core.cli import options as shared
from ukx_core.errors import InputError
from ukx_core.keyphrase import Keyphrase


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH",
        help="text, JSON Lines, JSON or CSV files, folders of .txt files, or - for standard input",
    )  # fmt: skip
    parser.add_argument("--ranker", help="fusion (default), agrank, joint or a baseline")
    shared.add_setting_flags(parser)
    parser.add_argument("--top", default=10, type=_count, metavar="N|all", help="default: 10")
    parser.add_argument("--format", default="table", choices=("table", "json", "jsonl", "csv"))


def _count(spelled: str) -> int | None:
    return None if spelled == "all" else shared.positive(spelled)


def run(options: argparse.Namespace) -> int:
    from ukx_core.corpus import Corpus
    from ukx_core.files import writing
    from ukx_core.files.reading import read_path
    from ukx_core.settings import Settings

    settings = Settings.parse(options.ranker, options.preset, dict(options.set))
    if not options.paths and sys.stdin.isatty():
        raise InputError("Name a file, or pipe a text to standard input.")
    records = [record for path in options.paths or ["-"] for record in read_path(path)]
    corpus = Corpus(records, shared.models_from(options))
    objects, failures = [], 0
    with shared.progress_bars():
        if not all(isinstance(features, str) for features in corpus.features):
            shared.announce(settings, corpus.models)
        if options.format == "csv":
            print(writing.csv_lines([writing.KEYPHRASE_COLUMNS]), end="")
        for record, result in zip(records, corpus.rank(settings), strict=True):
            keyphrases = [] if isinstance(result, str) else result.top(options.top)
            entry: dict[str, Any] = writing.keyphrase_object(record.id, keyphrases)
            if isinstance(result, str):
                entry["error"], failures = result, failures + 1
            for message in [result] if isinstance(result, str) else result.notices:
                shared.say(f"{record.id}: {message}")
            if options.format == "json":
                objects.append(entry)
            elif options.format == "jsonl":
                print(json.dumps(entry, ensure_ascii=False), flush=True)
            elif options.format == "csv":
                print(writing.csv_lines(writing.keyphrase_rows(record.id, keyphrases)), end="")
            elif keyphrases:
                print(f"{record.id}\n" * (len(records) > 1) + _table(keyphrases), end="\n\n")
    if options.format == "json":
        print(writing.to_json(objects))
    return 1 if failures else 0


def _table(keyphrases: list[Keyphrase]) -> str:
    from ukx_core.files.writing import to_plain

    return to_plain(
        [
            {"rank": rank, "keyphrase": k.text, "score": f"{k.score:.4g}", "count": len(k.spans)}
            for rank, k in enumerate(keyphrases, 1)
        ]
    )
