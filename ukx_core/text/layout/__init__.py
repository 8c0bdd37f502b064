"""The one step that tells prose from the rest, and finds where no phrase may run on."""

import bisect
import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ukx_core.text.language import Language
from ukx_core.text.layout import breaks, code, messages, publications
from ukx_core.text.layout.page import MARKUP, Page, Region

__all__ = ["MARKUP", "Layout", "mark"]

# Where two regions overlap, the one that is found first counts.
_FINDERS = (
    code.front_matter,
    code.blocks,
    publications.reference_list,
    messages.headers,
    messages.courtesies,
    publications.authors,
    publications.notices,
    publications.labels,
    messages.speakers,
    code.markup,
    publications.citations,
    publications.statistics,
    code.names,
    breaks.list_markers,
)


@dataclass(frozen=True)
class Layout:
    """In characters of the original text, in text order."""

    regions: tuple[Region, ...] = ()
    breaks: tuple[int, ...] = ()
    """Where a sentence must start, although no blank line or space says so."""

    def kinds_at(self, places: Sequence[int]) -> tuple[str, ...]:
        """For rising places in the text, the kind of region that holds each. Empty for prose."""
        kinds = [""] * len(places)
        for region in self.regions:
            first, last = (bisect.bisect_left(places, at) for at in (region.start, region.end))
            kinds[first:last] = [region.kind] * (last - first)
        return tuple(kinds)


def mark(text: str, language: Language) -> Layout:
    page = Page(text, language)
    regions = _apart(len(text), (region for find in _FINDERS for region in find(page)))
    edges = (at for region in regions if not region.inline for at in (region.start, region.end))
    return Layout(regions, tuple(sorted({*breaks.find(page, regions), *edges})))


def _apart(size: int, regions: Iterable[Region]) -> tuple[Region, ...]:
    """Each region keeps what no earlier one has taken."""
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
