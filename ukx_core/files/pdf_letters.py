"""Turn the glyphs of a PDF's line back into the letters that its author typed."""

import re
import unicodedata
from typing import Any

from pdfminer.layout import LTChar

_CITED_WORD = re.compile(r"(?:[^\W\d_]{3}|[^\W\d_][.,;:)\]”]+)$")
_COMBINING_ACCENTS = {
    "`": "\u0300", "´": "\u0301", "ˆ": "\u0302", "^": "\u0302", "˜": "\u0303", "~": "\u0303",
    "¯": "\u0304", "˘": "\u0306", "˙": "\u0307", "¨": "\u0308", "˚": "\u030a", "˝": "\u030b",
    "ˇ": "\u030c", "¸": "\u0327", "˛": "\u0328",
}  # fmt: skip
_DOTTED = str.maketrans("ıȷ", "ij")
# TeX draws ł as an l and a stroke, for which its fonts name no character.
_STROKE, _STROKED = "(cid:32)", {"l": "ł", "L": "Ł"}

# A font draws a radical and its character with one glyph, and a PDF may name the radical.
# The pairs are from Unicode's Equivalent_Unified_Ideograph property. NFKC knows the Kangxi ones.
_RADICALS = str.maketrans(
    "⺁⺂⺃⺄⺅⺆⺈⺉⺊⺋⺌⺍⺎⺏⺐⺒⺓⺔⺖⺗⺘⺙⺛⺜⺝⺞⺟⺠⺡⺢⺣⺤⺥⺦⺧⺨"
    "⺩⺫⺬⺭⺯⺰⺱⺲⺳⺴⺶⺹⺺⺻⺼⺾⺿⻀⻁⻂⻃⻄⻅⻆⻈⻉⻋⻌⻍⻎⻏⻐⻑⻒⻓⻔"
    "⻖⻗⻘⻙⻚⻛⻜⻝⻟⻠⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⻳",
    "厂乛乚乙亻冂刀刂卜㔾小小兀尣尢巳幺彑忄心扌攵旡日月歺母民氵氺灬爫爫丬牛犭"
    "王目示礻糹纟罓罒㓁冗羊耂肀聿肉艹艹艹虎衤覀西见角讠贝车辶辶辶邑钅長镸长门"
    "阝雨青韦页风飞食飠饣马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟",
)
_KANGXI_DOOR = "\u2f3e"
# The Kangxi radicals, and the forms that Hebrew and Arabic letters take within a word.
_DRAWN_FORMS = re.compile("[\u2f00-\u2fdf\ufb1d-\ufdff\ufe70-\ufefc]")
# Hebrew and Arabic are read without their vowel signs, which a PDF draws out of line.
_VOWEL_SIGNS = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652\u0670]+")

_WORD_GAP = 0.15
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
# In these patterns L and R stand for a letter's direction, D for a digit, S for a sign within a
# number, U for a unit beside one, and N for anything else.
_DIRECTION_CODES = {"L": "L", "R": "R", "AL": "R", "EN": "D", "AN": "D", "CS": "S", "ET": "U"}
_LEFT_TO_RIGHT_RUN = re.compile(r"L(?:[^LR]*+L)*+(?:N?D++(?:SD++)*+)?|U?D++(?:SD++)*+U?")
_RIGHT_TO_LEFT_RUN = re.compile(r"R(?:[^LR]*+R)*+")


def with_accents_joined(glyphs: list[Any]) -> list[Any]:
    """Put each accent that is drawn on its own, as pdfLaTeX does, onto the letter under it."""
    kept = []
    for place, glyph in enumerate(glyphs):
        mark = glyph.get_text()
        if mark == "\0" or _VOWEL_SIGNS.fullmatch(mark):
            continue
        if mark in _COMBINING_ACCENTS or mark == _STROKE:
            after_and_before = glyphs[place + 1 : place + 2] + glyphs[max(place - 1, 0) : place]
            letter = next((each for each in after_and_before if _bears(each, glyph)), None)
            if letter is not None:
                letter._text = _accented(letter.get_text(), mark)
                continue
        kept.append(glyph)
    return kept


def _bears(letter: Any, mark: Any) -> bool:
    text = letter.get_text()
    if mark.get_text() == _STROKE:
        can_bear = text in _STROKED
    else:
        can_bear = text.isalpha() and text not in _COMBINING_ACCENTS
    is_under = letter.x0 < (mark.x0 + mark.x1) / 2 < letter.x1
    return bool(can_bear and is_under and abs(mark.y0 - letter.y0) < letter.height * 0.7)


def _accented(letter: str, mark: str) -> str:
    if mark == _STROKE:
        return _STROKED[letter]
    return unicodedata.normalize("NFC", letter.translate(_DOTTED) + _COMBINING_ACCENTS[mark])


def line_text(line: Any) -> str:
    """Return a line's text in the order in which it is read."""
    if any(_direction(glyph.get_text()) == "R" for glyph in line):
        text = "".join(_in_reading_order(_from_the_left(line)))
    else:
        text = _without_citations(line)
    return " ".join(text.split())


def with_usual_characters(text: str) -> str:
    """Replace the characters that only look like those of the text, such as ⻋ for 车."""
    # This one radical looks like 户 in a simplified font, and NFKC gives the traditional 戶.
    if len(text.encode("gb2312", "ignore")) >= len(text.encode("big5", "ignore")):
        text = text.replace(_KANGXI_DOOR, "户")
    text = _DRAWN_FORMS.sub(lambda form: unicodedata.normalize("NFKC", form[0]), text)
    return _VOWEL_SIGNS.sub("", text).translate(_RADICALS)


def is_right_to_left(text: str) -> bool:
    """Tell whether more of a text's letters run from the right than from the left."""
    directions = [_direction(character) for character in text]
    return directions.count("R") > directions.count("L")


def _without_citations(line: Any) -> str:
    """Leave out raised citation numbers. The power in m² or 10³ stays."""
    text, base, is_citing = "", None, False
    for glyph in line:
        written = glyph.get_text()
        if isinstance(glyph, LTChar) and written.strip():
            is_raised = (
                base is not None
                and glyph.size < 0.9 * base.size
                and glyph.y0 > base.y0 + 0.2 * base.size
            )
            if not is_raised:
                base, is_citing = glyph, False
            elif written in "0123456789,–-" and (
                is_citing or _CITED_WORD.search(text[-8:].rstrip())
            ):
                is_citing = True
                continue
        text += written
    return text


def _direction(text: str) -> str:
    if text == "-":
        return "S"
    return _DIRECTION_CODES.get(unicodedata.bidirectional(text[0]), "N") if text else "N"


def _from_the_left(line: Any) -> list[str]:
    """List the letters as they stand on the page, since programs draw them in either order."""
    glyphs = [glyph for glyph in line if isinstance(glyph, LTChar) and glyph.get_text()]
    letters: list[str] = []
    edge = None
    for glyph in sorted(glyphs, key=lambda each: each.x0):
        if edge is not None and glyph.x0 - edge > _WORD_GAP * glyph.height:
            letters.append(" ")
        letters.append(glyph.get_text())
        edge = glyph.x1 if edge is None else max(edge, glyph.x1)
    return letters


def _in_reading_order(letters: list[str]) -> list[str]:
    """Reverse what runs from the right. Numbers and Latin words within it keep their order."""
    codes = "".join(map(_direction, letters))
    if codes.count("R") > codes.count("L"):
        spans = [(0, len(codes))]
    else:
        spans = [run.span() for run in _RIGHT_TO_LEFT_RUN.finditer(codes)]
    ordered = list(letters)
    for start, end in spans:
        own = [letter.translate(_MIRRORED) for letter in letters[start:end]]
        for run in _LEFT_TO_RIGHT_RUN.finditer(codes[start:end]):
            inner = letters[start + run.start() : start + run.end()]
            own[run.start() : run.end()] = reversed(inner)
        ordered[start:end] = reversed(own)
    return ordered
