"""Find a document's id, title, text and keyphrases among fields with their usual names."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from ukx_core.files.records import Record, parse_gold

# In order of preference. The two-letter names are Web of Science's.
NAMES = {
    "id": ("id", "doc id", "document id", "eid", "ut", "ut unique wos id"),
    "title": ("title", "article title", "document title", "ti"),
    "text": ("text", "abstract", "body", "full text", "content", "document", "ab"),
    "keyphrases": (
        "keyphrases", "key phrases", "keywords", "key words", "author keywords", "gold", "de",
        "predictions",
    ),
    "stemmed": ("stemmed",),
}  # fmt: skip


def find(role: str, fields: Iterable[str]) -> list[str]:
    """The fields that go by one of the role's names, in any case and spacing; the best first."""
    plain = [(" ".join(re.findall(r"[^\W_]+", field.lower())), field) for field in fields]
    return [field for name in NAMES[role] for spelled, field in plain if spelled == name]


def to_record(fields: Mapping[str, Any], place: str, fallback_id: int) -> Record:
    """`place` says where the fields came from, for a message."""
    found = {role: next((fields[name] for name in find(role, fields)), None) for role in NAMES}
    identity = found["id"] if isinstance(found["id"], int) else str(found["id"] or "").strip()
    identity = fallback_id if identity == "" else identity
    try:
        gold = None if found["keyphrases"] is None else parse_gold(found["keyphrases"])
    except ValueError as error:
        return Record(identity, problem=f"{place}: {error}.")
    if not isinstance(found["text"], str):
        return Record(identity, gold=gold, problem=f'{place} has no string under "text".')
    title = found["title"].strip() if isinstance(found["title"], str) else ""
    has_title = not title or found["text"].lstrip().startswith(title)
    text = found["text"] if has_title else f"{title}\n\n{found['text']}"
    stemmed = str(found["stemmed"]).strip().lower() in ("true", "1", "yes")
    return Record(identity, text, gold, stemmed)
