"""Tables and keyphrases as text, in forms that keep users' text from being interpreted."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tabulate import tabulate

from ukx_core.files.records import DocumentKeyphrases

Row = Mapping[str, Any]
KEYPHRASE_COLUMNS = ("id", "rank", "text", "score", "spans", "error", "variants", "notices", "mark")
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
    """Written with CRLF and then trimmed, because only so is a lone carriage return quoted."""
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


def to_csv(rows: Sequence[Row]) -> str:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    return csv_lines([columns, *([row.get(column) for column in columns] for row in rows)])


def to_json(value: Any) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False)


def to_plain(rows: Sequence[Row]) -> str:
    return _tabulate(rows, "simple")


def to_latex(rows: Sequence[Row]) -> str:
    return _tabulate(rows, "latex_booktabs")


def escape_latex(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in " ".join(text.split()))


def escape_markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|$~&#:!])", r"\\\1", " ".join(text.split()))


def _tabulate(rows: Sequence[Row], style: str) -> str:
    spelled = [
        {name: f"{cell:.2f}" if isinstance(cell, float) else cell for name, cell in row.items()}
        for row in rows
    ]
    return str(tabulate(spelled, headers="keys", tablefmt=style, disable_numparse=True))


def keyphrase_rows(document: DocumentKeyphrases) -> list[tuple[Any, ...]]:
    """A document without keyphrases still gets a row."""
    rows: list[tuple[Any, ...]] = [
        (document.id, rank, k.text, k.score, json.dumps(k.spans), "", "; ".join(k.variants))
        for rank, k in enumerate(document.keyphrases, 1)
    ] or [(document.id, "", "", "", "", document.error or "", "")]
    return [(*row, " ".join(document.notices), document.marks.get(row[2], "")) for row in rows]


def lone_text_rows(document: DocumentKeyphrases) -> list[list[Any]]:
    """With a header, and without the columns that only many documents need."""
    kept = [at for at, name in enumerate(KEYPHRASE_COLUMNS) if name not in ("id", "error")]
    return [[row[at] for at in kept] for row in (KEYPHRASE_COLUMNS, *keyphrase_rows(document))]
