"""Find the regions of a text that are not prose, and the breaks that no phrase may cross."""

import bisect
import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import regex

from ukx_core.text import signed_words, tex
from ukx_core.text.layout import breaks, code, messages, publications, references, translations
from ukx_core.text.layout.raw_text import MARKUP, RawText, Region
from ukx_core.text.rule_types import Language

__all__ = ["MARKUP", "Layout", "mark"]

_TEX = regex.compile(tex.IN_WORD, regex.VERBOSE)
# Where two regions overlap, the one that is found first counts.
_FINDERS = (
    code.front_matter,
    code.blocks,
    references.reference_lists,
    messages.headers,
    messages.greetings_and_signatures,
    publications.authors,
    publications.notices,
    publications.labels,
    messages.chat_notices,
    messages.speakers,
    code.markup,
    messages.emoji_codes,
    publications.citations,
    publications.statistics,
    code.names,
    breaks.list_markers,
    translations.sentences,
)


@dataclass(frozen=True)
class Layout:
    """A text's regions and breaks, in order, as character offsets into the original."""

    regions: tuple[Region, ...] = ()
    breaks: tuple[int, ...] = ()
    """The offsets at which a sentence must start, although no blank line or space says so."""

    def kinds_at(self, offsets: Sequence[int]) -> tuple[str, ...]:
        """Return the kind of region at each of these ascending offsets, or "" for prose."""
        kinds = [""] * len(offsets)
        for region in self.regions:
            first, last = (bisect.bisect_left(offsets, at) for at in (region.start, region.end))
            kinds[first:last] = [region.kind] * (last - first)
        return tuple(kinds)


def mark(text: str, language: Language) -> Layout:
    raw = RawText(_with_plain_words(text, language), language)
    regions = _without_overlaps(len(text), (region for find in _FINDERS for region in find(raw)))
    edges = (at for region in regions if not region.inline for at in (region.start, region.end))
    return Layout(regions, tuple(sorted({*breaks.find(raw, regions), *edges})))


def _with_plain_words(text: str, language: Language) -> str:
    """Put letters in place of the signs within words, which would pass for markup or code."""
    for pattern in (_TEX, signed_words.inclusive_ending(language)):
        text = pattern.sub(lambda match: "x" * len(match[0]), text)
    return text


def _without_overlaps(size: int, regions: Iterable[Region]) -> tuple[Region, ...]:
    """Trim each region to the characters that no earlier region has taken."""
    taken, kept = bytearray(size), []
    for region in regions:
        start = region.start
        for is_taken, run in itertools.groupby(taken[region.start : region.end]):
            end = start + len(list(run))
            if not is_taken:
                kept.append(region._replace(start=start, end=end))
            start = end
        taken[region.start : region.end] = b"\1" * (region.end - region.start)
    return tuple(sorted(kept))
