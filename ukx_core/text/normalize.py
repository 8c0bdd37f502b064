"""Clean a text for the tagger while remembering where each character came from."""

import html
import unicodedata
from dataclasses import dataclass

import regex

from ukx_core.text.language import Language

_LINE_BREAK = r"(?:\r\n|[\n\r\v\x85\u2028])"
_BREAKS = regex.compile(_LINE_BREAK)
_SPECIAL = regex.compile(
    rf"""
    (?![!-%'-,.-~\x20][!-~]|[!-%'-,.-~]\x20) (?:  # Plain text is passed over quickly.
      (?<=(?P<head>(?<![\p{{L}}\p{{N}}\p{{M}}])[\p{{L}}\p{{N}}\p{{M}}]{{1,40}}))
        (?P<hyphen>[-\u2010\u2011\xad])\h*{_LINE_BREAK}\h*(?=(?P<tail>[\p{{L}}\p{{N}}]+))
    | (?P<entity>&(?:amp;)?(?:[A-Za-z]{{2,8}}|\#\d{{2,6}}|\#x[\dA-Fa-f]{{2,5}});)
    | (?P<footnote>(?<=\p{{Ll}}{{3}}[.,]?)[¹²³⁰⁴-⁹]+|[™®©℠])
    | (?P<space>[\s\p{{Cc}}]{{2,}}|(?!\x20)[\s\p{{Cc}}])
    | (?P<invisible>[\p{{Cf}}\p{{Variation_Selector}}\u034f]+)
    | (?P<cluster>\P{{M}}\p{{M}}+|[^\x00-\x7f])
    )""",
    regex.VERBOSE,
)
# A full line of Chinese can end inside a word.
_BETWEEN_HAN = regex.compile(r"(?<=[^\r\n]{24}\p{Han})\r?\n\p{Han}")
_PLAIN_PUNCTUATION = str.maketrans("‘’‛ʼ“”„‐‑", "''''\"\"\"--")
_UNWANTED = regex.compile(r"[\p{Cs}\p{Variation_Selector}]")

PARAGRAPH = "\n"
LINE = "\t"


@dataclass(frozen=True)
class Normalized:
    """`text[i]` came from the original's `[starts[i], ends[i])`.

    White space is one character: a space, LINE for a line break or PARAGRAPH for a blank line.
    """

    text: str
    starts: list[int]
    ends: list[int]


def normalize(original: str, language: Language, *, entities: bool = True) -> Normalized:
    """With `entities`, what HTML wrote as &amp; or &#39; is read as the character that it means."""
    pieces: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    folded = _fold(original)

    def keep(start: int, end: int) -> None:
        pieces.append(original[start:end])
        starts.extend(range(start, end))
        ends.extend(range(start + 1, end + 1))

    position = 0
    for match in _SPECIAL.finditer(original):
        keep(position, match.start())
        if match["entity"] and not entities:
            keep(match.start(), position := match.end())
            continue
        replacement = _replacement(match, folded, language)
        pieces.append(replacement)
        starts.extend([match.start()] * len(replacement))
        ends.extend([match.end()] * len(replacement))
        position = match.end()
    keep(position, len(original))
    return Normalized("".join(pieces), starts, ends)


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


def _replacement(match: regex.Match[str], folded: str, language: Language) -> str:
    if match["hyphen"]:
        soft = match["hyphen"] == "\xad"
        return "" if soft else _line_end_hyphen(match["head"], match["tail"], folded, language)
    if match["entity"]:
        return normalize(html.unescape(html.unescape(match[0])), language, entities=False).text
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
    plain = _UNWANTED.sub("", match[0]) or "\ufffd"
    return unicodedata.normalize("NFKC", plain).translate(_PLAIN_PUNCTUATION)


def _line_end_hyphen(head: str, tail: str, folded: str, language: Language) -> str:
    """Tell a typesetter's hyphen from a compound's: by the text's own usage, then by frequency."""
    if not (head[-1].isalpha() and tail[0].isalpha()) or (head[-1].islower() and tail[0].isupper()):
        return "-"
    head, tail = _fold(head), _fold(tail)
    if f"{head}-{tail}" in folded:
        return "-"
    joined = language.frequency(head + tail)
    halves = min(language.frequency(head), language.frequency(tail))
    # Common compounds are often misspelt as one word, so those need more evidence.
    if head + tail in folded or joined >= (3 if halves >= 4.5 and len(head) > 3 else 2.5):
        return ""
    if tail in ("and", "or"):
        return "- "
    return "-" if halves >= 3 else ""
