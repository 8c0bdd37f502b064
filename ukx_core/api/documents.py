"""Documents from files and datasets."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ukx_core.document import Document
from ukx_core.errors import InputError

if TYPE_CHECKING:
    from ukx_core.files.records import Record

ORIGIN = "_origin"
"""Holds a document's record and its benchmark. No field, so that a DataFrame does not show it."""


def read(
    path: str | os.PathLike[str],
    *,
    id_column: str | None = None,
    title_column: str | None = None,
    text_column: str | None = None,
    keyphrase_column: str | None = None,
    header_row: int | None = None,
) -> list[Document]:
    """The documents of any file, folder or archive that `ukx extract` reads."""
    import warnings

    from ukx_core.api import arguments
    from ukx_core.files.options import ColumnQuestion, ReadOptions
    from ukx_core.files.reading import read_path

    named = {
        "id": id_column, "title": title_column, "text": text_column, "keyphrases": keyphrase_column,
    }  # fmt: skip
    columns = {role: str(name) for role, name in named.items() if name is not None}
    options = ReadOptions(columns, header_row=arguments.count("header_row", header_row, 1))
    try:
        records = read_path(arguments.path("path", path), options)
    except ColumnQuestion as question:
        argument = f"{question.role.removesuffix('s')}_column"
        raise InputError(f"{question} Choose with {argument}=, or header_row=.") from None
    if all(record.problem for record in records) and records:
        raise InputError(records[0].problem)
    for notice in dict.fromkeys(n for r in records for n in (r.problem, r.notice) if n):
        warnings.warn(notice, stacklevel=2)
    return _documents(records, None)


def load_dataset(name: str, split: str = "test") -> list[Document]:
    """A public benchmark. It is downloaded on first use."""
    from ukx_core.evaluation import datasets

    if not isinstance(name, str) or name not in datasets.BENCHMARKS:
        known = ", ".join(datasets.BENCHMARKS)
        raise InputError(f"Unknown dataset {name!r}. The datasets are {known}. read opens a file.")
    dataset = datasets.load(name, split)
    return _documents(dataset.records, (name, dataset.split))


def _documents(records: Sequence[Record], benchmark: object) -> list[Document]:
    documents = []
    for record in records:
        labels = [wordings[0] for wordings in record.gold or ()]
        documents.append(Document(record.id, record.text, labels, record.stemmed, record.problem))
        object.__setattr__(documents[-1], ORIGIN, (record, benchmark))
    return documents
