"""Exports of reference managers and literature databases: one document a record."""

import html
import logging
import re
from collections.abc import Iterable
from typing import Any

from ukx_core.files.records import Record, parse_gold

_RIS = {
    "TY": "kind", "TI": "title", "T1": "title", "AB": "abstract", "N2": "abstract",
    "KW": "keywords", "DO": "id", "AN": "other id", "ID": "other id",
}  # fmt: skip
_WEB_OF_SCIENCE = {"PT": "kind", "TI": "title", "AB": "abstract", "DE": "keywords", "UT": "id"}
_PUBMED = {"PMID": "id", "TI": "title", "BTI": "other title", "AB": "abstract", "OT": "keywords"}
_SIGNATURES = {
    "ris": r"TY  ?- \w+\s*\n[A-Z][A-Z\d]  ?- ",
    "pubmed": r"PMID- ?\d+\s*\n[A-Z]{2,4} *- ",
    "web of science": r"PT [A-Z]\s*\n[A-Z][A-Z\d] ",
    "bibtex": r"\s*@[A-Za-z]+\s*\{[^,\s]*,\s*[\w-]+\s*=",
}
_LINES_ABOVE = 8
SUFFIXES = {".ris": "ris", ".nbib": "pubmed", ".ciw": "web of science", ".bib": "bibtex"}

logging.getLogger("bibtexparser").setLevel(logging.ERROR)


def _plain_lines(content: str) -> str:
    """A web page or a word processor puts its own spaces and dashes after the tags."""
    lines = re.sub(r"\r\n?", "\n", content).replace("\xa0", " ")
    return re.sub(r"(?m)^([A-Z][A-Z\d]{1,3} *)[–—](?= |$)", r"\1-", lines)


def kind_of(content: str) -> str | None:
    """By its first lines, since these exports are often saved as .txt."""
    start = _plain_lines(content[:2000])
    above = rf"(?:.*\n){{0,{_LINES_ABOVE}}}"
    found = (
        k for k, sign in _SIGNATURES.items() if re.match(above * (k != "bibtex") + sign, start)
    )
    return next(found, None)


def read(name: str, content: str, kind: str) -> list[Record]:
    content = _plain_lines(content)
    if kind == "bibtex":
        return _bibtex(name, content)
    return [
        _record(
            next(iter(entry.get("id") or entry.get("other id", [])), position),
            " ".join(dict.fromkeys(entry.get("title") or entry.get("other title", []))),
            " ".join(dict.fromkeys(entry.get("abstract", ()))),
            (" " if kind == "web of science" else ";").join(entry.get("keywords", ())),
        )
        for position, entry in enumerate(_tagged_entries(content, kind), 1)
    ]


def _tagged_entries(content: str, kind: str) -> Iterable[dict[str, list[str]]]:
    import rispy

    tags = {"ris": _RIS, "web of science": _WEB_OF_SCIENCE, "pubmed": _PUBMED}[kind]
    first = next(iter(tags))
    line_pattern = (
        r"([A-Z][A-Z\d])(?: |$)" if kind == "web of science" else r"([A-Z][A-Z\d]{1,3}) *-"
    )

    class Parser(rispy.RisParser):  # type: ignore[misc]
        START_TAG = first

        def parse_line(self, line: str) -> tuple[str | None, str]:
            tagged = re.match(line_pattern, line)
            if tagged and (kind == "web of science" or " " in line[2:6]):
                return tagged[1], line[tagged.end() :].strip()
            return None, line.strip()

    # rispy drops a record without an end, which PubMed never writes and a cut file lacks.
    end = "ER" if kind == "web of science" else "ER  -"
    lines = re.sub(rf"(?m)^(?={first}[ -])|\Z", f"\n{end}\n", content).split("\n")
    parser = Parser(mapping=tags, list_tags=list(tags), skip_unknown_tags=True)
    for entry in parser.parse_lines(line for line in lines if line.strip()):
        yield {name: [own] if isinstance(own, str) else own for name, own in entry.items()}


def _bibtex(name: str, content: str) -> list[Record]:
    import bibtexparser
    from pylatexenc.latex2text import LatexNodes2Text

    def plain(entry: Any, *names: str) -> str:
        values = {field.key.lower(): str(field.value) for field in entry.fields}
        latex = next((values[each] for each in names if each in values), "")
        # In an abstract these two are nearly always meant as they stand.
        escaped = re.sub(r"(?<!\\)([%&])", r"\\\1", latex)
        return " ".join(LatexNodes2Text().latex_to_text(escaped).split())

    records = []
    for block in bibtexparser.entrypoint.parse_string(content).blocks:
        entry = getattr(block, "ignore_error_block", None) or block
        if isinstance(entry, bibtexparser.model.Entry):
            keywords = plain(entry, "author_keywords", "keywords", "keyword")
            records.append(
                _record(entry.key, plain(entry, "title"), plain(entry, "abstract"), keywords)
            )
        elif isinstance(entry, bibtexparser.model.ParsingFailedBlock):
            place = f"The entry at line {(entry.start_line or 0) + 1} of {name}"
            records.append(Record(len(records) + 1, problem=f"{place} is not valid BibTeX."))
    return records


def _record(identity: str | int, title: str, abstract: str, keywords: str) -> Record:
    text = html.unescape("\n\n".join(filter(None, (title, abstract))))
    labels = parse_gold(re.sub(r"(?<![^;])\*", "", keywords))  # PubMed stars a major one.
    return Record(identity, text, labels or None)
