"""Documents as they come from files and go to them."""

import ast
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from numbers import Real
from typing import Any

from ukx_core.files.labels import split_labels
from ukx_core.files.options import TableReading
from ukx_core.keyphrase import Keyphrase

Gold = tuple[tuple[str, ...], ...]
"""One entry a keyphrase, each with its alternative wordings."""

_NO_COMMA = re.compile(r"""(["'])(?=\s+["'])""")


@dataclass(frozen=True)
class Record:
    id: str | int
    text: str = ""
    gold: Gold | None = None
    stemmed: bool = False
    """The gold phrases are Porter stems already."""
    problem: str | None = None
    """Why the document could not be read."""
    notice: str | None = None
    """What of its file was not read."""
    rejected: tuple[str, ...] = ()
    """Phrases that someone has crossed out."""
    partial: bool = False
    """The gold may lack keyphrases, so a phrase that is not in it is not wrong."""
    table: TableReading | None = field(default=None, compare=False, repr=False)
    """On a table's first document."""
    fields: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """All that its row, object or entry held, by name. Each value fits one cell of a table."""
    source: str = field(default="", compare=False, repr=False)
    """The file that it came from, and the sheet if several were read."""


def parse_gold(value: Any) -> Gold:
    """From a separated string, or a list of phrases, of lists of alternatives or of scored ones."""
    entries = _listed(value) if isinstance(value, str) else value
    if not is_sequence(entries):
        raise ValueError("its keyphrases are neither a list nor a string")
    gold = (tuple(str(each) for each in _wordings(entry) if each.strip()) for entry in entries)
    return tuple(entry for entry in gold if entry)


def is_sequence(value: Any) -> bool:
    """Whether going through it gives its items, and not letters, keys or the names of columns."""
    return (
        isinstance(value, Iterable)
        and not isinstance(value, str | bytes | bytearray | Mapping)
        and getattr(value, "ndim", 1) > 0
        and not hasattr(value, "columns")
    )


def _wordings(entry: Any) -> list[str]:
    if isinstance(entry, Keyphrase):
        return [entry.text]
    named: Any = entry.get("text") if isinstance(entry, dict) else entry
    found = list(named) if is_sequence(named) else [named]
    wordings = [each for each in found if isinstance(each, str)]
    is_scored = len(found) == 2 and sum(isinstance(each, Real) for each in found) == 1
    if len(wordings) != len(found) - is_scored:
        raise ValueError(f"its keyphrase {entry!r} is not a string")
    return wordings


def _listed(spelled: str) -> list[Any]:
    """A cell may hold a list as JSON, Python or NumPy print it."""
    bare = spelled.strip()
    if re.fullmatch(r"""[\[({]\s*(?:["'\[({].*)?[\])}]""", bare, re.DOTALL):
        # Python would join NumPy's 'a' 'b' into one string.
        for parse, text in ((json.loads, bare), (ast.literal_eval, _NO_COMMA.sub(r"\1,", bare))):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                if isinstance(found := parse(text), list | tuple | set):
                    return sorted(found) if isinstance(found, set) else list(found)
    return split_labels(spelled)


@dataclass(frozen=True)
class DocumentKeyphrases:
    """One document as it goes to a file."""

    id: str | int
    keyphrases: list[Keyphrase]
    error: str | None = None
    notices: tuple[str, ...] = ()
    language: str = "en"
    marks: dict[str, str] = field(default_factory=dict)
    """What the user said of some phrases: accepted, added or rejected."""

    def to_object(self) -> dict[str, Any]:
        found = {"id": self.id, "keyphrases": list(map(_to_object, self.keyphrases))}
        language = None if self.language == "en" else self.language
        remarks: dict[str, Any]
        remarks = {"error": self.error, "language": language, "notices": list(self.notices)}
        remarks |= {"marks": self.marks}
        return found | {name: remark for name, remark in remarks.items() if remark}


def _to_object(keyphrase: Keyphrase) -> dict[str, Any]:
    return {name: v for name, v in asdict(keyphrase).items() if v or name != "variants"}
