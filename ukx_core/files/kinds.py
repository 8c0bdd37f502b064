"""Tell a text file's kind from its first lines and its suffix, and prose from markup."""

import re
from collections import Counter
from enum import Enum, auto

from ukx_core.files import tagged_exports
from ukx_core.files.html import BLOCKS


class Kind(Enum):
    BIBTEX = auto()
    HTML = auto()
    JSON = auto()
    MAIL = auto()
    MARKDOWN = auto()
    NOTEBOOK = auto()
    PROSE = auto()
    SUBTITLES = auto()
    TABLE = auto()
    TAGGED_EXPORT = auto()
    UNKNOWN = auto()


_SUFFIXES = {
    Kind.BIBTEX: ".bib .bibtex",
    Kind.HTML: ".html .htm .xhtml",
    Kind.JSON: ".json .jsonl .ndjson",
    Kind.MARKDOWN: ".md .markdown .mdown .mkd .qmd .rmd",
    Kind.NOTEBOOK: ".ipynb",
    Kind.SUBTITLES: ".srt .vtt .sbv",
    Kind.TABLE: ".csv .tsv",
    Kind.TAGGED_EXPORT: " ".join(tagged_exports.BY_SUFFIX),
    # The paragraphs and comments of these can pass for prose.
    Kind.UNKNOWN: ".tex .adoc .yaml .yml .css .js",
}
_BY_SUFFIX = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_PLAIN_SUFFIXES = ("", ".txt", ".text", ".log", ".rst")

_OPENING_LENGTH = 4000
_COMMENTS = r"(?:%.*\n\s*)*+"
_PROLOGUE = r"(?s:<\?.*?>\s*|<!--.*?-->\s*)*+"
# These openings settle the kind, whatever the suffix says. The first that matches counts.
_SIGNATURES = [
    (Kind.HTML, _PROLOGUE + r"(?i:<!doctype\s+html|<html[\s>])"),
    (Kind.NOTEBOOK, r'\{\s*"cells"\s*:\s*\[\s*\{(?s:.*)"cell_type"'),
    (Kind.UNKNOWN, r"<\?xml\s|\{\\rtf|%!PS|BEGIN:V[A-Z]+\s*\n|\[Script Info\]"),
    (Kind.UNKNOWN, _COMMENTS + r"\\documentclass\b"),
]
# These count where the suffix names no kind.
_OPENINGS = [
    (Kind.BIBTEX, _COMMENTS + r"@[A-Za-z]+\s*\{(?:[^,\s]*+,)?\s*+[\w-]++\s*+="),
    (Kind.MAIL, r"(?:[\w-]+:.*\n(?:[ \t].*\n)*)+(?i:MIME-Version|Content-Type|Message-ID):"),
    (Kind.SUBTITLES, r"WEBVTT\b|(?:\d+\s+)?\d+:\d\d:\d\d[,.]\d+(?: *-->|,\d+:\d\d:\d\d\.)"),
    (Kind.JSON, r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*"(?:[^"\\\n]|\\.)*+"\s*(?:,\s*"|\]\s*$)'),
    (Kind.UNKNOWN, r"From \S+ .*\d{4}\r?\n[\w-]+:"),  # A mailbox holds many mails.
    (Kind.UNKNOWN, _COMMENTS + r"\\(?:chapter|section|begin|input|usepackage|newcommand)\b"),
    (Kind.UNKNOWN, r"#\+[A-Za-z_]+:|<\?php|#!/|\{\{\w"),
]
_FIRST_TAG = re.compile(_PROLOGUE + r"<(?:!DOCTYPE\s+)?([A-Za-z][\w:.-]*+)[\s>]")
_CLOSING_TAG = re.compile(r"</[\w:.-]+>\s*$")
_HTML_TAGS = BLOCKS | {"head", "body", "meta", "title", "style", "script", "a", "span", "b", "i"}

# A line that starts so is markup, whatever follows: a tag, a directive, a time or a heading.
_MARKUP_LINE = re.compile(
    r"""
      <.*>$ | "[^"]+"\s*:\s*["\d\[{] | \#\+\w | \#include | \.[A-Z]{1,2}\b | :[\w-]+:(?:\s|$)
    | \{\d+\}\{ | \[\d+:\d\d\.\d+\] | =+\ \w | \{[\w\ ]+\}: | \w+\ *=\ *\{.*\},$
    """,
    re.VERBOSE,
)
# A line of these shapes, or one that is full of these signs, is code unless it holds sentences.
_CODE_LINE = re.compile(
    r"""
      (?:[a-z]+\ )?[A-Za-z_$][\w.\[\]-]*+\ *[-+:]?=\ *\S            # height = 2
    | \[[\w.\ -]+\]$ | [A-Z][A-Z-]+[:;]\S | (?:-\ )?[a-z_][\w-]*+:(?:\ |$)  # [tides] or height: 2
    | (?:import|def|class|return)\ | from\ \S+\ import
    | [^(]*+(?<=\w)\(.*\)[:;]?$ | .*\);$                             # draw(tides)
    | .*[{}][;,)]?$ | [\]})]+[;,]?$ | \{\{ | \\[a-zA-Z] | /[/*]
    """,
    re.VERBOSE | re.ASCII,
)
_CODE_SIGN = re.compile(r"[{}\\]|=+|;(?=\S)|\)\.(?=\w)")
_FEWEST_SIGNS, _SIGN_SHARE = 3, 0.03
# Four words in a row, or six characters of a script that is written without spaces.
_RUNNING_TEXT = re.compile(r"(?:\b[^\W\d_]++,? ){4,}+\w*|[\u0e00-\u0eff\u3040-\u9fff]{6,}")
# A line of a chat or of notes, as "bob: call the yard", is shaped like YAML but has only words.
_PLAIN_WORDS = re.compile(r"(?:- )?[\w.-]++:?(?: ++[^\W_][\w'’,.?!:-]*+){2,}+[ :;()]*+")
_RUNNING_SHARE = 0.25
_SAMPLE_LENGTH = 100_000
_MOST_MARKUP, _MOST_MARKUP_IF_UNKNOWN, _FEWEST_MARKUP_LINES = 0.5, 0.15, 3


def kind_of(suffix: str, content: str) -> Kind:
    """Name the kind of a text file. What is no known kind must read as prose to be `PROSE`."""
    opening = content[:_OPENING_LENGTH].lstrip()
    signed = _first_match(_SIGNATURES, opening)
    named = _BY_SUFFIX.get(suffix)
    if named is Kind.HTML and opening.startswith("<"):
        return named  # XHTML opens as any XML does.
    if kind := signed or named:
        return kind
    if tagged_exports.dialect_of(content):
        return Kind.TAGGED_EXPORT
    if kind := _first_match(_OPENINGS, opening):
        # Most other suffixes stand for a program's own use of JSON, which holds no documents.
        return Kind.UNKNOWN if kind is Kind.JSON and suffix not in _PLAIN_SUFFIXES else kind
    if (tag := _FIRST_TAG.match(opening)) and _CLOSING_TAG.search(content[-200:]):
        is_html = tag[1].lower() in _HTML_TAGS and suffix in _PLAIN_SUFFIXES
        return Kind.HTML if is_html else Kind.UNKNOWN
    return Kind.PROSE if _is_prose(suffix, content) else Kind.UNKNOWN


def _first_match(patterns: list[tuple[Kind, str]], opening: str) -> Kind | None:
    return next((kind for kind, pattern in patterns if re.match(pattern, opening)), None)


def _is_prose(suffix: str, content: str) -> bool:
    """Prose may quote markup or code, and less of it if the suffix does not promise plain text."""
    lines = [line.strip() for line in content[:_SAMPLE_LENGTH].splitlines()]
    # A chat's speakers recur, and the keys of YAML do not.
    speakers = Counter(re.findall(r"^[\w.-]{1,30}: (?=\S)", content[:_SAMPLE_LENGTH], re.M))
    others = (line for line in lines if speakers["".join(line.partition(": ")[:2])] < 2)
    markup = list(filter(_is_markup, others))
    share = sum(map(len, markup)) / max(sum(map(len, lines)), 1)
    if suffix in _PLAIN_SUFFIXES or len(markup) < _FEWEST_MARKUP_LINES:
        return share <= _MOST_MARKUP
    return share <= _MOST_MARKUP_IF_UNKNOWN


def _is_markup(line: str) -> bool:
    if _MARKUP_LINE.match(line):
        return True
    if _PLAIN_WORDS.fullmatch(line):
        return False
    if sum(map(len, _RUNNING_TEXT.findall(line))) >= _RUNNING_SHARE * len(line):
        return False
    is_full_of_signs = len(_CODE_SIGN.findall(line)) >= max(_FEWEST_SIGNS, _SIGN_SHARE * len(line))
    return is_full_of_signs or _CODE_LINE.match(line) is not None
