"""Say what a collection is about."""

import argparse
from pathlib import Path

from ukx_core.api.collection_overview import overview_of
from ukx_core.cli.console import progress_bars, say, say_how_read
from ukx_core.cli.engine_setup import assignments, limit_kernel_caches, models_from, plugins
from ukx_core.cli.flags import OVERVIEW_FORMATS, check_output, format_by_ending, read_options
from ukx_core.cli.own_table import own_table_writer
from ukx_core.corpus.local import Corpus
from ukx_core.engine.settings import Settings
from ukx_core.files.keyphrase_export import to_json
from ukx_core.files.output import open_output
from ukx_core.files.reading import read_paths


def run(options: argparse.Namespace) -> int:
    limit_kernel_caches()
    with plugins(options):
        settings = Settings.parse(options.ranker, options.preset, dict(assignments(options)))
    check_output(options.paths, options.output)
    options.format = options.format or format_by_ending(options.output, OVERVIEW_FORMATS) or "table"
    documents = read_paths(options.paths, read_options(options, ("text",)))
    say_how_read(documents)
    for remark in filter(None, (note for each in documents for note in (each.error, each.notice))):
        say(remark)
    is_own_table = options.format in ("csv", "xlsx")
    as_own_table = own_table_writer(documents, options) if is_own_table else None
    with open_output(options.output, "overview") as output:
        with progress_bars():
            corpus = Corpus(documents, models_from(options))
            dates = None if options.by_file else options.date_column
            found = overview_of(
                corpus, settings, options.by, options.themes, dates, options.between
            )
        if options.output or options.format != "table":  # A table on the screen ends with them.
            for notice in found.notices:
                say(notice)
        if as_own_table:
            output.finish(as_own_table(found._extractions()))
        elif options.format == "html":
            title = ", ".join(Path(path).name for path in options.paths[:3])
            output.finish(f"{found.html(title)}\n")
        else:
            output.finish(f"{to_json(found.to_dict()) if options.format == 'json' else found}\n")
    return int(any(document.error for document in documents))
