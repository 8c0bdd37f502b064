"""Find where one list item, table cell, heading or sentence ends and the next begins."""

import bisect
import itertools
import statistics
from collections.abc import Iterator, Sequence

import regex

from ukx_core.text.layout import wrapped_names
from ukx_core.text.layout.code import DOMAINS
from ukx_core.text.layout.raw_text import FULL_LINE, LINE_START, MARKUP, Line, RawText, Region

_MARKER = r"""
    (?: [•·▪▫◦‣⁃●○■□➢➤►✓✔\p{Co}] | -(?=\p{L}) | [-–—*+o§Ø](?=\h)
      | (?:\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\) | (?:\d{1,2}|[a-z]|[ivx]{2,4})\.)(?=\h) | \#{1,6}(?=\h)
    ) (?:\h{1,3}\[[\ xX]\])?
"""
_CELL_EDGE = regex.compile(r"(?<=\S)(?:\x20?\t|\x20{3}|\x20?\|)")
_MISSING_SPACE = regex.compile(r"(?<=[\p{L}\p{N})]{2}\.{1,3}|\p{Ll}{2}[!?]{1,3})(?=\p{L})")
_ENDS_SENTENCE = regex.compile(r"[.!?][\"')”’]*(?:\s|$)|[。！？]")
_HAN = regex.compile(r"\p{Han}")
_NARROWEST_COLUMN, _WIDEST_COLUMN = 45, 160
_NARROWEST_HAN, _WIDEST_HAN = 10, 100
_ITEM_WORDS = 7
_LINES_ABOVE = 3


def list_markers(raw: RawText) -> Iterator[Region]:
    return raw.matches(rf"{LINE_START}\h{{0,40}}{_MARKER}", MARKUP)


def find(raw: RawText, regions: Sequence[Region]) -> Iterator[int]:
    for paragraph in raw.paragraphs:
        yield from _line_breaks(raw, paragraph)
    yield from (match.end() for match in _CELL_EDGE.finditer(raw.text))
    for match in _MISSING_SPACE.finditer(raw.text):
        index = bisect.bisect(regions, match.start(), key=lambda region: region.start)
        is_marked = index and regions[index - 1].end > match.start()
        if raw.language.has_spaces and not is_marked and _starts_sentence(raw, match.start()):
            yield match.start()


def _starts_sentence(raw: RawText, at: int) -> bool:
    """Tell a missing space from the full stop in "Node.js", "Ph.D" or "ASP.NET"."""
    word = regex.match(r"\p{L}+", raw.text[at : at + 40])[0]
    return raw.is_stop(word) or (len(word) > 2 and word[1:].islower() and word not in DOMAINS)


def _line_breaks(raw: RawText, lines: list[Line]) -> Iterator[int]:
    """Yield the line breaks that the writer made, and not those that only wrap a line."""
    widths = [len(line.text.rstrip()) for line in lines]
    width = statistics.quantiles(widths)[2] if len(lines) > 4 else max(widths)
    open_ends = [_ends_mid_sentence(raw, line) for line in lines]
    is_wrapped = sum(open_ends) > len(lines) / 6
    items = [
        not (is_open or _ENDS_SENTENCE.search(line.text.rstrip(". "))) and _is_brief(line, width)
        for line, is_open in zip(lines, open_ends, strict=True)
    ]
    unpunctuated = not any(_ENDS_SENTENCE.search(line.text) for line in lines)
    block_start = 0
    for index, (line, following) in enumerate(itertools.pairwise(lines)):
        first = following.text.split()[0]
        needed = widths[index] + 1 + len(first)
        if line.text.lstrip().startswith("#") or "\t" in line.text.strip():
            is_break = True
        elif _HAN.match(line.text.rstrip()[-1]) and _HAN.match(first):
            is_full = max(FULL_LINE * width, _NARROWEST_HAN) <= widths[index] <= _WIDEST_HAN
            is_break = unpunctuated or not is_full
        elif open_ends[index]:
            is_break = False
        elif not first[0].islower():
            column = width if is_wrapped else max(width, _NARROWEST_COLUMN)
            is_short = needed < FULL_LINE * column
            looks_ended = is_short or (index == 0 and raw.opens_sentence(first))
            if looks_ended and not unpunctuated:
                above = lines[max(block_start, index - _LINES_ABOVE) : index]
                looks_ended = not wrapped_names.is_name_wrapped(raw, above, line, following, width)
            is_break = (
                looks_ended
                or widths[index] > _WIDEST_COLUMN
                or (unpunctuated and not is_wrapped)
                or _starts_with_stop_word(raw, following)
                or (line.text.isupper() and not following.text.isupper())
            )
        else:
            in_list = any(all(items[at : at + 3]) for at in _triples(index, len(lines)))
            is_break = not is_wrapped and (
                (unpunctuated and (len(lines) > 2 or width < _NARROWEST_COLUMN))
                or (in_list and needed < FULL_LINE * max(width, _NARROWEST_COLUMN))
            )
        if is_break:
            block_start = index + 1
            yield following.start


def _triples(index: int, count: int) -> range:
    """List the starts of the runs of three lines that include this line."""
    return range(max(index - 2, 0), min(index, count - 3) + 1)


def _is_brief(line: Line, width: float) -> bool:
    return len(line.text.split()) <= _ITEM_WORDS or len(line.text) < width / 2


def _ends_mid_sentence(raw: RawText, line: Line) -> bool:
    last = line.text.split()[-1]
    return last.endswith((",", "-")) or (raw.is_stop(last) and last != "A")


def _starts_with_stop_word(raw: RawText, line: Line) -> bool:
    """Accept "The" or "We", but not the acronym in "US policy"."""
    first = line.text.split()[0]
    is_acronym = len(first) > 1 and first.isupper() and not line.text.isupper()
    return raw.is_stop(first) and not is_acronym
