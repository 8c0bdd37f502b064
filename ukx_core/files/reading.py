"""Documents from text files, JSON, JSON Lines, tables and folders."""

import gzip
import json
import re
import sys
import zlib
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from bs4 import UnicodeDammit

from ukx_core.errors import InputError
from ukx_core.files import fields
from ukx_core.files.records import Record, parse_gold
from ukx_core.files.tables import read_table

SUFFIXES = ("txt", "key", "md", "json", "jsonl", "ndjson", "csv", "tsv")
_NOT_READ = (".pdf", ".docx", ".doc", ".xlsx", ".xls", ".zip")


def decode(name: str, data: bytes) -> str:
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise InputError(f"{name} is not a text file. Save it as UTF-8 text.")
    return text


def read_path(path: str) -> list[Record]:
    """A file, a folder, or `-` for standard input."""
    if path == "-":
        content = decode("Standard input", sys.stdin.buffer.read())
        is_json_lines = re.match(r'\s*\{\s*"', content)
        return _json_lines("stdin", content) if is_json_lines else [Record("stdin", content)]
    try:
        if Path(path).is_dir():
            files = sorted(file for file in Path(path).rglob("*") if _is_folder_document(file))
            if not files:
                raise InputError(f"The folder {path} holds no .txt files.")
            return read_files({f.relative_to(path).as_posix(): f.read_bytes() for f in files})
        data = Path(path).read_bytes()
        if path.endswith(".gz"):
            return read_bytes(path.removesuffix(".gz"), gzip.decompress(data))
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{path} cannot be read: {cause}.") from error
    return read_bytes(path, data)


def read_bytes(name: str, data: bytes) -> list[Record]:
    suffix = PurePath(name).suffix.lower()
    if suffix in _NOT_READ:
        raise InputError(f"{name}: ukx does not read {suffix} files. Save it as text or CSV.")
    content = decode(name, data)
    if suffix in (".csv", ".tsv"):
        records = read_table(name, content)
    elif suffix in (".json", ".jsonl", ".ndjson"):
        records = _json(name, content)
    else:
        records = [Record(name, content)]
    if not records:
        raise InputError(f"{name} holds no documents.")
    return records


def read_files(files: dict[str, bytes]) -> list[Record]:
    """Several files as one collection, in which NAME.key holds the keyphrases of NAME.txt."""
    paths = {PurePath(name): data for name, data in files.items()}
    keys = {path for path in paths if path.suffix.lower() == ".key"}
    records: list[Record] = []
    unused = set(keys)
    by_stem: dict[str, list[PurePath]] = {}
    for key in sorted(keys):
        by_stem.setdefault(key.stem, []).append(key)
    for path, data in paths.items():
        if path.suffix.lower() == ".txt":
            identity = path.with_suffix("").as_posix()
            named = by_stem.get(path.stem, [])
            own = [key for key in named if key.parent == path.parent] or named
            unused.difference_update(own)
            try:
                record = Record(identity, decode(str(path), data))
                if len(own) == 1:
                    record = replace(record, gold=parse_gold(decode(str(own[0]), paths[own[0]])))
            except InputError as error:
                record = Record(identity, problem=str(error))
            records.append(record)
        elif path not in keys:
            records += read_bytes(str(path), data)
    return records + [Record(k.stem, problem=f"{k} has no .txt file.") for k in sorted(unused)]


def _is_folder_document(file: Path) -> bool:
    return file.is_file() and file.suffix.lower() in (".txt", ".key") and file.name[0] != "."


def _json(name: str, content: str) -> list[Record]:
    try:
        whole = json.loads(content)
    except ValueError:
        return _json_lines(name, content)
    items = whole if isinstance(whole, list) else [whole]
    return [_json_record(item, f"Item {n} of {name}", n) for n, item in enumerate(items, 1)]


def _json_lines(name: str, content: str) -> list[Record]:
    records: list[Record] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", content), 1):
        if line.strip():
            place, position = f"Line {number} of {name}", len(records) + 1
            try:
                records.append(_json_record(json.loads(line.lstrip("\ufeff")), place, position))
            except json.JSONDecodeError as error:
                records.append(Record(position, problem=f"{place} is not JSON: {error.msg}."))
    return records


def _json_record(item: Any, place: str, position: int) -> Record:
    if not isinstance(item, dict):
        return Record(position, problem=f'{place} is not an object with "id" and "text".')
    return fields.to_record(item, place, position)
