"""Split the exports that write a tag before each field into entries with readable field names."""

import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

Entry = dict[str, list[str]]
"""The values of each field, in the order in which they were written."""

_LINES_ABOVE = 8


@dataclass(frozen=True)
class Dialect:
    first_tag: str
    """The tag that opens an entry."""
    first_value: str
    """A pattern for that tag's value."""
    tagged_line: re.Pattern[str]
    """It matches up to the value, and its last group that took part is the tag."""
    names: Mapping[str, str]
    ids: tuple[str, ...]
    """The fields that can identify an entry, the best first."""
    one_a_line: tuple[str, ...] = ()
    """The fields in which a line without a tag is a further value, and not a wrapped one."""
    next_value: str = r"\n(?!\s)"
    """A pattern for the line break before such a value. An indented line is mostly wrapped."""


def _names(tags_by_name: Mapping[str, str]) -> dict[str, str]:
    return {tag: name for name, tags in tags_by_name.items() for tag in tags.split()}


def _dashed_line(names: Mapping[str, str], padded_tag: str) -> re.Pattern[str]:
    """Only a known tag may be spaced loosely, because a wrapped line can start "IL - 6"."""
    return re.compile(rf"(?=(?:{padded_tag}))(\w+) *-|({'|'.join(names)}|ER) +-(?= |$)")


_RIS = _names({
    "type": "TY", "title": "TI T1", "abstract": "AB N2", "keywords": "KW", "authors": "AU A1",
    "editors": "A2 ED", "year": "PY Y1", "date": "DA", "journal": "T2 JO JF",
    "journal abbreviation": "J2 JA", "volume": "VL", "issue": "IS", "start page": "SP",
    "end page": "EP", "DOI": "DO", "accession number": "AN", "reference id": "ID", "PMID": "PMID",
    "ISSN or ISBN": "SN", "URL": "UR", "publisher": "PB", "place": "CY", "language": "LA",
    "affiliations": "AD", "notes": "N1", "database": "DB", "short title": "ST",
})  # fmt: skip
_PUBMED = _names({
    "PMID": "PMID", "title": "TI", "book title": "BTI", "abstract": "AB", "keywords": "OT",
    "authors": "FAU", "short author names": "AU", "date": "DP", "journal": "JT",
    "journal abbreviation": "TA", "volume": "VI", "issue": "IP", "pages": "PG", "ISSN": "IS",
    "article ids": "AID LID", "PMCID": "PMC", "MeSH terms": "MH", "type": "PT", "language": "LA",
    "affiliations": "AD", "place": "PL", "grants": "GR", "source": "SO",
})  # fmt: skip
_WEB_OF_SCIENCE = _names({
    "type": "PT", "title": "TI", "abstract": "AB", "keywords": "DE", "keywords plus": "ID",
    "authors": "AU", "full author names": "AF", "year": "PY", "date": "PD", "journal": "SO",
    "volume": "VL", "issue": "IS", "start page": "BP", "end page": "EP", "DOI": "DI",
    "accession number": "UT", "PMID": "PM", "ISSN": "SN", "publisher": "PU", "language": "LA",
    "document type": "DT", "affiliations": "C1", "cited references": "CR", "times cited": "TC",
    "categories": "WC", "research areas": "SC", "funding": "FU",
})  # fmt: skip
_ENDNOTE = _names({
    "type": "0", "title": "T", "abstract": "X", "keywords": "K", "authors": "A", "editors": "E",
    "year": "D", "date": "8", "journal": "J", "book title": "B", "volume": "V", "issue": "N",
    "pages": "P", "DOI": "R", "accession number": "M", "ISSN or ISBN": "@", "URL": "U",
    "publisher": "I", "place": "C", "language": "G", "affiliations": "+", "notes": "Z",
    "database": "W",
})  # fmt: skip
_REFWORKS = _names({
    "type": "RT", "title": "T1", "abstract": "AB", "keywords": "K1", "authors": "A1",
    "editors": "A2", "year": "YR", "date": "FD", "journal": "JF", "journal abbreviation": "JO",
    "book title": "T2", "volume": "VO vo", "issue": "IS", "start page": "SP", "other pages": "OP",
    "DOI": "DO", "accession number": "AN", "reference id": "ID", "ISSN or ISBN": "SN",
    "URL": "UL LK", "publisher": "PB", "place": "PP", "language": "LA", "affiliations": "AD",
    "notes": "NO", "database": "DB", "data source": "DS", "source type": "SR",
    "call number": "CN",
})  # fmt: skip
_REFWORKS_OTHER_TAGS = "A[3-6]|T3|U[1-5]|AV|CL|CR|ED|IP|OL|OT|RD|SF|SL|LL|ST|WP|WT|WV|PMID|PMCID"

RIS = Dialect(
    first_tag="TY",
    first_value=r".*",
    tagged_line=_dashed_line(_RIS, r"[A-Z][A-Z\d]  +-|PMID- "),
    names=_RIS,
    ids=("DOI", "accession number", "reference id"),
    one_a_line=("keywords",),
)
PUBMED = Dialect(
    first_tag="PMID",
    first_value=r"\d+",
    tagged_line=_dashed_line(_PUBMED, r"[A-Z][A-Z\d][A-Z\d ]{2}-(?: |$)|PMID-"),
    names=_PUBMED,
    ids=("PMID",),
)
WEB_OF_SCIENCE = Dialect(
    first_tag="PT",
    first_value="[A-Z]",
    tagged_line=re.compile(r"([A-Z][A-Z\d])(?: |$)"),
    names=_WEB_OF_SCIENCE,
    ids=("accession number",),
    one_a_line=("authors", "full author names", "cited references", "affiliations"),
    next_value=r"\n",
)
ENDNOTE = Dialect(
    first_tag="0",
    first_value=r"\w.*",
    tagged_line=re.compile(r"%(\S)(?: |$)"),
    names=_ENDNOTE,
    ids=("DOI", "accession number"),
    one_a_line=("keywords",),
)
REFWORKS = Dialect(
    first_tag="RT",
    first_value=r"[A-Z][A-Za-z,/() -]{2,40}",
    # Nothing but the tag marks a field, and a wrapped line can start "UK farms".
    tagged_line=re.compile(rf"({'|'.join(_REFWORKS)}|{_REFWORKS_OTHER_TAGS})(?: |$)"),
    names=_REFWORKS,
    ids=("DOI", "accession number", "reference id"),
)
BY_SUFFIX = {".ris": RIS, ".nbib": PUBMED, ".ciw": WEB_OF_SCIENCE, ".enw": ENDNOTE}


def dialect_of(content: str) -> Dialect | None:
    """Tell the dialect from the first lines, since these exports are often saved as .txt."""
    lines = _lines(content[:4000])[: _LINES_ABOVE + 2]
    for dialect in (RIS, PUBMED, WEB_OF_SCIENCE, ENDNOTE, REFWORKS):
        for line, following in itertools.pairwise(lines):
            if _opens_entry(line, dialect) and dialect.tagged_line.match(following):
                return dialect
    return None


def entries(content: str, dialect: Dialect) -> Iterator[Entry]:
    """Yield each entry. One ends where the next opens, so a file that is cut short loses none."""
    fields: list[tuple[str, list[str]]] = []
    for line in _lines(content):
        tag, value = _split(line, dialect)
        if _opens_entry(line, dialect) or tag == "ER":
            if fields:
                yield _entry(fields, dialect)
            fields = [] if tag == "ER" else [(dialect.first_tag, [value])]
        elif fields and tag and tag != dialect.first_tag:
            fields.append((tag, [value]))
        elif fields:
            fields[-1][1].append(line)
    if fields:
        yield _entry(fields, dialect)


def _lines(content: str) -> list[str]:
    """Undo the spaces and dashes that a web page or a word processor puts after the tags."""
    plain = re.sub(r"\r\n?", "\n", content).replace("\xa0", " ").replace("\ufeff", "")
    plain = re.sub(r"(?m)^([A-Z][A-Z\d]{1,3} *)[–—](?= |$)", r"\1-", plain)
    return [line.rstrip() for line in plain.split("\n") if line.strip()]


def _split(line: str, dialect: Dialect) -> tuple[str | None, str]:
    """Return a line's tag, if it has one, and its value."""
    tagged = dialect.tagged_line.match(line)
    if tagged is None:
        return None, line
    return tagged[tagged.lastindex or 0], line[tagged.end() :].strip()


def _opens_entry(line: str, dialect: Dialect) -> bool:
    tag, value = _split(line, dialect)
    return tag == dialect.first_tag and re.fullmatch(dialect.first_value, value) is not None


def _entry(fields: list[tuple[str, list[str]]], dialect: Dialect) -> Entry:
    entry: Entry = {}
    for tag, lines in fields:
        name = dialect.names.get(tag, f"%{tag}" if dialect is ENDNOTE else tag)
        text = "\n".join(lines)
        values = re.split(dialect.next_value, text) if name in dialect.one_a_line else [text]
        entry.setdefault(name, []).extend(" ".join(each.split()) for each in values if each.strip())
    return entry
