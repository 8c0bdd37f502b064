"""The documents in one file, by its kind."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PurePath

from bs4 import UnicodeDammit

from ukx_core.errors import InputError
from ukx_core.files import archives, fields, markup, tables
from ukx_core.files.json_files import read_json, read_lines
from ukx_core.files.options import ReadOptions
from ukx_core.files.records import Record

LINE_SUFFIXES = (".jsonl", ".ndjson")
COLLECTION_SUFFIXES = (".csv", ".tsv", ".xlsx", ".json", *LINE_SUFFIXES, ".gz")
SUFFIXES = (".txt", ".md", ".markdown", ".html", ".htm", ".pdf", ".docx", *COLLECTION_SUFFIXES)
_NOT_READ = (".doc", ".xls", ".odt", ".ods", ".rtf", ".pptx", ".epub", ".zip")

_HEADING = r"^[ \t]*(?:[\dIVX]+\.?[ \t]+)?"
_REFERENCES = re.compile(
    _HEADING + r"(references|bibliography|works cited|literature cited):?[ \t\r]*$", re.I | re.M
)
_APPENDIX = re.compile(_HEADING + r"(Appendi(x|ces)|APPENDI(X|CES))\b", re.M)


def _is_tab_table(content: str, options: ReadOptions) -> bool:
    """Web of Science and Excel give tab-separated tables the suffix .txt."""
    header = content[:4000].partition("\n")[0].split("\t")
    return sum(bool(fields.find(role, header, options)) for role in fields.NAMES) > 1


def decode(name: str, data: bytes) -> str:
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise InputError(f"{name} is not a text file. Save it as UTF-8 text.")
    return text


def read_file(name: str, data: bytes, options: ReadOptions) -> list[Record]:
    records = _read(name, data, options)
    if not records:
        raise InputError(f"{name} holds no documents.")
    return [_trimmed(record, options) for record in records]


def is_json_lines(name: str, start: bytes) -> bool:
    """By its name, or without one, by an object on its first line."""
    return name.lower().endswith(LINE_SUFFIXES) or bool(re.match(rb'\W*?\{\s*".*\}\s*\n', start))


def read_line_blocks(name: str, blocks: Iterable[bytes], options: ReadOptions) -> Iterator[Record]:
    records = read_lines(name, (decode(name, block) for block in blocks), options)
    return (_trimmed(record, options) for record in records)


def _trimmed(record: Record, options: ReadOptions) -> Record:
    return record if options.references else replace(record, text=without_references(record.text))


def _read(name: str, data: bytes, options: ReadOptions) -> list[Record]:
    if name.lower().endswith(".gz"):
        name, data = name[:-3], archives.gunzip(name, data)
    suffix = PurePath(name).suffix.lower()
    if suffix in _NOT_READ:
        raise InputError(
            f"{name}: ukx does not read this kind of file here. Save it as text or PDF."
        )
    if suffix == ".pdf":
        from ukx_core.files.pdf import read_pdf

        return [read_pdf(name, data)]
    if suffix in (".docx", ".xlsx"):
        archives.open_zip(name, data).close()
        if suffix == ".xlsx":
            return tables.read_workbook(name, data, options)
        return [Record(name, markup.docx_text(name, data))]
    content = decode(name, data)
    if suffix in (".csv", ".tsv") or _is_tab_table(content, options):
        return tables.read_delimited(name, content, options)
    if suffix in (".json", *LINE_SUFFIXES) or (not suffix and re.match(r'\s*\{\s*"', content)):
        return read_json(name, content, options)
    if suffix in (".html", ".htm"):
        return [Record(name, markup.html_text(content))]
    return [
        Record(name, markup.markdown_text(content) if suffix in (".md", ".markdown") else content)
    ]


def without_references(text: str) -> str:
    """From the last such heading to the end, or to an appendix."""
    for heading in list(_REFERENCES.finditer(text))[-1:]:
        appendix = _APPENDIX.search(text, heading.end())
        return text[: heading.start()] + (text[appendix.start() :] if appendix else "")
    return text
