"""Find the headers, greetings, signatures and speakers of mails, chats and transcripts."""

from collections import Counter
from collections.abc import Iterator

import regex

from ukx_core.text.layout.raw_text import (
    EMAIL,
    IN_LINE,
    LINE_END,
    LINE_START,
    NAME,
    RawText,
    Region,
    cue,
)

_HEADER, _GREETING, _SIGNATURE = "a mail header", "a greeting", "a sign-off"
_MARGIN = rf"{LINE_START}[>\h]{{0,8}}"
_SIGNATURE_LINES, _SIGNATURE_WIDTH = 8, 80
_TIME = r"[\[(]?(?:[\d/.-]{6,10},?\h)?\d\d?:\d\d(?::\d\d)?(?:\h?[APap][Mm])?[\])]?"
_TURN = regex.compile(
    rf"""
    \h*(?P<before>{_TIME}\h+(?:-\h)?)? \**
    (?: <(?P<who>[^\s<>]{{2,30}})>(?(before)|(?!))
      | (?P<who>(?:{NAME}\.?\h){{0,3}}(?:{NAME}|\d\d?)|[a-z][\w.]{{2,24}})
        (?: (?:\h\([^()]{{1,40}}\))? \**:\**(?=\h|$) | \h+(?:[—-]\h)?(?P<after>{_TIME})\h*$ )
    )""",
    regex.VERBOSE,
)


def headers(raw: RawText) -> Iterator[Region]:
    cues = raw.language.cues
    fields = list(raw.matches(rf"{_MARGIN}{cue(cues.mail_headers)}:{IN_LINE}*", _HEADER))
    subjects = list(raw.matches(rf"{_MARGIN}{cue(cues.subject)}:(?:\h*(?i:re|fwd?):)*", _HEADER))
    if (
        subjects
        or len(fields) > 1
        or any(regex.search(EMAIL, raw.text[a:b]) for a, b, *_ in fields)
    ):
        yield from fields
    yield from subjects
    quoting = rf"On\h{IN_LINE}{{5,160}}\hwrote: | -{{2,}}\h?\w+\h[Mm]essage\h?-{{2,}}"
    yield from raw.matches(f"{_MARGIN}(?:{quoting})", _HEADER)


def greetings_and_signatures(raw: RawText) -> Iterator[Region]:
    cues = raw.language.cues
    addressed = rf"(?:\h+[\p{{L}}.'’/&-]{{1,30}}){{0,4}}(?=\h*[,!:]|\h*{LINE_END})"
    yield from raw.matches(rf"{_MARGIN}{cue(cues.greetings)}{addressed}", _GREETING)
    yield from raw.matches(rf"{cue(cues.audiences)}(?=[,:])", _GREETING)
    yield from raw.matches(
        rf"{cue(cues.small_print)}(?:[^.\r\n]|\r?\n(?=\p{{Ll}})){{0,400}}", "a mail's small print"
    )
    signed = rf"(?<=[.!?]\h)(?=\p{{Lu}}){cue(cues.sign_offs)},(?:\h{NAME}){{1,3}}\h*{LINE_END}"
    yield from raw.matches(signed, _SIGNATURE)
    closing = regex.compile(rf"[>\h]*(?:{cue(cues.sign_offs)}(?:,(?:\h{NAME}){{0,3}}|[.!])?|--)\h*")
    for index, line in enumerate(raw.lines):
        if index and closing.fullmatch(line.text):
            end = line.end
            for below in raw.lines[index + 1 : index + 1 + _SIGNATURE_LINES]:
                is_said = raw.is_sentence(below) or below.text.rstrip().endswith(("?", ":"))
                if is_said or len(below.text) > _SIGNATURE_WIDTH:
                    break
                end = below.end
            yield Region(line.start, end, _SIGNATURE)


def speakers(raw: RawText) -> Iterator[Region]:
    """A label that opens a line is a speaker's if turns alternate; in a glossary they do not."""
    turns = [(line, match) for line in raw.lines if (match := _TURN.match(line.text))]
    counts = Counter(match["who"] for _, match in turns)
    talk = regex.compile(cue(raw.language.cues.speech) + r"|\?")
    spoken = sum(bool(talk.search(line.text, match.end())) for line, match in turns)
    is_talk = len(counts) > 1 and spoken >= len(turns) / 2
    for line, match in turns:
        if is_talk or counts[match["who"]] > 1 or match["before"] or match["after"]:
            yield Region(line.start, line.start + match.end(), "a speaker's label")
