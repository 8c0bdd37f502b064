"""The value that the public API returns."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Keyphrase:
    text: str
    score: float
    """Higher is better. Scores compare within one ranking only."""
    spans: tuple[tuple[int, int], ...]
    """`text[start:end]` of the original text, for each occurrence."""
    variants: tuple[str, ...] = ()
    """Other wordings that `spans` covers: spellings, an acronym, a surname. Not inflections."""
