"""Print the keyphrases of documents."""

import argparse
import hashlib
import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from ukx_core._version import __version__
from ukx_core.cli import options as shared
from ukx_core.errors import InputError
from ukx_core.files.output import open_output

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ukx_core.corpus.local import Corpus
    from ukx_core.engine.settings import Settings
    from ukx_core.files.records import DocumentKeyphrases, Record
    from ukx_core.files.spool import Spool


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH",
        help="documents, tables, JSON, bibliographies, subtitles, e-mails, "
        "folders, ZIP archives, or - for standard input",
    )  # fmt: skip
    parser.add_argument("--ranker", help="fusion (default), agrank, joint, a baseline or a plug-in")
    shared.add_setting_flags(parser)
    shared.add_file_flags(parser)
    parser.add_argument("--top", default=10, type=_count, metavar="N|all", help="default: 10")
    parser.add_argument(
        "--format", choices=("table", "json", "jsonl", "csv", "html", "xlsx"),
        help="default: table. html is one document's page with working sliders; xlsx keeps columns",
    )  # fmt: skip
    parser.add_argument(
        "--keep-columns", action="store_true",
        help="write one row a document, as CSV or XLSX, with its own fields and its keyphrases",
    )  # fmt: skip
    parser.add_argument(
        "--output", type=Path, metavar="FILE",
        help="write here; after an interruption the same command goes on where it stopped",
    )  # fmt: skip
    shared.add_cluster_flags(parser)


def _count(spelled: str) -> int | None:
    return None if spelled == "all" else shared.positive(spelled)


def run(options: argparse.Namespace) -> int:
    # torch keeps a kernel for each shape that it meets, so memory would grow with the job.
    for kernel_cache in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(kernel_cache, "128")

    from ukx_core.engine.settings import Settings
    from ukx_core.files.reading import stream_paths
    from ukx_core.files.spool import Spool

    with shared.plugins(options):
        settings = Settings.parse(options.ranker, options.preset, dict(shared.assignments(options)))
    if not options.paths and sys.stdin.isatty():
        raise InputError("Name a file, or pipe a text to standard input.")
    shared.check_output(options.paths, options.output)
    is_workbook = options.output and options.output.suffix.lower() == ".xlsx"
    options.format = options.format or (
        "xlsx" if is_workbook else "csv" if options.keep_columns else "table"
    )
    records = Spool(stream_paths(options.paths or ["-"], shared.read_options(options, ("text",))))
    shared.say_how_read(records)
    if options.keep_columns or options.format == "xlsx":
        return _write_own_table(records, settings, options)
    if options.format == "html":
        return _write_explorer(records, settings, options)
    return _write_as_they_come(records, settings, options)


def _extracted(
    corpus: "Corpus", settings: "Settings", top: int | None, start: int = 0
) -> "Iterator[DocumentKeyphrases]":
    from ukx_core.corpus.extraction import extract_all

    for document in extract_all(corpus, settings, top, start):
        for message in filter(None, (document.error, *document.notices)):
            if not message.startswith("Taught"):  # It was announced once for all.
                shared.say(f"{document.id}: {message}")
        yield document


def _write_as_they_come(records: "Spool", settings: "Settings", options: argparse.Namespace) -> int:
    with shared.progress_bars(), shared.corpus_maker(options) as make_corpus:
        corpus = make_corpus(records, shared.models_from(options))
        shared.announce(settings, corpus)
        models = [facts.signature for facts in corpus.models_for(settings).values()]
        job = (records.fingerprint, settings, models, options.top, options.format, __version__)
        code = settings.spec.code()  # A plug-in may have been edited.
        is_on_screen = not options.output and sys.stdout.isatty()
        digest = hashlib.sha256(ascii(job).encode() + code).hexdigest()
        with open_output(options.output, digest) as output:
            if output.documents:
                shared.say(f"Resuming after {output.documents:,} of {len(records):,} documents.")
            for document in _extracted(corpus, settings, options.top, output.documents):
                is_first, is_one_of_many = not output.documents, len(records) > 1
                text = _spell(document, options.format, is_first, is_one_of_many, is_on_screen)
                output.add(text, failed=bool(document.error))
            output.finish("\n]\n" if options.format == "json" else "")
    return int(output.failures > 0)


def _write_own_table(records: "Spool", settings: "Settings", options: argparse.Namespace) -> int:
    from ukx_core.files.own_table import OwnTable

    if options.format not in ("csv", "xlsx") or (options.format == "xlsx" and not options.output):
        raise InputError("The columns are kept in csv, or in xlsx with --output.")
    path = Path(options.paths[0] if options.paths else "-")
    content = path.read_bytes if len(options.paths) == 1 and path.is_file() else None
    table = OwnTable.of(path.name, records, shared.read_options(options, ("text",)), content)
    spell = table.as_xlsx if options.format == "xlsx" else table.as_csv
    with open_output(options.output, "table") as output:
        with shared.progress_bars(), shared.corpus_maker(options) as make_corpus:
            corpus = make_corpus(records, shared.models_from(options))
            shared.announce(settings, corpus)
            documents = list(_extracted(corpus, settings, options.top))
        output.finish(spell(documents))
    return int(any(document.error for document in documents))


def _write_explorer(
    records: "Sequence[Record]", settings: "Settings", options: argparse.Namespace
) -> int:
    from ukx_core.engine.features import Features
    from ukx_core.views.explorer import explorer_page

    if len(records) > 1:
        raise InputError(
            f"An HTML page holds one document, and these are {len(records):,}. Name one, or "
            "choose another format."
        )
    record = records[0]
    if record.problem:
        raise InputError(record.problem)
    read = [record.notice] if record.notice else []
    with shared.progress_bars():
        features = Features(record.text, shared.models_from(options))
        result = features.rank(settings)
        for notice in (*read, *result.notices):
            shared.say(f"{record.id}: {notice}")
        title = Path(str(record.id)).name if options.paths not in ([], ["-"]) else ""
        top = options.top or len(result.candidates)
        page = explorer_page(features, result, top, title=title, notices=read)
    with open_output(options.output, "html") as output:
        output.finish(page)
    return 0


def _spell(
    document: "DocumentKeyphrases",
    style: str,
    is_first: bool,
    is_one_of_many: bool,
    is_on_screen: bool,
) -> str:
    from ukx_core.files import writing

    if style == "jsonl":
        return json.dumps(document.to_object()) + "\n"
    if style == "json":
        spelled = writing.to_json(document.to_object()).replace("\n", "\n  ")
        return ("[\n  " if is_first else ",\n  ") + spelled
    if style == "csv":
        header = [writing.KEYPHRASE_COLUMNS] * is_first
        return writing.csv_lines([*header, *writing.keyphrase_rows(document)])
    has_variants = any(k.variants for k in document.keyphrases)
    rows = [
        {"rank": rank, "keyphrase": k.text, "score": f"{k.score:.4g}", "count": len(k.spans)}
        | ({"also": ", ".join(k.variants)} if has_variants else {})
        for rank, k in enumerate(document.keyphrases, 1)
    ]
    # In a terminal these have just been shown.
    remarks = () if is_on_screen else filter(None, (document.error, *document.notices))
    lines = [writing.to_plain(rows)] * bool(rows) + [f"Note: {remark}" for remark in remarks]
    return "\n".join([str(document.id)] * is_one_of_many + lines) + "\n\n" if lines else ""
