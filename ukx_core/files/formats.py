"""The documents in one file, by its kind."""

import mimetypes
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PurePath

from ukx_core.document import Document
from ukx_core.errors import InputError
from ukx_core.files import archives, bibliographies, fields, markup, sheet_documents, tagged_exports
from ukx_core.files.decoding import decode
from ukx_core.files.html import declared_charset, html_text
from ukx_core.files.json_files import read_json, read_lines
from ukx_core.files.kinds import Kind, kind_of
from ukx_core.files.mail import read_mail
from ukx_core.files.read_options import ReadOptions
from ukx_core.files.subtitles import subtitle_text
from ukx_core.files.word import docx_text
from ukx_core.text.layout.references import without_references

LINE_SUFFIXES = (".jsonl", ".ndjson")
# Python's own table, which is the same on every system.
_MEDIA_TYPES = mimetypes.MimeTypes().types_map[True]


def _is_tab_table(content: str, options: ReadOptions) -> bool:
    """Web of Science and Excel give tab-separated tables the suffix .txt."""
    header = content[:4000].partition("\n")[0].split("\t")
    return sum(bool(fields.find(role, header, options)) for role in fields.NAMES) > 1


def read_file(name: str, data: bytes, options: ReadOptions) -> list[Document]:
    try:
        documents = _read(name, data, options.for_file(name))
    except (RecursionError, MemoryError) as error:
        raise InputError(f"{name} is too large, or nested too deeply, to be read.") from error
    if not documents:
        raise InputError(f"{name} holds no documents.")
    return [_trimmed(document, options) for document in documents]


def is_json_lines(name: str, start: bytes) -> bool:
    """Tell JSON Lines by its name or, without one, by an object on its first line."""
    has_object = re.match(rb'(?:\xef\xbb\xbf)?\s*\{\s*".*\}[ \t\r]*\n', start)
    return name.lower().endswith(LINE_SUFFIXES) or has_object is not None


def read_line_blocks(
    name: str, blocks: Iterable[bytes], options: ReadOptions
) -> Iterator[Document]:
    documents = read_lines(name, (decode(name, block) for block in blocks), options.for_file(name))
    return (_trimmed(document, options) for document in documents)


def _trimmed(document: Document, options: ReadOptions) -> Document:
    return (
        document
        if options.references
        else replace(document, text=without_references(document.text))
    )


def _read(name: str, data: bytes, options: ReadOptions) -> list[Document]:
    allowance = options.allowance or archives.Allowance(name, len(data))
    if name.lower().endswith(".gz"):
        name, data = name[:-3], archives.gunzip(name, data, allowance)
        options = options.for_file(name)
    suffix = PurePath(name).suffix.lower()
    if _MEDIA_TYPES.get(suffix, "").startswith(("image/", "audio/", "video/")):
        raise _not_read(name)
    if suffix == ".pdf" or re.match(rb"%PDF-\d\.\d[ \t]*[\r\n%]", data):
        from ukx_core.files.pdf import read_pdf

        return [read_pdf(name, data, allowance)]
    if suffix in (".docx", ".xlsx"):
        with archives.open_zip(name, data, allowance) as archive:
            if suffix == ".xlsx":
                return sheet_documents.read_workbook(name, data, options)
            return [Document(name, docx_text(name, archive))]
    if suffix in (".eml", ".mht", ".mhtml"):  # Their pictures may be stored as raw bytes.
        return [read_mail(name, data)]
    return _read_text(name, suffix, data, options)


def _read_text(name: str, suffix: str, data: bytes, options: ReadOptions) -> list[Document]:
    content = decode(name, data, declared_charset(data))
    kind = kind_of(suffix, content)
    if kind is Kind.TABLE or (kind is Kind.PROSE and _is_tab_table(content, options)):
        return sheet_documents.read_delimited(name, content, options)
    match kind:
        case Kind.PROSE:
            return [Document(name, content)]
        case Kind.JSON:
            return read_json(name, content, options)
        case Kind.HTML:
            return [Document(name, html_text(content, is_web_page=True))]
        case Kind.MARKDOWN:
            return [Document(name, markup.markdown_text(name, content))]
        case Kind.NOTEBOOK:
            return [Document(name, markup.notebook_text(name, content))]
        case Kind.SUBTITLES:
            return [Document(name, subtitle_text(name, content))]
        case Kind.MAIL:
            return [read_mail(name, data)]  # Each of its parts declares its own encoding.
        case Kind.BIBTEX:
            return bibliographies.read_bibtex(name, content)
        case Kind.TAGGED_EXPORT:
            dialect = tagged_exports.dialect_of(content) or tagged_exports.BY_SUFFIX[suffix]
            return bibliographies.read_tagged(name, content, dialect)
    raise _not_read(name)


def _not_read(name: str) -> InputError:
    return InputError(
        f"{name}: ukx does not read this kind of file. Save its text as plain text, DOCX or PDF."
    )
