"""Open files and datasets as lists of documents."""

import os
import warnings
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ukx_core.api import arguments
from ukx_core.document import Document
from ukx_core.errors import InputError
from ukx_core.evaluation import datasets
from ukx_core.files.read_options import ReadOptions
from ukx_core.files.reading import read_path


def read(
    path: str | os.PathLike[str],
    *,
    id_column: str | None = None,
    title_column: str | None = None,
    text_column: str | None = None,
    keyphrase_column: str | None = None,
    date_column: str | None = None,
    header_row: int | None = None,
    sheet: str | None = None,
    files: Mapping[str, Mapping[str, Any]] | None = None,
) -> list[Document]:
    """Return the documents of any file, folder or archive that `ukx extract` reads.

    The `_column` arguments name a table's columns, or say "none". `header_row` counts from 1.
    `files` gives such arguments for single files, by their names. Among several files, one that
    cannot be read gives a warning and a document with an `error`.

        documents = read("abstracts.csv", text_column="Summary")
        documents = read("surveys", files={"2024.xlsx": {"sheet": "Answers", "text_column": "Q3"}})
    """
    shared = {
        "id_column": id_column,
        "title_column": title_column,
        "text_column": text_column,
        "keyphrase_column": keyphrase_column,
        "date_column": date_column,
        "header_row": header_row,
        "sheet": sheet,
    }
    for own in (shared, *(files or {}).values()):
        if not isinstance(own, Mapping) or own.keys() - shared.keys():
            raise InputError(f"For each of the files, give a dict with any of {', '.join(shared)}.")
        arguments.count("header_row", own.get("header_row"), 1)
    by_file = {str(name): ReadOptions.of(own) for name, own in (files or {}).items()}
    with arguments.naming_the_argument():
        options = replace(ReadOptions.of(shared), by_file=by_file)
        documents = read_path(arguments.path("path", path), options)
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
