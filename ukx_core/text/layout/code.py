"""Find what was written for a program: front matter, code, markup, and the names of files."""

import re
from collections.abc import Iterator

import regex

from ukx_core.text.layout.raw_text import (
    IN_LINE,
    LINE_END,
    LINE_START,
    MARKUP,
    Line,
    RawText,
    Region,
)

CODE = "code"

FRONT_MATTER = regex.compile(
    r"\A\ufeff?\s*(---|\+\+\+)\h*[\r\n](?=\s*[\w-]+\h*[:=])(?s:.*?)[\r\n](?:\1|\.\.\.)\h*(?![^\r\n])"
)
# An opening that is never closed is given up at the next one, so no stretch is read twice.
_FENCED = rf"""
      {LINE_START}\h{{0,20}}(?P<fence>```|~~~)[^`\r\n]*\r?\n (?s:.*?) (?:\n\h*(?P=fence)|\Z)
    | <(?P<tag>pre|script|style)\b[^<>]{{0,500}}> (?s:(?!<(?P=tag)\b).){{0,20000}}? </(?P=tag)>
    | <!-- (?s:(?!<!--).){{0,2000}}? -->
"""
_CODE_LINE = regex.compile(
    r"""
    \s*(?: (?:\$|>>>|PS>|[\w.-]+@[\w.-]+:\S*[$\#])\h+[a-z./] | \#include | \#!/ | //\h | /\*
      | Traceback\h\( | File\h".+",\hline\h\d | at\h[\w.$<>/]+\h?\(.*\)\s*$
      | [\w.]+(?:Error|Exception)(?::|\s*$) | (?:def|fn|func|function)\h\w+\( | class\h\w+[(:]
      | (?:from\h[\w.]+\h)?import\h[\w.]+(?:(?:,|\has)\h[\w.]+)*;?\s*$ | import\h.*\hfrom\h['"]
      | (?:(?:const|let|var|export)\h)?[a-zA-Z_][\w.\[\]'"]*\h?[-+:]?=\h?[^\s=]
      | [\w.]+\(.*\)[;,:]?\s*$ | [}\])][;,)]*\s*$ | "[\w-]+":\h | (?:else|try|finally):\s*$
      | (?:if|elif|for|while|with|except)\h.*[(_=\[.].*:\s*$ | .*(?:\{|\);)\s*$
      | (?:SELECT|INSERT\hINTO|DELETE\hFROM|CREATE\hTABLE|FROM|WHERE|ORDER\hBY)\h.*[a-z*]
      | sudo\h | (?:pip3?|npm|yarn|apt|apt-get|brew|conda|cargo|gem|git|docker|kubectl|python3?)\h
        (?:-|(?:install|add|run|build|clone|checkout|commit|push|pull|get|start|test)\b|\S+\.py)
      | \[?\d{4}-\d\d-\d\d[T\h][\d:.,Z+]+\]?\h+\[?(?:DEBUG|INFO|WARN|ERROR|FATAL)
    )""",
    regex.VERBOSE,
)
_LONGEST_CODE_LINE = 300
_BLOCK_TAG = r"</?(?i:br|p|div|li|[uo]l|t[dhr]|table|h[1-6r]|blockquote|title)\b[^<>]{0,500}>"
_INLINE_MARKUP = rf"""
      </?[A-Za-z][\w:-]{{0,30}}(?:\s++[\w:-]++\s*=[^<>]{{0,1000}}+|\s++[a-z]++)?\s*+/?>
    | \[?!\[[^\]]{{0,300}}\] | \]\([^()\s]{{1,1000}}(?:\h"[^"]{{0,200}}")?\) | \]\[[\w\h-]{{0,40}}\]
    | {LINE_START}\h{{0,3}}\[[^\]]{{1,80}}\]:\h*[<\w]\S*[/.]{IN_LINE}*
    | {LINE_START}\h{{0,8}}\.\.\h[\w|_\h-]{{1,60}}::?{IN_LINE}* | {LINE_START}\h{{1,8}}:[\w-]{{1,20}}:{IN_LINE}*
    | \{{[{{%][^{{}}]{{0,300}}[%}}]\}} | \[(?i:edit|citation\hneeded|applause|laughter|music|inaudible)\]
    | \\(?:cite|ref|eqref|label|begin|end|url|use|include|document)\w*(?:\[[^\]]{{0,80}}\])?\{{[^{{}}]{{0,300}}\}}
    | \\[a-zA-Z]+ | \*{{1,3}}(?=\w)(?<!\w\*+) | (?<=[\w.])\*{{1,3}}(?!\w) | {LINE_START}[=~^-]{{3,}}\h*{LINE_END}
"""  # noqa: E501
_INLINE_CODE = r"(?<!`)`{1,2}[^`'\r\n]{1,120}`{1,2}(?!_) | <code>[^<>]{0,500}</code>"
_EXTENSIONS = """
    txt md rst pdf docx? xlsx? pptx? csv tsv json ya?ml toml xml html? css ini cfg conf log png
    jpe?g gif svg mp[34] wav zip gz tar exe dll bat sh py ipynb java cpp rs php rb sql tex
"""
_FILE = regex.compile(
    rf"(?:[A-Z]:\\|~?\.{{0,2}}/\w).*|.*\w\.(?i:{'|'.join(_EXTENSIONS.split())})|[a-z].*\.[jt]sx?"
)
DOMAINS = ("com", "org", "net", "edu", "gov", "io")
_DOMAIN = rf"\.(?:{'|'.join(DOMAINS)}|co\.\w\w)\b"
_ADDRESS = regex.compile(rf".*(?:://|\w@\w|{_DOMAIN}).*|www\..*")
_SITE = regex.compile(rf"[\w-]+{_DOMAIN}")
_IDENTIFIER = regex.compile(r".*(?:[^\W_]_+[^\W_]|\w::\w|\w\(\)|\w=[\w\"']).*|--[a-z].*|__\w+__")
# A run of characters that holds a mark which ordinary words lack, and the words within it.
_MARKED_RUN = re.compile(r"(?<!\S)[^\s_@=\\./:(]*+(?:[_@=\\]|[./:(]\S)\S*|(?<!\S)--\S+")
_ODD_WORD = regex.compile(
    r"(?<![^\s(\[<>\"“‘'*,;])(?=[^\s<>]{0,200}?(?:[_@=\\]|[./:(-][\w/)-]))"
    r"[\w@~./-](?:[^\s<>\[\]()\"”,;*]|\(\)){1,299}(?<![.:!?'’])"
)


def front_matter(raw: RawText) -> Iterator[Region]:
    if match := FRONT_MATTER.match(raw.text):
        yield Region(match.start(), match.end(), "front matter")


def blocks(raw: RawText) -> Iterator[Region]:
    yield from raw.matches(_FENCED, CODE)
    for paragraph in raw.paragraphs:
        after_code = False
        for line in paragraph:
            is_indented = line.text.startswith(("  ", "\t"))
            after_code = _is_code(raw, line) or (
                after_code and is_indented and not raw.is_sentence(line)
            )
            if after_code:
                yield Region(line.start, line.end, CODE)


def _is_code(raw: RawText, line: Line) -> bool:
    if len(line.text) > _LONGEST_CODE_LINE or not _CODE_LINE.match(line.text):
        return False
    return not raw.is_sentence(line._replace(text=regex.sub(r"\(.*\)|\".*\"|#.*", "", line.text)))


def markup(raw: RawText) -> Iterator[Region]:
    yield from raw.matches(_INLINE_CODE, CODE, inline=True)
    yield from raw.matches(_BLOCK_TAG, MARKUP)
    yield from raw.matches(_INLINE_MARKUP, MARKUP, inline=True)


def names(raw: RawText) -> Iterator[Region]:
    for run in _MARKED_RUN.finditer(raw.text):
        for match in _ODD_WORD.finditer(raw.text, *run.span()):
            if kind := _kind_of_name(raw, match[0], raw.text.startswith("(", match.end())):
                yield Region(match.start(), match.end(), kind, inline=True)


def _kind_of_name(raw: RawText, word: str, is_call: bool) -> str | None:
    if word.startswith("@"):
        return "a user name"
    if _SITE.fullmatch(word) and (word[0].isupper() or raw.recurs(word)):
        return None  # The text uses it as a name.
    if _ADDRESS.fullmatch(word):
        return "a web or mail address"
    if _FILE.fullmatch(word):
        return "a file name"
    # "os.path.join" is code, and "closed.breakfast" lacks a space.
    parts = word.split(".")
    is_dotted = len(parts) > 1 and word[0].islower() and all(map(str.isidentifier, parts))
    if is_dotted and len(parts[-1]) > 1 and not raw.is_stop(parts[-1]):
        is_rare = min(map(raw.language.frequency, parts)) < 2.5
        if is_call or (is_rare and not parts[-1].istitle()):
            return CODE
    return CODE if _IDENTIFIER.fullmatch(word) else None
