"""Find the non-prose parts of papers and articles: authors, labels, citations and notices."""

import itertools
from collections.abc import Iterator

import regex

from ukx_core.text.layout.raw_text import (
    EMAIL,
    IN_LINE,
    LINE_END,
    LINE_START,
    NAME,
    Line,
    RawText,
    Region,
    compiled,
    cue,
)

_AUTHORS, _CITATION = "the authors' names and addresses", "a citation"
_OPENING_CHARACTERS = 4000
YEAR = r"(?:1[89]|20)\d\d[a-z]?\b"
NUMBERED = r"\h{0,40}(?:\#{1,6}\h)?(?:[\dIVX]{1,4}(?:\.\d\d?){0,2}\.?\h{1,4})?\**"
_SURNAME = rf"(?:(?:van|von|de[nrl]?|la)\s){{0,2}}{NAME}"
_COAUTHORS = rf"(?:(?:,\s{_SURNAME}){{0,5}},?\s(?:and|&)\s{_SURNAME})"
# A full stop ends a notice only where a sentence follows, so "Ltd. All" and "B.V." do not.
_REST_OF_NOTICE = rf"(?:(?!\.\h\p{{Lu}}\p{{Ll}}*\h\p{{Ll}}){IN_LINE}){{0,200}}"
# Databases put a notice before an abstract with no full stop, and often with no space.
_OPENS_SENTENCE = (
    r"(?<=\p{Ll}{2}|\p{Lu}{3}|\.)(?!Link|Nature|Open)\p{Lu}(?:\p{Ll}+\b|\h\p{Ll})"
    r"|(?<=\h)(?!All\h|Published)\p{Lu}\p{Ll}*\h(?!on\hbehalf|(?:and|of|for|under)\h)\p{Ll}+,?\h\p{Ll}"
)
_LEADING_NOTICE = rf"(?:(?!{_OPENS_SENTENCE}){IN_LINE}){{0,200}}+(?={_OPENS_SENTENCE})"


def authors(raw: RawText) -> Iterator[Region]:
    cues = raw.language.cues
    names = rf"(?:[,\h]{{1,3}}(?:{NAME}\.?|and|&)){{2,12}}"
    yield from raw.matches(
        rf"{LINE_START}[(*\h]{{0,8}}{cue(cues.bylines)}(?::{IN_LINE}{{0,200}}|{names}[).\h]*){LINE_END}",
        _AUTHORS,
    )
    institution = compiled(rf"(?=\p{{Lu}}){cue(cues.institutions)}")
    opening = [line for line in raw.lines[1:] if line.start < _OPENING_CHARACTERS]
    if not any("@" in line.text or institution.search(line.text) for line in opening):
        return
    abstract = compiled(rf"\h*{cue(cues.abstract)}")
    for is_names, group in itertools.groupby(
        opening, lambda line: _looks_like_names(raw, line) and not abstract.match(line.text)
    ):
        run = list(group)
        if not is_names:
            continue
        before_abstract = abstract.match(raw.text[run[-1].end : run[-1].end + 40].lstrip())
        if any(
            regex.search(EMAIL, line.text)
            or (institution.search(line.text) and (before_abstract or line.text.count(",") > 1))
            for line in run
        ):
            for line in itertools.dropwhile(lambda line: _continues_title(raw, line), run):
                yield Region(line.start, line.end, _AUTHORS)


def _looks_like_names(raw: RawText, line: Line) -> bool:
    bare = line._replace(text=" ".join(part for part in line.text.split() if "@" not in part))
    words = [word for word in bare.words if len(word) > 3 and not raw.is_stop(word)]
    return sum(word.islower() for word in words) <= len(words) / 4


def _continues_title(raw: RawText, line: Line) -> bool:
    """Tell a title from a name: a title's words occur again in lower case."""
    words = [word.lower() for word in line.words if len(word) > 3 and not raw.is_stop(word)]
    again = sum(raw.has_word_starting(word.rstrip("s")) for word in words)
    is_place = regex.search(cue(raw.language.cues.institutions), line.text)
    return again > 0 and again >= len(words) / 2 and not is_place


def notices(raw: RawText) -> Iterator[Region]:
    sign = r"(?:©|&copy;|\([Cc]\)(?=\h{0,2}(?:19|20)\d\d))"
    opening = (
        rf"(?i:(?:crown\h)?copyright\h{{0,2}})?{sign} | Copyright(?=\h(?:19|20)\d\d|\h\([Cc]\))"
    )
    cues = raw.language.cues
    return raw.matches(
        rf"""
          {LINE_START}(?:{opening}){_LEADING_NOTICE}
        | [(\[](?=[^()\[\]]{{0,60}}?{cue(cues.stamps)})(?:[^()\[\]]|\([Cc]\)){{1,200}}[)\]]
        | (?=[\p{{Lu}}©&(c])(?:{opening}|{cue(cues.rights)}){_REST_OF_NOTICE}
        """,
        "a copyright notice",
    )


def labels(raw: RawText) -> Iterator[Region]:
    one = cue(raw.language.cues.section_labels)
    label = rf"(?=\p{{Lu}}){one}(?:(?:,?\h(?i:and|&)\h|,\h|/){one}){{0,3}}"
    return raw.matches(
        rf"""
          {LINE_START}{NUMBERED}{label}\**(?:\h*{LINE_END}|\h?[:—–]|\.(?=\h|{LINE_END})|\h-\h)
        | (?<=[.!?)]\h{{1,2}}){label}(?:\h?:|\h[–-]\h)
        | (?:{LINE_START}|(?<=\.\h))(?=\p{{Lu}}{{3}}){label}(?=\h\p{{Lu}}(?:\p{{Ll}}|\h))
        | (?<=\.\h)\p{{Lu}}{{4,20}}(?:,?\h\p{{Lu}}{{2,20}}){{0,4}}:(?=\h)
        """,
        "a section's label",
    )


def statistics(raw: RawText) -> Iterator[Region]:
    figure = r"(?:\b(?:CI|OR|[AH]?HR|RR|SD|SEM?|IQR)[\h,:=]{1,3}|\b[pPnN]\h?[<=>≤]\h?)-?\.?\d"
    return raw.matches(
        rf"[(\[](?=[^()]{{0,160}}?{figure})[^()]{{1,200}}?[)\]]", "statistics", inline=True
    )


def citations(raw: RawText) -> Iterator[Region]:
    cues = raw.language.cues
    in_brackets = rf"(?<=(?:[(\[;]|\b(?:see|also|e\.g\.,?|cf\.|\d,))\s?){_SURNAME}{_COAUTHORS}?"
    certain = list(
        raw.matches(
            rf"""
            \b(?=[\p{{Lu}}vdl])(?:
              {_SURNAME}\s+(?:et\.?\s+al\b\.?|and\s(?:colleagues|co-?workers))(?:,?\s{YEAR})?
            | {in_brackets},?\s{YEAR}(?=[^()\[\]]{{0,300}}[)\]])
            | {_SURNAME}{_COAUTHORS}\s\({YEAR}
            )""",
            _CITATION,
            inline=True,
        )
    )
    yield from certain
    if certain:  # Elsewhere "Jaws (1975)" is a film.
        yield from raw.matches(rf"\b{_SURNAME}\s\({YEAR}", _CITATION, inline=True)
    number = r"(?:[A-Z]?\d\d?(?:\.\d\d?)*[a-z]?|[IVX]{1,4})\b(?:\(\w{1,3}\))*"
    yield from raw.matches(
        rf"{cue(cues.cross_references)}\.?\s{{1,2}}{number}", "a cross-reference", inline=True
    )
