"""Where one list item, table cell, heading or sentence ends and the next begins."""

import bisect
import itertools
import statistics
from collections.abc import Iterator, Sequence

import regex

from ukx_core.text.layout import wrapped_names
from ukx_core.text.layout.page import FULL_LINE, LINE_START, MARKUP, Line, Page, Region

_MARKER = r"""
    (?: [•·▪▫◦‣⁃●○■□➢➤►✓✔\p{Co}] | -(?=\p{L}) | [-–—*+o§Ø](?=\h)
      | (?:\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\) | (?:\d{1,2}|[a-z]|[ivx]{2,4})\.)(?=\h) | \#{1,6}(?=\h)
    ) (?:\h{1,3}\[[\ xX]\])?
"""
_CELL_EDGE = regex.compile(r"(?<=\S)(?:\x20?\t|\x20{3}|\x20?\|)")
_MISSING_SPACE = regex.compile(r"(?<=[\p{L}\p{N})]{2}\.{1,3}|\p{Ll}{2}[!?]{1,3})(?=\p{L})")
_ENDS_SENTENCE = regex.compile(r"[.!?][\"')”’]*(?:\s|$)")
_NARROWEST_COLUMN, _WIDEST_COLUMN = 45, 160
_ITEM_WORDS = 7
_LINES_ABOVE = 3


def list_markers(page: Page) -> Iterator[Region]:
    return page.matches(rf"{LINE_START}\h{{0,40}}{_MARKER}", MARKUP)


def find(page: Page, regions: Sequence[Region]) -> Iterator[int]:
    for paragraph in page.paragraphs:
        yield from _line_breaks(page, paragraph)
    yield from (match.end() for match in _CELL_EDGE.finditer(page.text))
    for match in _MISSING_SPACE.finditer(page.text):
        place = bisect.bisect(regions, match.start(), key=lambda region: region.start)
        is_marked = place and regions[place - 1].end > match.start()
        if not is_marked and _starts_sentence(page, match.start()):
            yield match.start()


def _starts_sentence(page: Page, at: int) -> bool:
    """Not in "Node.js", "Ph.D" or "ASP.NET". Code and file names are regions by now."""
    word = regex.match(r"\p{L}+", page.text[at : at + 40])[0]
    return page.is_stop(word) or (len(word) > 2 and word[1:].islower())


def _line_breaks(page: Page, lines: list[Line]) -> Iterator[int]:
    """Those that the writer made, and not a program that wraps lines."""
    widths = [len(line.text.rstrip()) for line in lines]
    width = statistics.quantiles(widths)[2] if len(lines) > 4 else max(widths)
    open_ends = [_is_open(page, line) for line in lines]
    is_wrapped = sum(open_ends) > len(lines) / 6
    items = [
        not (is_open or _ENDS_SENTENCE.search(line.text.rstrip(". "))) and _is_brief(line, width)
        for line, is_open in zip(lines, open_ends, strict=True)
    ]
    unpunctuated = not any(_ENDS_SENTENCE.search(line.text) for line in lines)
    block_start = 0
    for place, (line, following) in enumerate(itertools.pairwise(lines)):
        first = following.text.split()[0]
        needed = widths[place] + 1 + len(first)
        if line.text.lstrip().startswith("#") or "\t" in line.text.strip():
            is_break = True
        elif open_ends[place]:
            is_break = False
        elif not first[0].islower():
            column = width if is_wrapped else max(width, _NARROWEST_COLUMN)
            is_short = needed < FULL_LINE * column
            looks_ended = is_short or (place == 0 and page.opens_sentence(first))
            if looks_ended and not unpunctuated:
                above = lines[max(block_start, place - _LINES_ABOVE) : place]
                looks_ended = not wrapped_names.is_cut(page, above, line, following, width)
            is_break = (
                looks_ended
                or widths[place] > _WIDEST_COLUMN
                or (unpunctuated and not is_wrapped)
                or _starts_with_small_word(page, following)
                or (line.text.isupper() and not following.text.isupper())
            )
        else:
            in_list = any(all(items[at : at + 3]) for at in _triples(place, len(lines)))
            is_break = not is_wrapped and (
                (unpunctuated and (len(lines) > 2 or width < _NARROWEST_COLUMN))
                or (in_list and needed < FULL_LINE * max(width, _NARROWEST_COLUMN))
            )
        if is_break:
            block_start = place + 1
            yield following.start


def _triples(place: int, count: int) -> range:
    """The starts of the runs of three lines that hold this line."""
    return range(max(place - 2, 0), min(place, count - 3) + 1)


def _is_brief(line: Line, width: float) -> bool:
    return len(line.text.split()) <= _ITEM_WORDS or len(line.text) < width / 2


def _is_open(page: Page, line: Line) -> bool:
    """Whether the sentence must go on."""
    last = line.text.split()[-1]
    return last.endswith((",", "-")) or (page.is_stop(last) and last != "A")


def _starts_with_small_word(page: Page, line: Line) -> bool:
    """As "The" or "We" does, but not the acronym of "US policy"."""
    first = line.text.split()[0]
    is_acronym = len(first) > 1 and first.isupper() and not line.text.isupper()
    return page.is_stop(first) and not is_acronym
