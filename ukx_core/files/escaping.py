"""Keep users' text from being interpreted, in each format that ukx writes."""

import csv
import html
import io
import re
from collections.abc import Iterable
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
    return "".join(_LATEX.get(character, character) for character in " ".join(text.split()))


def escape_markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|$~&#:!])", r"\\\1", " ".join(text.split()))
