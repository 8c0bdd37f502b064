"""Open files and datasets as lists of documents."""

import os
import warnings
from dataclasses import replace

from ukx_core.api import arguments
from ukx_core.document import Document
from ukx_core.errors import InputError
from ukx_core.evaluation import datasets
from ukx_core.files.read_options import ColumnQuestion, ReadOptions
from ukx_core.files.reading import read_path


def read(
    path: str | os.PathLike[str],
    *,
    id_column: str | None = None,
    title_column: str | None = None,
    text_column: str | None = None,
    keyphrase_column: str | None = None,
    header_row: int | None = None,
) -> list[Document]:
    """Return the documents of any file, folder or archive that `ukx extract` reads.

    The `_column` arguments name a table's columns, and `header_row` counts from 1. Among several
    files, one that cannot be read gives a warning and a document with an `error`.

        documents = read("abstracts.csv", text_column="Summary")
    """
    named = {
        "id": id_column, "title": title_column, "text": text_column, "keyphrases": keyphrase_column,
    }  # fmt: skip
    columns = {role: str(name) for role, name in named.items() if name is not None}
    options = ReadOptions(columns, header_row=arguments.count("header_row", header_row, 1))
    try:
        documents = read_path(arguments.path("path", path), options)
    except ColumnQuestion as question:
        argument = f"{question.role.removesuffix('s')}_column"
        raise InputError(f"{question} Choose with {argument}=, or header_row=.") from None
    if all(document.error for document in documents) and documents:
        raise InputError(documents[0].error)
    for notice in dict.fromkeys(n for d in documents for n in (d.error, d.notice) if n):
        warnings.warn(notice, stacklevel=2)
    return [replace(d, source=d.source or os.fsdecode(path)) for d in documents]


def load_dataset(name: str, split: str = "test") -> list[Document]:
    """Return the documents of a benchmark's "test" or "dev" split, downloading it on first use.

    For example: `load_dataset("inspec", "dev")`.
    """
    if not isinstance(name, str) or name not in datasets.BENCHMARKS:
        known = ", ".join(datasets.BENCHMARKS)
        raise InputError(f"Unknown dataset {name!r}. The datasets are {known}. read opens a file.")
    dataset = datasets.load(name, split)
    return [replace(d, source=f"{name}/{dataset.split}") for d in dataset.documents]
