"""Find the list in what a language model has written, among its headings and remarks."""

import math
import re
from itertools import pairwise
from statistics import median

from ukx_core.text.labels import split_labels

MARKER = re.compile(r"\s*(?:[-*•–·+]\s+|•|\**\(?\d{1,3}(?:[.):、](?!\d)| [-–—] )\**\s*|[a-z]\)\s)")
_HEADING = re.compile(
    r"\s*#{1,6} .*|.*[:：][* ]*"  # It has Markdown's sign, or ends in a colon.
    r"|\*\*[\w ]{0,30}key ?(?:phrases|words)\*\*"  # It is a bold title.
    r"|\W*(?:\w+\W+){0,3}here (?:are|is)\b.*",  # It announces the list.
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\W*(?:notes?|explanations?|reasoning|rationale|why)\b", re.I)
_ABBREVIATED = re.compile(r"(?:\.\w|\b(?:Inc|Ltd|Corp|Co|Jr|al|etc))\.$")
_WORDS_OF_A_SENTENCE, _WORDS_OF_A_LONG_PHRASE = 3, 4


def listed_in(text: str) -> list[str]:
    """Read a table, a list with numbers or bullets, or plain lines, whichever the text has."""
    lines = _with_markers(text).splitlines()
    phrases = _in_table(lines) or _in_marked_lists(lines) or _in_plain_lines(lines)
    return list(filter(None, map(_bare, phrases)))


def _with_markers(text: str) -> str:
    """Give a usual marker to the items of "1. a 2. b", and to lines that count up from 1."""
    if re.fullmatch(r"1[.)] .* 2[.)] .*", text):
        return re.sub(r" (?=\d+[.)] )", "\n", text)
    numbered = re.compile(r"^(\d{1,3})[ \t]+(?=\w)", re.MULTILINE)
    numbers = [int(each) for each in numbered.findall(text)]
    counts_up = len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))
    return numbered.sub(r"\1. ", text) if counts_up else text


def _in_table(lines: list[str]) -> list[str]:
    """Take a Markdown table's first column that is not a rank."""
    for place, (header, rule) in enumerate(pairwise(lines)):
        if "|" in header and {"|", "-"} <= set(rule) <= set("|-: "):
            rows = (line.split("|") for line in lines[place + 2 :] if "|" in line)
            return [next((c for c in cells if any(map(str.isalpha, c))), "") for cells in rows]
    return []


def _in_marked_lists(lines: list[str]) -> list[str]:
    """Join the lists, but for those that give the model's reasons or notes."""
    lists: list[list[str]] = [[]]
    is_aside = False
    for line in filter(str.strip, lines):
        if not MARKER.match(line):
            if not line[0].isspace():  # An indented line goes on with its item.
                is_aside = bool(_ASIDE.match(line) and _HEADING.fullmatch(line))
                lists.append([])
        elif not is_aside:
            lists[-1].append(line)
    found = [phrases for items in lists if (phrases := _outermost(items))]
    of_phrases = [each for each in found if not all(_is_sentence(item) for item in each)]
    return [phrase for each in of_phrases or found for phrase in each]


def _outermost(items: list[str]) -> list[str]:
    """What is indented under a phrase explains it, and so does what follows a colon or a dash."""
    indents = [len(item) - len(item.lstrip()) for item in items]
    # The first line may have lost its indent, and one space only lines the numbers up.
    margin = min(indents[1:], default=0)
    phrases, deepest = [], math.inf
    for item, (indent, following) in zip(items, pairwise([*indents, 0]), strict=True):
        said = MARKER.sub("", item, count=1).rstrip("* ")
        heads_a_group = said.endswith((":", "：")) and following > indent + 1
        if indent <= deepest and not heads_a_group:
            phrases.append(re.split(r":\**\s|\s[-–—]\s", said)[0].rstrip(":："))
            deepest = max(indent, margin) + 1
    return phrases


def _in_plain_lines(lines: list[str]) -> list[str]:
    plain = (line for line in lines if not (_HEADING.fullmatch(line) or MARKER.match(line)))
    text = "\n".join(plain).replace("\t", ";").strip()
    paragraphs = [_without_remarks(each) for each in re.split(r"\n\s*\n", text)]
    kept = [each for each in paragraphs if not _is_prose(each)]
    kept = kept or [max(paragraphs, key=lambda each: len(split_labels(each)))]
    lists = [own for own in map(split_labels, kept) if len(own) > 1]
    phrases = [phrase for own in lists for phrase in own]
    # A few lone lines beside a list are titles or remarks. Many are a list with blank lines.
    if len(kept) - len(lists) >= len(phrases):
        phrases = split_labels("\n".join(kept))
    return [*phrases[:-1], *(last.removeprefix("and ") for last in phrases[-1:])]


def _without_remarks(paragraph: str) -> str:
    """Drop the odd sentence among a list's lines. Its last phrase may have a full stop too."""
    lines = paragraph.splitlines()
    if sum(not line.endswith((".", "!", "?")) for line in lines) < 2:
        return paragraph
    return "\n".join(line for line in lines if not _is_remark(line))


def _is_remark(line: str) -> bool:
    return _is_sentence(line) and (len(line.split()) > _WORDS_OF_A_LONG_PHRASE or "." not in line)


def _is_prose(paragraph: str) -> bool:
    """A list on one line can end in a full stop too, but it has three short parts or more."""
    lengths = [len(each.split()) for each in split_labels(paragraph)]
    is_list = len(lengths) > 2 and median(lengths) <= _WORDS_OF_A_LONG_PHRASE
    return not is_list and (_is_sentence(paragraph) or paragraph.endswith("!"))


def _is_sentence(said: str) -> bool:
    said = said.rstrip('*_" ')
    has_end = said.endswith((".", "!", "?", "。")) and not _ABBREVIATED.search(said)
    return has_end and len(said.split()) >= _WORDS_OF_A_SENTENCE


def _bare(phrase: str) -> str:
    """Strip emphasis, quotation marks, a score and the end of a sentence."""
    bare = re.sub(r"\(\d\.\d+\)$|: ?\d\.\d+$", "", phrase.strip()).strip(' *`"“”,;')
    bare = bare if _ABBREVIATED.search(bare) else bare.rstrip('.。*`"” ')
    return bare[1:-1] if re.fullmatch("'.+'|‘.+’", bare) else bare
