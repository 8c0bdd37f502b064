"""Print the keyphrases of documents."""

import argparse
import hashlib
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from ukx_core._version import __version__
from ukx_core.cli.console import progress_bars, say, say_how_read
from ukx_core.cli.engine_setup import (
    announce,
    assignments,
    corpus_maker,
    limit_kernel_caches,
    models_from,
    plugins,
)
from ukx_core.cli.flags import EXTRACT_FORMATS, check_output, format_by_ending, read_options
from ukx_core.cli.own_table import own_table_writer
from ukx_core.corpus.extraction import extract_all
from ukx_core.corpus.local import Corpus
from ukx_core.document import Document
from ukx_core.engine.features import Features
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError
from ukx_core.files.keyphrase_export import DocumentKeyphrases, keyphrase_table, to_json
from ukx_core.files.output import open_output
from ukx_core.files.reading import stream_paths
from ukx_core.files.spool import Spool
from ukx_core.files.table import Table
from ukx_core.notices import NoticeCode


def run(options: argparse.Namespace) -> int:
    limit_kernel_caches()
    with plugins(options):
        settings = Settings.parse(options.ranker, options.preset, dict(assignments(options)))
        settings = settings.with_model(options.model)
    if not options.paths and sys.stdin.isatty():
        raise InputError("Name a file, or pipe a text to standard input.")
    check_output(options.paths, options.output)
    usual = "csv" if options.keep_columns else "table"
    options.format = options.format or format_by_ending(options.output, EXTRACT_FORMATS) or usual
    documents = Spool(stream_paths(options.paths or ["-"], read_options(options, ("text",))))
    say_how_read(documents)
    if options.keep_columns or options.format == "xlsx":
        return _write_own_table(documents, settings, options)
    if options.format == "html":
        return _write_explorer(documents, settings, options)
    return _write_as_they_come(documents, settings, options)


def _extracted(
    corpus: Corpus, settings: Settings, top: int | None, start: int = 0
) -> Iterator[DocumentKeyphrases]:
    for extracted in extract_all(corpus, settings, top, start):
        # A profile was announced once for all documents.
        notices = (notice for notice in extracted.notices if notice.code is not NoticeCode.TAUGHT)
        for remark in filter(None, (extracted.failure, *notices)):
            say(f"{extracted.id}: {remark}")
        yield extracted


def _write_as_they_come(documents: Spool, settings: Settings, options: argparse.Namespace) -> int:
    with progress_bars(), corpus_maker(options) as make_corpus:
        corpus = make_corpus(documents, models_from(options))
        announce(settings, corpus)
        models = [facts.signature for facts in corpus.models_for(settings).values()]
        job = (documents.fingerprint, settings, models, options.top, options.format, __version__)
        code = settings.spec.code()  # A plug-in may have been edited.
        is_on_screen = not options.output and sys.stdout.isatty()
        digest = hashlib.sha256(ascii(job).encode() + code).hexdigest()
        with open_output(options.output, digest) as output:
            if output.documents:
                say(f"Resuming after {output.documents:,} of {len(documents):,} documents.")
            for extracted in _extracted(corpus, settings, options.top, output.documents):
                is_first, is_one_of_many = not output.documents, len(documents) > 1
                text = _spell(extracted, options.format, is_first, is_one_of_many, is_on_screen)
                output.add(text, failed=bool(extracted.failure))
            output.finish("\n]\n" if options.format == "json" else "")
    return int(output.failures > 0)


def _write_own_table(documents: Spool, settings: Settings, options: argparse.Namespace) -> int:
    spell = own_table_writer(documents, options)
    with open_output(options.output, "table") as output:
        with progress_bars(), corpus_maker(options) as make_corpus:
            corpus = make_corpus(documents, models_from(options))
            announce(settings, corpus)
            extractions = list(_extracted(corpus, settings, options.top))
        output.finish(spell(extractions))
    return int(any(extracted.failure for extracted in extractions))


def _write_explorer(
    documents: Sequence[Document], settings: Settings, options: argparse.Namespace
) -> int:
    from ukx_core.views.offline.pages import explorer_page

    if len(documents) > 1:
        raise InputError(
            f"An HTML page holds one document, and these are {len(documents):,}. Name one, or "
            "choose another format."
        )
    document = documents[0]
    if document.error:
        raise InputError(document.error)
    read = [document.notice] if document.notice else []
    with progress_bars():
        features = Features(document.text, models_from(options))
        result = features.rank(settings)
        for notice in (*read, *result.notices):
            say(f"{document.id}: {notice}")
        title = Path(str(document.id)).name if options.paths not in ([], ["-"]) else ""
        top = options.top or len(result.candidates)
        page = explorer_page(features, result, top, title=title, notices=read)
    with open_output(options.output, "html") as output:
        output.finish(page)
    return 0


def _spell(
    extracted: DocumentKeyphrases,
    style: str,
    is_first: bool,
    is_one_of_many: bool,
    is_on_screen: bool,
) -> str:
    if style == "jsonl":
        return json.dumps(extracted.to_object()) + "\n"
    if style == "json":
        spelled = to_json(extracted.to_object()).replace("\n", "\n  ")
        return ("[\n  " if is_first else ",\n  ") + spelled
    if style == "csv":
        return keyphrase_table([extracted]).csv(header=is_first)
    lines = [_ranked_list(extracted).plain()] if extracted.keyphrases else []
    if not is_on_screen:  # A terminal has just shown these.
        lines += [f"Note: {message}" for message in extracted.messages]
    heading = f"{extracted.id}\n" if is_one_of_many else ""
    return heading + "\n".join(lines) + "\n\n" if lines else ""


def _ranked_list(extracted: DocumentKeyphrases) -> Table:
    rows = [
        (
            rank,
            k.text,
            k.score,
            len(k.spans),
            ", ".join(k.variants) if k.spans else "not in the text",
        )
        for rank, k in enumerate(extracted.keyphrases, 1)
    ]
    table = Table(("rank", "keyphrase", "score", "count", "also"), rows, ".4g")
    return table if any(k.variants for k in extracted.keyphrases) else table.without("also")
