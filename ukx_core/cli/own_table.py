"""Write the user's own table back, with new columns."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path

from ukx_core.cli.flags import read_options
from ukx_core.document import Document
from ukx_core.errors import InputError
from ukx_core.files.kept_columns import OwnTable
from ukx_core.files.keyphrase_export import DocumentKeyphrases


def own_table_writer(
    documents: Sequence[Document], options: argparse.Namespace
) -> Callable[[Sequence[DocumentKeyphrases]], bytes]:
    if options.format not in ("csv", "xlsx") or (options.format == "xlsx" and not options.output):
        raise InputError("The columns are kept in csv, or in xlsx with --output.")
    path = Path(options.paths[0] if options.paths else "-")
    content = path.read_bytes if len(options.paths) == 1 and path.is_file() else None
    table = OwnTable.of(path.name, documents, read_options(options, ("text",)), content)
    return table.as_xlsx if options.format == "xlsx" else table.as_csv
