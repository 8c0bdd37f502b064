"""Find a document's id, title, text and keyphrases among fields with their usual names."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from ukx_core.files.options import ColumnQuestion, ReadOptions
from ukx_core.files.records import Record, parse_gold

# In order of preference. The two-letter names are Web of Science's, whose ID column is no id.
NAMES = {
    "id": ("ut", "ut unique wos id", "id", "doc id", "document id", "eid"),
    "title": ("title", "article title", "document title", "ti"),
    "text": ("text", "abstract", "body", "full text", "content", "ab", "abstract note"),
    "keyphrases": (
        "keyphrases", "key phrases", "keywords", "key words", "author keywords", "gold", "de",
        "predictions", "manual tags",
    ),
    "stemmed": ("stemmed",),
    "rejected": ("rejected keyphrases",),
    "partial": ("partly marked",),
}  # fmt: skip
# Only where none of the above is there. Zotero's ids are in "Key".
_LAST_RESORTS = {"id": ("key",), "text": ("description",)}
_SCOPUS_BLANK = "[No abstract available]"


@lru_cache(maxsize=1024)
def _plain(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.lower()))


def find(role: str, fields: Iterable[str], options: ReadOptions) -> list[str]:
    """The fields that go by one of the role's names, in any case and spacing; the best first."""
    names = [_plain(options.columns[role])] if role in options.columns else NAMES[role]
    short = [field for field in fields if isinstance(field, str) and len(field) < 200]
    found = [field for name in names for field in short if _plain(field) == name]
    if found or role in options.columns:
        return found
    return [field for field in short if _plain(field) in _LAST_RESORTS.get(role, ())]


def check_columns(name: str, columns: list[str], options: ReadOptions) -> None:
    for role in dict.fromkeys((*options.needs, *options.columns)):
        found = find(role, columns, options)
        if len(found) > 1:
            raise ColumnQuestion(f"Several columns of {name} could hold the {role}", role, found)
        if not found:
            wanted = options.columns.get(role, role)
            raise ColumnQuestion(f"{name} has no column named {wanted} among these", role, columns)


def to_record(fields: Mapping[str, Any], place: str, position: int, options: ReadOptions) -> Record:
    """`place` says where the fields came from, for a message. Without an id, `position` is it."""
    found = {
        role: next((fields[name] for name in find(role, fields, options)), None) for role in NAMES
    }
    identity = found["id"] if isinstance(found["id"], int) else str(found["id"] or "").strip()
    identity = position if identity == "" else identity
    rejected: tuple[str, ...] = ()
    gold, text = None, found["text"]
    try:
        gold = None if found["keyphrases"] is None else parse_gold(found["keyphrases"])
        rejected = tuple(entry[0] for entry in parse_gold(found["rejected"] or []))
    except ValueError as error:
        if "keyphrases" in options.needs:
            return Record(identity, problem=f"{place}: {error}.")
    if text is None and isinstance(found["title"], str) and find("text", fields, options):
        text = ""  # A record without an abstract still has its title.
    if not isinstance(text, str):
        wanted = options.columns.get("text", "text")
        return Record(identity, gold=gold, problem=f'{place} has no string under "{wanted}".')
    text = "" if text == _SCOPUS_BLANK else text
    title = found["title"].strip() if isinstance(found["title"], str) else ""
    if not text.lstrip().startswith(title):
        text = f"{title}\n\n{text}"
    stemmed, partial = (
        str(found[role]).strip().lower() in ("true", "1", "yes") for role in ("stemmed", "partial")
    )
    return Record(identity, text, gold, stemmed, rejected=rejected, partial=partial)
