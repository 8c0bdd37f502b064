"""Tell a name that a wrapped line cuts, as "Monte" and "Carlo", from the end of a heading or item.

A heading, a list item or a line of an address starts on a line of its own and stops short. A line
of prose fills the column, or carries on from the text before it.
"""

import regex

from ukx_core.text.layout.raw_text import FULL_LINE, NAME, Line, RawText

_LAST_WORD = regex.compile(NAME)
_FIRST_WORD = regex.compile(rf"({NAME})[,;.)]*")
_NEW_SENTENCE = regex.compile(r"\p{Ll}{3}[.!?][\"')”’]*\h+\p{Lu}")
_FINISHED = regex.compile(r"[.!?:][\"')”’]*\h*$")
# Past this share of the width, the next word would hardly have fitted on the line.
_NO_ROOM = 0.9


def is_name_wrapped(
    raw: RawText, above: list[Line], line: Line, following: Line, width: float
) -> bool:
    """Whether a name runs from `line` on to `following`. `above` are the lines that lead to it."""
    first = following.text.split()[0]
    if not (_is_one_name(raw, line.text.split()[-1], first) and _are_prose(raw, line, following)):
        return False
    so_far = " ".join(each.text for each in (*above, line))
    if not raw.is_sentence(line._replace(text=f"{so_far} {following.text}")):
        return False
    if _NEW_SENTENCE.search(line.text):
        return True
    carries_on = above and _is_full(above[-1], width) and not _FINISHED.search(above[-1].text)
    # A long heading wraps too, but then the text has had no full stop, and a plain word follows.
    if carries_on and (_NEW_SENTENCE.search(so_far) or not raw.opens_sentence(first)):
        return True
    has_no_room = len(line.text.rstrip()) + 1 + len(first) > _NO_ROOM * width
    return has_no_room and _is_full(following, width)


def _is_one_name(raw: RawText, last: str, first: str) -> bool:
    opening = _FIRST_WORD.fullmatch(first)
    if not (opening and _LAST_WORD.fullmatch(last)):
        return False
    return not raw.is_stop(opening[1])


def _are_prose(raw: RawText, line: Line, following: Line) -> bool:
    """Whether both have words in lower case, unlike a title or a name on a line of its own."""
    goes_on = any(word.islower() and not raw.is_stop(word) for word in following.words)
    ends = following.text.rstrip().endswith(".")
    return any(word.islower() for word in line.words) and (goes_on or ends)


def _is_full(line: Line, width: float) -> bool:
    return len(line.text.rstrip()) >= FULL_LINE * width
