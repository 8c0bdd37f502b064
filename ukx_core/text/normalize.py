"""Clean a text for the tagger while remembering where each character came from."""

import html
import unicodedata
from array import array
from collections.abc import Container, Sequence
from dataclasses import dataclass

import regex

from ukx_core.text import tex
from ukx_core.text.rule_types import Language
from ukx_core.text.search import substrings_among

_LINE_BREAK = r"(?:\r\n|[\n\r\v\x85\u2028])"
_BREAKS = regex.compile(_LINE_BREAK)
_LINE_END_HYPHEN = rf"""
    (?P<hyphen>[-\u2010\u2011\xad])
    (?<=(?P<head>(?<![\p{{L}}\p{{N}}\p{{M}}])[\p{{L}}\p{{N}}\p{{M}}]{{1,40}}).)
    \h*{_LINE_BREAK}\h*(?=(?P<tail>[\p{{L}}\p{{N}}]{{1,40}}))
"""
_SPLIT_WORD = regex.compile(_LINE_END_HYPHEN, regex.VERBOSE)
_COMPOUND = regex.compile(r"[\p{L}\p{N}\p{M}-]{1,200}")
_SPECIAL = regex.compile(
    rf"""
    (?![!-\#%'-,.-Z\]-z\x20][!-~]|[!-%'-,.-~]\x20) (?:  # Plain text is passed over quickly.
      {_LINE_END_HYPHEN}
    | (?P<entity>&(?:amp;)?(?:[A-Za-z]{{2,8}}|\#\d{{2,6}}|\#x[\dA-Fa-f]{{2,5}});)
    | (?P<tex>{tex.IN_WORD})
    | (?P<footnote>(?<=\p{{Ll}}{{3}}[.,]?)[¹²³⁰⁴-⁹]+|[™®©℠])
    | (?P<space>[\s\p{{Cc}}]{{2,}}|(?!\x20)[\s\p{{Cc}}])
    | (?P<invisible>[\p{{Cf}}\p{{Variation_Selector}}\u034f]+)
    | (?P<cluster>\P{{M}}\p{{M}}+|[^\x00-\x7f])
    )""",
    regex.VERBOSE,
)
# A line of Chinese can end inside a word. `layout/` says where the writer meant the break.
_BETWEEN_HAN = regex.compile(r"(?<=\p{Han})\h*\r?\n\h*\p{Han}")
_PLAIN_PUNCTUATION = str.maketrans("‘’‛ʼ“”„‐‑", "''''\"\"\"--")
_UNWANTED = regex.compile(r"[\p{Cs}\p{Variation_Selector}]")
# Unicode's stream-safe format allows a letter 30 marks. Putting more in order takes quadratic time.
_LONGEST_CLUSTER = 31

PARAGRAPH = "\n"
LINE = "\t"


@dataclass(frozen=True)
class NormalizedText:
    """`text[i]` came from the original's `[starts[i], ends[i])`.

    White space is one character: a space, LINE for a line break or PARAGRAPH for a blank line.
    """

    text: str
    starts: Sequence[int]
    ends: Sequence[int]


def normalize(original: str, language: Language, *, markup: bool = True) -> NormalizedText:
    """Clean the text. With `markup`, HTML's &amp; and a word's TeX become what they stand for."""
    pieces: list[str] = []
    starts, ends = array("i"), array("i")
    spellings = _spellings_in_use(original)

    def keep(start: int, end: int) -> None:
        pieces.append(original[start:end])
        starts.extend(range(start, end))
        ends.extend(range(start + 1, end + 1))

    position = 0
    for match in _SPECIAL.finditer(original):
        keep(position, match.start())
        if (match["entity"] or match["tex"]) and not markup:
            keep(match.start(), position := match.end())
            continue
        replacement = _replacement(match, spellings, language)
        pieces.append(replacement)
        starts.extend([match.start()] * len(replacement))
        ends.extend([match.end()] * len(replacement))
        position = match.end()
    keep(position, len(original))
    return NormalizedText("".join(pieces), starts, ends)


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


def _spellings_in_use(text: str) -> set[str]:
    """Find how the text writes its split words elsewhere: as one word, or with the hyphen."""
    wanted = {
        _fold(match["head"]) + joint + _fold(match["tail"])
        for match in _SPLIT_WORD.finditer(text)
        for joint in ("", "-")
    }
    if not wanted:
        return set()
    return substrings_among(wanted, {_fold(word) for word in _COMPOUND.findall(text)})


def _replacement(match: regex.Match[str], spellings: Container[str], language: Language) -> str:
    if match["hyphen"]:
        soft = match["hyphen"] == "\xad"
        return "" if soft else _line_end_hyphen(match["head"], match["tail"], spellings, language)
    if match["entity"]:
        return normalize(html.unescape(html.unescape(match[0])), language, markup=False).text
    if match["tex"]:
        return normalize(tex.plain(match[0]), language, markup=False).text
    if match["footnote"]:
        return " "
    if match["space"]:
        breaks = len(_BREAKS.findall(match[0]))
        if breaks > 1 or "\u2029" in match[0]:
            return PARAGRAPH
        if breaks and _BETWEEN_HAN.match(match.string, match.start()):
            return ""
        return LINE if breaks else " "
    if match["invisible"]:
        return ""
    plain = _UNWANTED.sub("", match[0][:_LONGEST_CLUSTER]) or "\ufffd"
    return unicodedata.normalize("NFKC", plain).translate(_PLAIN_PUNCTUATION)


def _line_end_hyphen(head: str, tail: str, spellings: Container[str], language: Language) -> str:
    """Tell a typesetter's hyphen from a compound's: by the text's own usage, then by frequency."""
    if not (head[-1].isalpha() and tail[0].isalpha()) or (head[-1].islower() and tail[0].isupper()):
        return "-"
    head, tail = _fold(head), _fold(tail)
    if f"{head}-{tail}" in spellings:
        return "-"
    joined = language.frequency(head + tail)
    halves = min(language.frequency(head), language.frequency(tail))
    # Common compounds are often misspelt as one word, so those need more evidence.
    if head + tail in spellings or joined >= (3 if halves >= 4.5 and len(head) > 3 else 2.5):
        return ""
    if tail in ("and", "or"):
        return "- "
    return "-" if halves >= 3 else ""
