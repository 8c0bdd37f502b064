"""Keep users' text from being interpreted, in each format that ukx writes."""

import csv
import html
import io
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

# A sign before a number in any usual spelling, or before nothing. A spreadsheet can run neither.
_UNIT = r"[\s%‰°$€£¥₹]*+"
_SIGNED_NUMBER = re.compile(
    rf"\s*+[+-]++(?:{_UNIT}[.,]?\d[\d\s.,'’]*+(?:e[+-]?\d++)?{_UNIT}|inf(?:inity)?|nan|\s*+)", re.I
)
_BEFORE_FORMULA = re.compile(r"(^(?=\s*+[=+@-])|\r(?!\n)(?=[^\S\r]*+[=+@-]))")
# A bracket that opens a row would be read as an argument of the line break before it.
_LATEX = {character: f"\\{character}" for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}",
}  # fmt: skip
# Each character of these two was compiled with pdflatex and the bare article class.
_IN_PDFLATEX = re.compile("(?![«»ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų])[¡-žȘ-ț‐-‖‘’“”†‡•…‰€℃№™←-↓]")
_IN_MATHS = re.compile(
    "[Α-ΡΣ-Ωα-ωϑϕϖϱϵ⁰ⁱ⁴-ⁿ₀-₎ₐ-ₓₕ-ₜℏℓ↔↦⇌⇐-⇔∀∂∃∆-∉∏∑−∓∗∘√∝∞∠∥∧-∫∼≃≅≈≠≡≤≥≪≫⊂-⊇⊕⊗⊥⋅⋯⟨⟩]"
)
_STAND_INS = {"«": "``", "»": "''", "„": ",,", "′": "'", "″": "''"}


def csv_lines(rows: Iterable[Iterable[Any]], delimiter: str = ",") -> str:
    """Write rows with CRLF and then trim it, because only so is a lone carriage return quoted."""
    lines = []
    for row in rows:
        csv.writer(line := io.StringIO(), delimiter=delimiter).writerow(map(_no_formula, row))
        lines.append(line.getvalue().removesuffix("\r\n") + "\n")
    return "".join(lines)


def _no_formula(cell: Any) -> Any:
    """A program that ends the row at a carriage return would run what follows that."""
    if not isinstance(cell, str) or _SIGNED_NUMBER.fullmatch(cell):
        return cell
    return _BEFORE_FORMULA.sub(r"\1'", cell)


def escape_html(text: str) -> str:
    # An HTML parser would turn a literal carriage return into a line feed.
    return html.escape(text).replace("\r", "&#13;")


def escape_latex(text: str) -> str:
    """Write text that pdflatex takes with no package. What it has no letter for prints as "?"."""
    plain = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())
    return "".join(map(_latex_of, unicodedata.normalize("NFC", plain)))


@lru_cache(maxsize=4096)
def _latex_of(character: str) -> str:
    if character.isascii() or _IN_PDFLATEX.match(character):
        return _LATEX.get(character, character)
    if _IN_MATHS.match(character):
        from pylatexenc.latexencode import get_builtin_uni2latex_dict

        return str(get_builtin_uni2latex_dict()[ord(character)])
    nearest = _STAND_INS.get(character) or unicodedata.normalize("NFKD", character)
    stand_in = escape_latex(nearest.encode("ascii", "ignore").decode()) or "?"
    # XeLaTeX and LuaLaTeX, which define this command, get the character itself.
    return rf"{{\ifdefined\Umathchar {character}\else {stand_in}\fi}}"


def escape_markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|$~&#:!])", r"\\\1", " ".join(text.split()))
