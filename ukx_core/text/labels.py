"""Read labels in any usual form (a list, a table's cell or a .key file), and write them back."""

import ast
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from numbers import Real
from typing import Any

from ukx_core.document import Gold
from ukx_core.keyphrase import Keyphrase

_NO_COMMA = re.compile(r"""(["'])(?=\s+["'])""")
_TYPED_SCALAR = re.compile(r"\b(?:np\.(?:float|int|str_)\d*|tensor)\(")  # np.float64(0.5)
_COMMA = re.compile(r"(?<!\d),|,(?!\d)|[，、]")
_SEMICOLON_OR_BAR = re.compile("[;|；｜]")


def parse_gold(value: Any) -> Gold:
    """Read a separated string, or a list of phrases, of their alternatives or of scored ones."""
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


def is_missing(cell: object) -> bool:
    """Recognise None, and the forms that NumPy and pandas give to an empty cell."""
    return cell is None or (not isinstance(cell, str) and str(cell) in ("nan", "NaT", "<NA>"))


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
    found = printed_value(spelled)
    if isinstance(found, list | tuple | set):
        return sorted(found, key=str) if isinstance(found, set) else list(found)
    return split_labels(spelled)


def printed_value(spelled: str) -> Any:
    """Read a list or a dict as JSON, Python or NumPy print it. Return None for anything else."""
    bare = spelled.strip()
    if re.fullmatch(r"""[\[({]\s*(?:(?:["'\[({]|np\.).*)?[\])}]""", bare, re.DOTALL):
        # Python would join NumPy's 'a' 'b' into one string.
        as_python = _NO_COMMA.sub(r"\1,", _TYPED_SCALAR.sub("(", bare))
        for parse, text in ((json.loads, bare), (ast.literal_eval, as_python)):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return parse(text)
    return None


def split_labels(listed: str) -> list[str]:
    """Split at semicolons, bars and line breaks. Commas separate only where those do not."""
    lines = [line for line in re.split(r"[\r\n]", listed) if line.strip()]
    # In a list of one phrase a line, the odd comma belongs to its phrase.
    has_commas = sum(bool(_COMMA.search(line)) for line in lines) * 2 >= len(lines)
    separator = _COMMA if has_commas and not _SEMICOLON_OR_BAR.search(listed) else _SEMICOLON_OR_BAR
    parts = (part for line in lines for part in separator.split(line))
    return [" ".join(part.split()) for part in parts if part.strip()]


def join_labels(phrases: Sequence[str]) -> str:
    """Join with semicolons. Without one, a lone phrase with a comma would be read back as two."""
    if len(phrases) == 1 and _COMMA.search(phrases[0]):
        return f"{phrases[0]};"
    return "; ".join(phrases)


def json_labels(gold: Gold | None) -> list[str | tuple[str, ...]]:
    """List the labels as a JSON file does, where only one with alternatives is an inner list."""
    return [entry if len(entry) > 1 else entry[0] for entry in gold or ()]
