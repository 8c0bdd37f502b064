"""Find a document's id, title, text and keyphrases among fields with their usual names."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ukx_core.document import Document
from ukx_core.files.labels import parse_gold
from ukx_core.files.read_options import ColumnQuestion, ReadOptions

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


def _plain(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.lower()))


@lru_cache(maxsize=16)
def _by_plain_name(fields: tuple[str, ...]) -> dict[str, list[str]]:
    """Index the names once, since every record of a file tends to have the same ones."""
    index: dict[str, list[str]] = {}
    for field in fields:
        if isinstance(field, str) and len(field) < 200:
            index.setdefault(_plain(field), []).append(field)
    return index


def find(role: str, fields: Iterable[str], options: ReadOptions) -> list[str]:
    """List the fields that have one of the role's names, in any case and spacing, best first."""
    index = _by_plain_name(tuple(fields))
    if role in options.columns:
        return list(index.get(_plain(options.columns[role]), ()))
    found = [field for name in NAMES[role] for field in index.get(name, ())]
    return found or [field for name in _LAST_RESORTS.get(role, ()) for field in index.get(name, ())]


def check_columns(name: str, columns: list[str], options: ReadOptions) -> None:
    for role in dict.fromkeys((*options.needs, *options.columns)):
        found = find(role, columns, options)
        if len(found) > 1:
            raise ColumnQuestion(f"Several columns of {name} could hold the {role}", role, found)
        if not found:
            wanted = options.columns.get(role, role)
            raise ColumnQuestion(f"{name} has no column named {wanted} among these", role, columns)


def to_document(
    fields: Mapping[str, Any], place: str, position: int, options: ReadOptions
) -> Document:
    """Make a document that keeps all of its fields.

    `place` says where the fields came from, for a message. Without an id, `position` is the id.
    """
    cells = {str(name): _as_cell(value) for name, value in fields.items()}
    return replace(_by_roles(fields, place, position, options), columns=cells)


def _as_cell(value: Any) -> Any:
    """Write a list of strings with semicolons, and any other list or object as JSON."""
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        return "; ".join(value)
    if isinstance(value, list | tuple | dict):
        return json.dumps(value, ensure_ascii=False, skipkeys=True, default=str)
    return value if value is None or isinstance(value, str | int | float) else str(value)


def _by_roles(
    fields: Mapping[str, Any], place: str, position: int, options: ReadOptions
) -> Document:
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
            return Document(identity, error=f"{place}: {error}.")
    if text is None and isinstance(found["title"], str) and find("text", fields, options):
        text = ""  # A record without an abstract still has its title.
    if not isinstance(text, str):
        wanted = options.columns.get("text", "text")
        return Document(identity, error=f'{place} has no string under "{wanted}".').with_gold(gold)
    text = "" if text == _SCOPUS_BLANK else text
    title = found["title"].strip() if isinstance(found["title"], str) else ""
    if not text.lstrip().startswith(title):
        text = f"{title}\n\n{text}"
    stemmed, partial = (
        str(found[role]).strip().lower() in ("true", "1", "yes") for role in ("stemmed", "partial")
    )
    return Document(
        identity, text, stemmed=stemmed, rejected_keyphrases=rejected, partly_marked=partial
    ).with_gold(gold)
