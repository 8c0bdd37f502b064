"""Find the reference lists of a text. Each runs from its heading to its last entry."""

import bisect
import itertools
from collections.abc import Iterator, Sequence

import regex

from ukx_core.text.detection import detect
from ukx_core.text.languages import by_code
from ukx_core.text.layout.publications import NUMBERED, YEAR
from ukx_core.text.layout.raw_text import LINE_END, LINE_START, NAME, Line, RawText, Region, cue

# An entry opens with its number, or with a surname and initials.
_OPENING = regex.compile(
    rf"\W{{0,4}}(?:\[\w{{1,12}}\+?\]|\d{{1,3}}[.)]\h(?=.{{0,60}}[,.:])|{NAME},?\h\p{{Lu}}{{1,3}}[.,])"
)
_DETAIL = regex.compile(
    rf"(?<!\d){YEAR}|\d\h?[-–]\h?\d|\bdoi\b|https?:|\b\p{{Lu}}\.[,\h]|\bet al\b"
)
_FEWEST_WORDS, _STOP_SHARE_OF_PROSE = 8, 0.28
_LONGEST_TITLE, _LONGEST_HEADING, _LONGEST_GAP = 300, 60, 600


def reference_lists(raw: RawText) -> Iterator[Region]:
    heading = rf"{LINE_START}{NUMBERED}{cue(raw.language.cues.references)}\**:?\h*{LINE_END}"
    headings = list(raw.matches(heading, "the reference list"))
    starts = [line.start for line in raw.lines] if headings else []
    for found, following in itertools.zip_longest(headings, headings[1:]):
        stop = following.start if following else len(raw.text)
        first, last = (bisect.bisect_left(starts, at) for at in (found.end, stop))
        if end := _end_of_entries(raw, raw.lines[first:last]):
            yield found._replace(end=end)


def without_references(text: str) -> str:
    for region in reversed(list(reference_lists(RawText(text, by_code(detect(text)))))):
        text = text[: region.start] + text[region.end :].lstrip()
    return text


def _end_of_entries(raw: RawText, lines: Sequence[Line]) -> int:
    """Go on until a new section opens, or until more prose has passed than a title could hold."""
    end, prose = 0, 0
    is_open = False  # Whether the last entry still lacks its full stop.
    for at, line in enumerate(lines):
        is_apart = line.start in raw.paragraph_starts
        is_wrapped = is_open and not is_apart
        if not is_wrapped and _opens_section(raw, line, lines[at + 1 : at + 2] if is_apart else ()):
            break
        if _is_prose(raw, line):
            prose += len(line.text)
        elif is_wrapped or _OPENING.match(line.text) or _DETAIL.search(line.text):
            end, prose = line.end, 0
        is_open = end == line.end and not regex.search(r"[.。\d/]\W*$", line.text[-10:])
        if prose > _LONGEST_TITLE or line.end - (end or lines[0].start) > _LONGEST_GAP:
            break
    else:  # The text ends, so the last lines are entries too, though they have no year.
        end = lines[-1].end if lines and not prose else end
    return end


def _opens_section(raw: RawText, line: Line, below: Sequence[Line]) -> bool:
    """Recognise a usual heading by its words, and any other by the prose `below` it."""
    cues = raw.language.cues
    usual = rf"{NUMBERED}(?=\p{{Lu}})(?:{cue(cues.appendix)}|{cue(cues.section_labels)}\W*$)"
    is_short = len(line.text) <= _LONGEST_HEADING and not line.text.rstrip().endswith(".")
    is_heading = is_short and not (_OPENING.match(line.text) or _DETAIL.search(line.text))
    return bool(regex.match(usual, line.text)) or (
        is_heading and any(_is_prose(raw, each) for each in below)
    )


def _is_prose(raw: RawText, line: Line) -> bool:
    """Sentences have more stop words than names, titles and numbers do."""
    if _OPENING.match(line.text) and _DETAIL.search(line.text):
        return False
    if not raw.language.has_spaces:
        return "。" in line.text
    words = line.text.split()
    stops = sum(word in raw.language.stop_words for word in words)
    return len(words) >= _FEWEST_WORDS and stops >= _STOP_SHARE_OF_PROSE * len(words)
