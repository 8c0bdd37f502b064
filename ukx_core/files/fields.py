"""Find a document's id, title, text and keyphrases among fields with their usual names."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ukx_core.document import Document, Gold, TableReading
from ukx_core.files.non_answers import is_non_answer
from ukx_core.files.read_options import NO_COLUMN, ColumnQuestion, ReadOptions
from ukx_core.text.labels import is_missing, is_sequence, parse_gold, printed_value

# In order of preference. The two-letter names are Web of Science's, whose ID column is no id.
NAMES = {
    "id": ("ut", "ut unique wos id", "id", "doc id", "document id", "eid"),
    "title": ("title", "article title", "document title", "ti"),
    "text": ("text", "abstract", "body", "full text", "content", "ab", "abstract note"),
    "keyphrases": (
        "keyphrases", "key phrases", "keywords", "key words", "author keywords", "gold", "de",
        "manual tags",
    ),
    "date": (),  # It is found by its cells, unless the user names it.
    "stemmed": ("stemmed",),
    "rejected": ("rejected keyphrases",),
    "partial": ("partly marked",),
}  # fmt: skip
# Only where none of the above is there. Zotero's ids are in "Key".
_LAST_RESORTS = {"id": ("key",), "text": ("description",)}
ROWS_JUDGED, _FEWEST_TITLES = 200, 4
_ROWS_SHOWN, _CHARACTERS_SHOWN = 3, 200


def plain_name(name: object) -> str:
    """Drop a name's case and punctuation, and the number that tells it from a namesake."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r" \(column \d+\)$", "", str(name)).lower()))


@lru_cache(maxsize=16)
def _by_plain_name(fields: tuple[str, ...]) -> dict[str, list[str]]:
    """Index the names once, since every record of a file tends to have the same ones."""
    index: dict[str, list[str]] = {}
    for field in fields:
        if isinstance(field, str) and len(field) < 200:
            index.setdefault(plain_name(field), []).append(field)
    return index


def find(
    role: str, fields: Iterable[str], options: ReadOptions, *, last_resorts: bool = True
) -> list[str]:
    """List the fields that have one of the role's names, in any case and spacing, best first.

    A field that the user has given to another role is not among them, though an id may be a title.
    """
    names = tuple(fields)
    index = _by_plain_name(names)
    if (chosen := options.columns.get(role)) is not None:
        return [chosen] if chosen in names else list(index.get(plain_name(chosen), ()))
    taken = {plain_name(name) for other, name in options.columns.items() if other != "id"}
    for usual in (NAMES[role], _LAST_RESORTS.get(role, ()) if last_resorts else ()):
        if found := [each for name in usual if name not in taken for each in index.get(name, ())]:
            return found
    return []


def settled(records: Sequence[Mapping[str, Any]], options: ReadOptions) -> ReadOptions:
    """Rule out a title whose few values repeat from text to text, such as a respondent's job."""

    def cell(record: Mapping[str, Any], role: str) -> str:
        return str(next((record[name] for name in find(role, record, options)), None) or "").strip()

    if "title" in options.columns:
        return options
    pairs = {(cell(each, "title"), cell(each, "text")) for each in records[:ROWS_JUDGED]}
    titles = [title for title, _ in pairs if title]
    if len(titles) >= max(_FEWEST_TITLES, 2 * len(set(titles))):
        return replace(options, columns={**options.columns, "title": NO_COLUMN})
    return options


def reading_of(
    file: str, columns: Sequence[str], records: Sequence[Mapping[str, Any]], options: ReadOptions
) -> TableReading:
    used = {role: found[0] for role in NAMES if (found := find(role, columns, options))}
    if options.columns.get("date") == NO_COLUMN:
        used.setdefault("date", "")
    cells = (
        ("" if record.get(name) is None else str(_as_cell(record[name])) for name in columns)
        for record in records[:_ROWS_SHOWN]
    )
    first_rows = tuple(tuple(cell[:_CHARACTERS_SHOWN] for cell in row) for row in cells)
    return TableReading(file, tuple(columns), used, first_rows)


def check_columns(table: TableReading, options: ReadOptions) -> None:
    name = f"{table.name} (header in row {table.header_row})"
    chosen = [role for role, column in options.columns.items() if column != NO_COLUMN]
    for role in dict.fromkeys((*options.needs, *chosen)):
        found, wanted = find(role, table.columns, options), options.columns.get(role, role)
        if len(found) > 1:
            problem = f"Several columns of {name} could hold the {role}"
            raise ColumnQuestion(problem, role, replace(table, used=_without(table, role)), found)
        if not found:
            wanted = f"for the {role}" if wanted == NO_COLUMN else f"named {wanted}"
            problem = f"{name} has no column {wanted} among these"
            raise ColumnQuestion(problem, role, table, table.columns)


def _without(table: TableReading, role: str) -> dict[str, str]:
    return {each: column for each, column in table.used.items() if each != role}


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
    gold, text = None, _text_in(found["text"])
    try:
        gold = None if is_missing(found["keyphrases"]) else parse_gold(found["keyphrases"])
        rejected = tuple(entry[0] for entry in parse_gold(found["rejected"] or []))
    except ValueError as error:
        if "keyphrases" in options.needs:
            return Document(identity, error=f"{place}: {error}.")
    if not (isinstance(text, str) and find("text", fields, options)):
        wanted = options.columns.get("text", "text")
        return Document(identity, error=f'{place} has no string under "{wanted}".').with_gold(gold)
    title = found["title"].strip() if isinstance(found["title"], str) else ""
    if title and is_non_answer(text):  # A record without an abstract still has its title.
        text = ""
    if not text.lstrip().startswith(title):
        text = f"{title}\n\n{text}"
    stemmed, partial = is_true(found["stemmed"]), is_true(found["partial"])
    return Document(
        identity,
        text,
        stemmed=stemmed,
        rejected_keyphrases=rejected,
        partly_marked=partial,
        is_empty_cell=is_missing(found["text"]) and not title,
    ).with_gold(gold and _with_tokens_joined(gold, text))


def is_true(cell: Any) -> bool:
    return str(cell).strip().lower() in ("true", "1", "yes")


def _text_in(value: Any) -> Any:
    """Read a missing text as an empty one, and join one that is a list of tokens or sentences."""
    if is_missing(value):
        return ""
    is_printed_list = isinstance(value, str) and value.startswith(("['", '["'))
    parts = printed_value(value) if is_printed_list else value
    if is_sequence(parts) and all(isinstance(part, str) for part in parts):
        return " ".join(parts)
    return value


def _with_tokens_joined(gold: Gold, text: str) -> Gold:
    """An inner list holds alternatives, unless the text has most such lists as one phrase."""
    joined = [" ".join(entry).lower() for entry in gold if len(entry) > 1]
    if not joined or any(" " in wording for entry in gold for wording in entry):
        return gold
    lower = text.lower()
    are_tokens = 2 * sum(phrase in lower for phrase in joined[:50]) >= len(joined[:50])
    return tuple((" ".join(entry),) for entry in gold) if are_tokens else gold
