"""The documents in one file, by its kind."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PurePath

from bs4 import UnicodeDammit

from ukx_core.errors import InputError
from ukx_core.files import archives, bibliographies, fields, markup, messages, tables
from ukx_core.files.html import html_text
from ukx_core.files.json_files import read_json, read_lines
from ukx_core.files.options import ReadOptions
from ukx_core.files.records import Record

LINE_SUFFIXES = (".jsonl", ".ndjson")
_NOT_READ = """
    .doc .xls .odt .ods .rtf .ppt .pptx .epub .msg .zip .7z .tar .jpg .jpeg .png .gif .tif .tiff
    .svg .mp3 .mp4 .wav .css .js
""".split()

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
    try:
        records = _read(name, data, options)
    except (RecursionError, MemoryError) as error:
        raise InputError(f"{name} is too large, or nested too deeply, to be read.") from error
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
    allowance = options.allowance or archives.Allowance(name, len(data))
    if name.lower().endswith(".gz"):
        name, data = name[:-3], archives.gunzip(name, data, allowance)
    suffix = PurePath(name).suffix.lower()
    if suffix in _NOT_READ:
        raise InputError(
            f"{name}: ukx does not read this kind of file here. Save it as text or PDF."
        )
    if suffix == ".pdf":
        from ukx_core.files.pdf import read_pdf

        return [read_pdf(name, data)]
    if suffix in (".docx", ".xlsx"):
        with archives.open_zip(name, data, allowance) as archive:
            if suffix == ".xlsx":
                return tables.read_workbook(name, data, options)
            return [Record(name, markup.docx_text(name, archive))]
    if suffix == ".eml":
        return [messages.read_mail(name, data)]
    return _read_text(name, suffix, decode(name, data), options)


def _read_text(name: str, suffix: str, content: str, options: ReadOptions) -> list[Record]:
    if suffix in (".json", *LINE_SUFFIXES) or (not suffix and re.match(r'\s*\{\s*"', content)):
        return read_json(name, content, options)
    if suffix in (".html", ".htm", ".xhtml"):
        return [Record(name, html_text(content, is_web_page=True))]
    if suffix in (".md", ".markdown"):
        return [Record(name, markup.markdown_text(name, content))]
    if suffix in (".csv", ".tsv") or _is_tab_table(content, options):
        return tables.read_delimited(name, content, options)
    if kind := bibliographies.kind_of(content) or bibliographies.SUFFIXES.get(suffix):
        return bibliographies.read(name, content, kind)
    if suffix in (".srt", ".vtt") or messages.SUBTITLE_START.match(content[:200]):
        return [Record(name, messages.subtitle_text(name, content))]
    return [Record(name, content)]


def without_references(text: str) -> str:
    """From the last such heading to the end, or to an appendix."""
    for heading in list(_REFERENCES.finditer(text))[-1:]:
        appendix = _APPENDIX.search(text, heading.end())
        return text[: heading.start()] + (text[appendix.start() :] if appendix else "")
    return text
