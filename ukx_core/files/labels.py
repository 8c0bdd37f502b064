"""A document's keyphrases as one string, as a table's cell or a .key file holds them."""

import re
from collections.abc import Sequence

_COMMA = re.compile(r"(?<!\d),|,(?!\d)|[，、]")
_SEMICOLON_OR_BAR = re.compile("[;|；｜]")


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
