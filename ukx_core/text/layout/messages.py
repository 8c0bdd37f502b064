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
    compiled,
    cue,
)

_HEADER, _GREETING, _SIGNATURE = "a mail header", "a greeting", "a sign-off"
_MARGIN = rf"{LINE_START}[>\h]{{0,8}}"
_SIGNATURE_LINES, _SIGNATURE_WIDTH = 8, 80
_SPEAKER = "a speaker's label"
_DATE, _CLOCK = r"[\d/.-]{6,10},?\h", r"\d\d?[:.]\d\d(?::\d\d)?(?:\h?[APap]\.?\h?[Mm]\.?)?"
_TIME = rf"[\[(]?(?:{_DATE}|(?=\d\d?:)){_CLOCK}[\])]?"
_STAMP = regex.compile(rf"\u200e?\[?{_DATE}{_CLOCK}(?:\]|\h-)\h")
_PERSON = rf"(?:(?:{NAME}[.,]?|v[ao]n|d[aei]r?)\h){{0,3}}(?:{NAME}|\d\d?)"
_TURN = regex.compile(
    rf"""
      (?P<before>{_STAMP.pattern}) (?P<who>[^:]{{1,40}}):\h
    | \h*(?P<before>{_TIME}\h+(?:-\h)?)? \**
      (?: <(?P<who>[^\s<>]{{2,30}})>(?(before)|(?!))
        | (?P<who>{_PERSON}|[a-z][\w.]{{2,24}})
          (?: (?:\h\([^()]{{1,40}}\))? \**:\**(?=\h|$) | \h+(?:[—-]\h)?(?P<after>{_TIME})\h*$ )
      )""",
    regex.VERBOSE,
)
# The times of a caption, with the speaker on the line below them or in a tag.
_CAPTION_HEAD = rf"""
      \AWEBVTT{IN_LINE}*
    | {LINE_START}[\d:.,]{{3,12}}\h-->\h{IN_LINE}*
      (?: \r?\n{_PERSON}(?:\h\([^()]{{1,40}}\))?\h*(?=\r?\n\S) | \r?\n<v\h[^<>]{{1,80}}> )?
"""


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
    closing = compiled(rf"[>\h]*(?:{cue(cues.sign_offs)}(?:,(?:\h{NAME}){{0,3}}|[.!])?|--)\h*")
    for index, line in enumerate(raw.lines):
        if index and closing.fullmatch(line.text):
            end = line.end
            for below in raw.lines[index + 1 : index + 1 + _SIGNATURE_LINES]:
                is_said = raw.is_sentence(below) or below.text.rstrip().endswith(("?", ":"))
                if is_said or len(below.text) > _SIGNATURE_WIDTH:
                    break
                end = below.end
            yield Region(line.start, end, _SIGNATURE)


def chat_notices(raw: RawText) -> Iterator[Region]:
    """Find what the program wrote: in a chat's export, and between the turns of a transcript."""
    yield from raw.matches(_CAPTION_HEAD, _SPEAKER)
    turns = {line: _TURN.match(line.text) for line in raw.lines if _STAMP.match(line.text)}
    is_chat = sum(map(bool, turns.values())) > len(turns) / 2
    notice = compiled(rf"\h*(?:\u200e|<[^<>]+>\h*$|.{{0,80}}{cue(raw.language.cues.notices)})")
    for line, turn in turns.items() if is_chat else ():
        if turn is None or notice.match(line.text, turn.end()):
            yield Region(line.start, line.end, "a notice of the chat program")


def emoji_codes(raw: RawText) -> Iterator[Region]:
    return raw.matches(r"(?<![\w/])(?::(?:[a-z][a-z\d_+-]{1,40}|[+-]1):){1,20}(?!\w)", "an emoji")


def speakers(raw: RawText) -> Iterator[Region]:
    """A label that opens a line is a speaker's if turns alternate; in a glossary they do not."""
    turns = [(line, match) for line in raw.lines if (match := _TURN.match(line.text))]
    counts = Counter(match["who"] for _, match in turns)
    talk = compiled(cue(raw.language.cues.speech) + r"|\?")
    spoken = sum(bool(talk.search(line.text, match.end())) for line, match in turns)
    is_talk = len(counts) > 1 and spoken >= len(turns) / 2
    for line, match in turns:
        if is_talk or counts[match["who"]] > 1 or match["before"] or match["after"]:
            yield Region(line.start, line.start + match.end(), _SPEAKER)
