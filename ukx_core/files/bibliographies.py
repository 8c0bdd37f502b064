"""Exports of reference managers and literature databases: one document a record."""

import html
import logging
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ukx_core.document import Document
from ukx_core.files import fields, tagged_exports
from ukx_core.files.read_options import ReadOptions
from ukx_core.files.tagged_exports import Dialect, Entry
from ukx_core.text.labels import parse_gold

_BIBTEX_NAMES = {"author": "authors", "editor": "editors", "doi": "DOI", "url": "URL"}
_BIBTEX_KEYWORDS = ("author_keywords", "keywords", "keyword")
_NOT_LATEX = ("doi", "url", "file", "eprint")

logging.getLogger("bibtexparser").setLevel(logging.ERROR)
logging.getLogger("pylatexenc").setLevel(logging.ERROR)


def read_tagged(name: str, content: str, dialect: Dialect) -> list[Document]:
    """Read an export of RIS, PubMed, Web of Science, EndNote or RefWorks."""
    documents = []
    for position, entry in enumerate(tagged_exports.entries(content, dialect), 1):
        cells = _cells(entry)
        cells["keywords"] = _labels(entry.get("keywords", []))
        id_field = next((field for field in dialect.ids if entry.get(field)), dialect.ids[0])
        document = _document(name, position, cells, id_field)
        documents.append(
            replace(document, id=entry[id_field][0]) if entry.get(id_field) else document
        )
    return documents


def _cells(entry: Entry) -> dict[str, Any]:
    """Give each field one value, and add the year and the DOI where other fields hold them."""
    cells = {field: "; ".join(values) for field, values in entry.items()}
    for field, joint in (("title", " "), ("abstract", " "), ("journal", "; ")):
        if field in entry:  # RIS has several tags for each, and some programs fill them all.
            cells[field] = joint.join(dict.fromkeys(entry[field]))
    if year := re.search(r"\d{4}", cells.get("year") or cells.get("date", "")):
        if year.string.strip("/") != year[0]:
            cells.setdefault("date", year.string)
        cells["year"] = year[0]
    for article_id in entry.get("article ids", ()):
        if article_id.endswith("[doi]"):
            cells["DOI"] = article_id.removesuffix("[doi]").strip()
    return cells


def _labels(lines: list[str]) -> list[str]:
    """A comma belongs to its label, as in "Running, Long-Distance". PubMed stars a major one."""
    labels = (label.strip().lstrip("*") for line in lines for label in re.split("[;；]", line))
    return [label for label in labels if label]


def read_bibtex(name: str, content: str) -> list[Document]:
    import bibtexparser

    documents: list[Document] = []
    plain = re.sub(r"\r\n?", "\n", content).replace("\xa0", " ")
    for block in bibtexparser.entrypoint.parse_string(plain).blocks:
        entry = getattr(block, "ignore_error_block", None) or block
        position = len(documents) + 1
        place = f"The entry at line {(entry.start_line or 0) + 1} of {name}"
        if isinstance(entry, bibtexparser.model.Entry):
            try:
                documents.append(_document(name, position, _bibtex_cells(entry), "citation key"))
            except ValueError as error:
                documents.append(Document(entry.key, error=f"{place} cannot be read: {error}."))
        elif isinstance(entry, bibtexparser.model.ParsingFailedBlock):
            documents.append(Document(position, error=f"{place} is not valid BibTeX."))
    return documents


def _bibtex_cells(entry: Any) -> dict[str, Any]:
    from ukx_core.files.latex import latex_text

    cells: dict[str, Any] = {"citation key": entry.key, "entry type": entry.entry_type}
    for field in entry.fields:
        key, value = field.key.lower(), str(field.value)
        if key in ("author", "editor"):
            value = " ".join(value.split()).replace(" and ", "; ")
        cells[_BIBTEX_NAMES.get(key, key)] = value if key in _NOT_LATEX else latex_text(value)
    source = next((key for key in _BIBTEX_KEYWORDS if key in cells), "keywords")
    if source == "author_keywords" and "keywords" in cells:  # Scopus lists its own terms there.
        cells["index keywords"] = cells["keywords"]
    cells["keywords"] = [wordings[0] for wordings in parse_gold(cells.pop(source, ""))]
    return cells


def _document(name: str, position: int, cells: Mapping[str, Any], id_field: str) -> Document:
    """Name the roles outright, since a tag such as ID or DE means something else in each kind."""
    texts = {field: html.unescape(cells.get(field, "")) for field in ("title", "abstract")}
    title_field = "book title" if "book title" in cells and not texts["title"] else "title"
    roles = {"id": id_field, "title": title_field, "text": "abstract", "keyphrases": "keywords"}
    place = f"Record {position} of {name}"
    document = fields.to_document({**cells, **texts}, place, position, ReadOptions(roles))
    return replace(document, text=document.text.strip(), wordings=document.wordings or None)
