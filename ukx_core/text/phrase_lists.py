"""Lists of phrases as people type them."""

import re
from collections.abc import Sequence

_COMMA = re.compile(r"(?<!\d),|,(?!\d)")
_BULLET = re.compile(r"^(?:[-*•]|\d{1,2}[.)]) ")


def split_phrases(listed: str) -> list[str]:
    """Phrases from one string. Commas separate only where nothing stronger does."""
    lines = [line for line in re.split(r"[\r\n]", listed) if line.strip()]
    # In a list of one phrase a line, the odd comma belongs to its phrase.
    has_commas = sum(bool(_COMMA.search(line)) for line in lines) * 2 >= len(lines)
    separator = _COMMA if has_commas and not re.search("[;|]", listed) else re.compile("[;|]")
    parts = (part for line in lines for part in separator.split(line))
    return [" ".join(part.split()) for part in parts if part.strip()]


def join_phrases(phrases: Sequence[str]) -> str:
    """Without a semicolon, a lone phrase with a comma would be read back as two."""
    return "; ".join(phrases) + ";" * (len(phrases) == 1 and "," in phrases[0])


def split_entries(typed: str) -> tuple[tuple[str, ...], ...]:
    """Typed gold. An equals sign joins alternatives; bullets, quotes and a last full stop go."""
    entries = (
        tuple(filter(None, map(_bare, _BULLET.sub("", phrase).split("="))))
        for phrase in split_phrases(typed)
    )
    return tuple(filter(None, entries))


def _bare(wording: str) -> str:
    bare = wording.strip(' "“”‘[]')
    is_abbreviated = re.search(r"\.\w\.$", bare)
    return bare if is_abbreviated else bare.rstrip('."”')
