"""Turn a file or a Python value into rows of named fields."""

import csv
import io
import json
import re
from collections.abc import Container, Mapping
from numbers import Real
from pathlib import PurePath
from typing import Any

from ukx_core.document import Document
from ukx_core.errors import InputError
from ukx_core.files import archives, json_files, sheet_documents, sheet_rows
from ukx_core.files.decoding import decode
from ukx_core.files.read_options import ReadOptions
from ukx_core.text.labels import is_sequence

Row = dict[str, Any]

BARE, INDEX = "predictions", "index"
"""The fields for phrases that came without a name, and for pandas' unnamed index."""
EXAMPLE = 'ukx wants a line or a row a document, as {"id": "a", "keyphrases": ["best", "second"]}.'


def rows_of_file(name: str, data: bytes, ids: Container[str]) -> list[Row]:
    allowance, options = archives.Allowance(name, len(data)), ReadOptions(needs=("id",))
    if name.lower().endswith(".gz"):
        name, data = name[:-3], archives.gunzip(name, data, allowance)
    suffix = PurePath(name).suffix.lower()
    if suffix == ".xlsx":
        with archives.open_zip(name, data, allowance):
            sheets = sheet_rows.workbook(name, data, options)
        used = sheet_rows.with_documents(name, sheets, options)
        return [row for sheet in used for row in _of_table(name, sheet)]
    content = decode(name, data)
    is_json = re.match(r'\s*(?:\{\s*"|\[\s*[\[{"])', content) and suffix not in (".csv", ".tsv")
    if is_json or suffix in (".json", ".jsonl", ".ndjson"):
        return rows_of(name, _parsed(name, content), ids)
    opening = re.match(r'"?([^",;:\t\n]+)"?([,;:\t])', content)
    if opening and opening[1] in ids:  # Each line opens with an id, so there is no header.
        lines = csv.reader(io.StringIO(content, newline=""), delimiter=opening[2])
        return [{"id": own[0], BARE: opening[2].join(own[1:])} for own in lines if own]
    if suffix in (".csv", ".tsv") or re.match(r"(?i)[^\n]*?(?:\b|_)id\t", content):
        return _of_table(name, sheet_rows.delimited(name, content, options))
    return [{BARE: line} for line in content.rstrip().splitlines()]


def _parsed(name: str, content: str) -> Any:
    try:
        return json_files.parse(content)
    except (json.JSONDecodeError, RecursionError) as error:
        if isinstance(error, json.JSONDecodeError) and error.msg != "Extra data":
            problem = f"Line {error.lineno} of {name} is not JSON: {error.msg}."
            raise InputError(f"{problem} {EXAMPLE}") from None
        lines = [value for _, value in json_files.parsed_lines(name, [content])]
    if unread := next((each for each in lines if isinstance(each, InputError)), None):
        raise InputError(f"{unread} {EXAMPLE}")
    return lines


def _of_table(name: str, sheet: sheet_rows.Sheet) -> list[Row]:
    if not any(map(any, sheet.rows)):
        return []
    if overlong := next(filter(sheet.is_overlong, sheet_documents.document_rows(sheet)), None):
        raise InputError(f"Row {overlong + 1} of {name} has more cells than the header. {EXAMPLE}")
    _, records = sheet_documents.records_of(name, sheet)
    unnamed = ("column 1", "Unnamed: 0")
    return [{INDEX if n in unnamed else n: cell for n, cell in row.items()} for row in records]


def rows_of(name: str, value: Any, ids: Container[str]) -> list[Row]:
    """Read a list, a dict by id, a Series, a DataFrame, or any of these as pandas writes JSON."""
    if hasattr(value, "notna"):
        index = INDEX if value.index.name is None else "id"
        items = value.to_dict("records") if hasattr(value, "columns") else value
        return [{index: label} | _row(item) for label, item in zip(value.index, items, strict=True)]
    if is_sequence(value):
        return list(map(_row, value))
    if not isinstance(value, Mapping):
        raise InputError(f"{name} must hold a list of phrases a document. {EXAMPLE}")
    if not any(str(key) in ids for key in value) and (rows := _of_wrapper(name, value, ids)):
        return rows
    return [_row(item) | {"id": key} for key, item in value.items()]


def _of_wrapper(name: str, value: Mapping[Any, Any], ids: Container[str]) -> list[Row]:
    """Read an object whose keys are no ids: one row, a table's columns, or a name for the rest."""
    if isinstance(value.get("id"), str | int):
        return [dict(value)]
    if all(is_sequence(value.get(part)) for part in ("columns", "data")):
        return [dict(zip(value["columns"], row, strict=False)) for row in value["data"]]
    if "id" in value and all(map(is_sequence, value.values())):
        return [dict(zip(value, row, strict=True)) for row in zip(*value.values(), strict=False)]
    for key in value.keys() & {"data", "predictions", "results"} if "id" not in value else ():
        return rows_of(name, value[key], ids)
    rows: dict[Any, Row] = {}
    if all(isinstance(column, Mapping) for column in value.values()):
        for field, column in value.items():
            for label, cell in column.items():
                rows.setdefault(label, {INDEX: label})[field] = cell
    return list(rows.values())


def _row(item: Any) -> Row:
    if isinstance(item, Document):
        return {"id": item.id, BARE: item.keyphrases, "stemmed": item.stemmed}
    if isinstance(item, Mapping) and not all(isinstance(each, Real) for each in item.values()):
        return {str(name): cell for name, cell in item.items()}
    return {BARE: item}
