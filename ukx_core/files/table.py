"""One table that prints in every format, in each of which users' text is only ever text."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ukx_core.files import latex_table
from ukx_core.files.escaping import csv_lines, escape_html, escape_markdown

Cell = str | float | None
"""None is an empty cell."""
Row = dict[str, Any]
"""A row's cells, by the names of their columns."""

_ROWS_IN_VIEW = 15
_P_VALUES = ("p", "corrected p")


class Marked(str):
    """A cell in which HTML highlights one part. In every other format it is plain text."""

    parts: tuple[str, str, str]

    def __new__(cls, before: str, marked: str, after: str) -> "Marked":
        cell = super().__new__(cls, before + marked + after)
        cell.parts = before, marked, after
        return cell


def footer_of(about: Mapping[str, str]) -> str:
    return " ".join(f"{n[:1].upper()}{n[1:]}: {value.rstrip('.')}." for n, value in about.items())


def _cell_html(text: str) -> str:
    if isinstance(text, Marked):
        return "{}<mark>{}</mark>{}".format(*map(escape_html, text.parts))
    return escape_html(text)


@dataclass(frozen=True)
class Table:
    """Rows under a header, as in `Table(("ranker", "F1"), [("yake", 19.6)]).markdown()`."""

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    digits: str = ".2f"
    """The format of a number that is not whole. CSV keeps every digit."""
    # The remaining fields lay out a paper's table.
    groups: Sequence[str] = ()
    """Headings that share the columns after the first equally."""
    bold: Collection[tuple[int, int]] = ()
    """The row and column of each cell that stands out."""
    suffixes: Mapping[tuple[int, int], str] = field(default_factory=dict)
    """What follows the figure in some cells, such as a mark or an interval."""
    rule_above: int | None = None
    """The row at which a second block begins."""
    notes: Sequence[str] = ()
    """LaTeX has these as comments."""
    about: Mapping[str, str] = field(default_factory=dict)
    """What the figures cannot be read without. It stands under the table, or in a CSV's rows."""

    @classmethod
    def of(cls, rows: Sequence[Mapping[str, Cell]], about: Mapping[str, str] = {}) -> "Table":
        """Make a table with a column for each name that any row has."""
        header = list(dict.fromkeys(name for row in rows for name in row))
        return cls(header, [[row.get(name) for name in header] for row in rows], about=about)

    @property
    def footer(self) -> str:
        return footer_of(self.about)

    def without(self, *names: str) -> "Table":
        """Return the table without these columns."""
        kept = [column for column, name in enumerate(self.header) if name not in names]
        rows = [[row[column] for column in kept] for row in self.rows]
        return replace(self, header=[self.header[column] for column in kept], rows=rows)

    def html(self, *, picks: Sequence[str] = (), wide: bool = False, scroll: bool = False) -> str:
        """Return a `<table>`. With `picks`, a click on a row reports that row's pick.

        A `wide` table scrolls sideways. With `scroll`, a long one gets a box of its own.
        """
        classes = [' class="number"' if is_numeric else "" for is_numeric in self._numeric()]

        def row(tag: str, texts: Sequence[str], attributes: str = "") -> str:
            cells = zip(classes, texts, strict=True)
            content = "".join(f"<{tag}{kind}>{text}</{tag}>" for kind, text in cells)
            return f"<tr{attributes}>{content}</tr>"

        clicks = [f' tabindex="0" data-pick="{escape_html(pick)}"' for pick in picks]
        cells = self._marked_up(_cell_html, "<b>{}</b>")
        rows = zip(cells, clicks or [""] * len(self.rows), strict=True)
        body = "".join(row("td", texts, attributes) for texts, attributes in rows)
        groups = "".join(
            f'<th class="group" colspan="{len(columns)}">{escape_html(heading)}</th>'
            for heading, columns in self._grouped()
        )
        head = (f"<tr><th></th>{groups}</tr>" if groups else "") + row(
            "th", [*map(escape_html, self.header)]
        )
        table = f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"
        table += f'<p class="remark">{escape_html(self.footer)}</p>' if self.about else ""
        if scroll and len(self.rows) > _ROWS_IN_VIEW:
            rest = f"{len(self.rows)} rows: scroll for the rest."
            return f'<div class="scroll">{table}</div><p class="rest">{rest}</p>'
        return f'<div class="wide">{table}</div>' if wide else table

    def csv(self, *, header: bool = True) -> str:
        names = list(self.header)
        for heading, columns in self._grouped():
            names[columns.start : columns.stop] = [f"{heading} {names[at]}" for at in columns]
        rows = [[*row, *self.about.values()] for row in self.rows]
        return csv_lines([[*names, *self.about], *rows] if header else rows)

    def plain(self) -> str:
        from tabulate import tabulate

        table = tabulate(self._texts(), headers=self.header, disable_numparse=True)
        return f"{table}\n{self.footer}" if self.about else str(table)

    def markdown(self) -> str:
        """Markdown has no cell that spans columns, so a group's heading joins its first one."""
        header = list(map(escape_markdown, self.header))
        for heading, columns in self._grouped():
            header[columns.start] = f"{escape_markdown(heading)} {header[columns.start]}"
        alignments = ["---:" if is_numeric else "---" for is_numeric in self._numeric()]
        rows = [header, alignments, *self._marked_up(escape_markdown, "**{}**")]
        lines = [f"| {' | '.join(cells)} |" for cells in rows]
        if notes := list(filter(None, (self.footer, *self.notes))):
            lines += ["", *(f"- {escape_markdown(note)}" for note in notes)]
        return "\n".join(lines) + "\n"

    def latex(self) -> str:
        """Return a `tabular` for the booktabs package, with the notes as comments above it."""
        cells = self._texts()
        columns = [
            latex_table.LatexColumn(heading, [row[at] for row in cells], is_numeric)
            for at, (heading, is_numeric) in enumerate(
                zip(self.header, self._numeric(), strict=True)
            )
        ]
        layout = latex_table.LatexTable(columns, self._grouped(), set(self.bold), self.rule_above)
        comments = "".join(f"% {' '.join(note.split())}\n" for note in self.notes)
        return comments + layout.latex(self.footer)

    def _texts(self) -> list[list[str]]:
        # With two digits, a p-value would print as zero.
        digits = [".4f" if name in _P_VALUES else self.digits for name in self.header]
        texts = [list(map(self._text, row, digits)) for row in self.rows]
        for (row, column), suffix in self.suffixes.items():
            texts[row][column] += suffix
        return texts

    @staticmethod
    def _text(cell: Cell, digits: str) -> str:
        if cell is None:
            return ""
        if isinstance(cell, str):
            return cell
        return str(cell) if isinstance(cell, int) else format(cell, digits)

    def _marked_up(self, escape: Callable[[str], str], bold: str) -> list[list[str]]:
        cells = [list(map(escape, texts)) for texts in self._texts()]
        for row, column in self.bold:
            cells[row][column] = bold.format(cells[row][column])
        return cells

    def _numeric(self) -> list[bool]:
        """Say for each column whether it holds no text, so that it is aligned to the right."""
        return [
            bool(self.rows) and not any(isinstance(row[column], str) for row in self.rows)
            for column in range(len(self.header))
        ]

    def _grouped(self) -> list[tuple[str, range]]:
        """Pair each group's heading with its columns."""
        width = (len(self.header) - 1) // max(len(self.groups), 1)
        return [
            (heading, range(1 + place * width, 1 + (place + 1) * width))
            for place, heading in enumerate(self.groups)
        ]
