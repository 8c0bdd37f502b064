"""Lay a table out in LaTeX so that it fits a page, with no package but booktabs.

A wide table gets smaller letters and wraps its text. What still does not fit is cut into several
`tabular`s, each with the header and the columns that name a row.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ukx_core.files.escaping import escape_latex

# In points, for the 10-point article class. A letter's width is a generous mean.
_PAGE_WIDTH, _LINES_A_PAGE = 345, 40
_LETTER, _GAP = 5.4, 12
_SMALL_LETTER, _SMALL_GAP = 4.6, 6
_WRAPS_AT = (48, 36, 26, 18)
_LONGEST_WORD = 16


@dataclass(frozen=True)
class LatexColumn:
    heading: str
    cells: Sequence[str]
    is_numeric: bool

    def letters(self, wraps_at: float = math.inf) -> int:
        """Return its width. A heading may wrap at any space, and a cell only past `wraps_at`."""
        longest = max(map(_length, self.cells), default=0)
        if wraps_at == math.inf:
            return max(longest, _length(self.heading))
        word = max(map(_length, self.heading.split()), default=0)
        return int(min(max(longest, word, _length(self.heading) / 4, 2), wraps_at))


@dataclass(frozen=True)
class LatexTable:
    columns: Sequence[LatexColumn]
    groups: Sequence[tuple[str, range]]
    bold: set[tuple[int, int]]
    rule_above: int | None

    def latex(self, footer: str) -> str:
        tabulars = [
            self._tabular(columns, rows) for columns in self._parts for rows in self._pages(columns)
        ]
        if self._is_wide:
            style = rf"{{\footnotesize\setlength{{\tabcolsep}}{{{_SMALL_GAP // 2}pt}}"
            tabulars = [f"{style}\n{each}}}" for each in tabulars]
        if footer:
            tabulars.append(rf"{{\footnotesize\raggedright {_breakable(footer)}\par}}")
        between = "\n\\par\\medskip\\noindent\n"
        return ("\\noindent\n" if self._is_wide else "") + between.join(tabulars) + "\n"

    @cached_property
    def _is_wide(self) -> bool:
        headings = sum(max(_length(h) - 5 * len(own), 0) for h, own in self.groups)
        width = sum(each.letters() * _LETTER + _GAP for each in self.columns) + headings * _LETTER
        return width > _PAGE_WIDTH

    @cached_property
    def _widths(self) -> list[float]:
        """Wrap as little as lets all columns fit, in points."""
        for wraps_at in _WRAPS_AT:
            widths = [each.letters(wraps_at) * _SMALL_LETTER for each in self.columns]
            if sum(widths) + _SMALL_GAP * len(widths) <= _PAGE_WIDTH:
                break
        return widths

    @cached_property
    def _parts(self) -> list[list[int]]:
        """Deal the columns out to tables, and keep those of a group together."""
        naming = self._naming_columns()
        parts, others = [list(naming)], range(len(naming), len(self.columns))
        units = [list(own) for _, own in self.groups] or [[at] for at in others]
        for unit in units:
            width = sum(self._widths[at] + _SMALL_GAP for at in parts[-1] + unit)
            if self._is_wide and width > _PAGE_WIDTH and len(parts[-1]) > len(naming):
                parts.append(list(naming))
            parts[-1] += unit
        return parts

    def _naming_columns(self) -> range:
        """Every part repeats the first column, and the second too if the first has repeats."""
        if len(self.columns) < 3 or self.groups:
            return range(min(len(self.columns), 1))
        first = self.columns[0].cells
        return range(1 if len(set(first)) == len(first) else 2)

    def _pages(self, columns: list[int]) -> Iterator[range]:
        count, start, lines = len(self.columns[0].cells) if columns else 0, 0, 0
        for row in range(count):
            height = max(self._lines(self.columns[at].cells[row], at) for at in columns)
            if lines + height > _LINES_A_PAGE and row > start:
                yield range(start, row)
                start, lines = row, 0
            lines += height
        yield range(start, count)

    def _lines(self, text: str, column: int) -> int:
        share = _length(text) * _SMALL_LETTER / self._widths[column]
        return math.ceil(1.2 * share) if self._is_wide and share > 1 else 1

    def _tabular(self, columns: list[int], rows: range) -> str:
        alignments = "".join("r" if self.columns[at].is_numeric else "l" for at in columns)
        lines = [rf"\begin{{tabular}}{{{alignments or 'l'}}}", r"\toprule"]
        if groups := [(heading, own) for heading, own in self.groups if own.start in columns]:
            headings = (
                rf"\multicolumn{{{len(own)}}}{{c}}{{{self._fitted(heading, own, 'centering')}}}"
                for heading, own in groups
            )
            firsts = ((columns.index(own.start) + 1, len(own)) for _, own in groups)
            rules = (rf"\cmidrule(lr){{{first}-{first + size - 1}}}" for first, size in firsts)
            lines += [" & ".join(["", *headings]) + r" \\", " ".join(rules)]
        lines.append(" & ".join(self._cell(None, at) for at in columns) + r" \\")
        for row in rows:
            if row in (rows.start, self.rule_above):
                lines.append(r"\midrule")
            lines.append(" & ".join(self._cell(row, at) for at in columns) + r" \\")
        return "\n".join([*lines, r"\bottomrule", r"\end{tabular}"])

    def _cell(self, row: int | None, at: int) -> str:
        column = self.columns[at]
        text = column.heading if row is None else column.cells[row]
        fitted = self._fitted(text, [at], "raggedleft" if column.is_numeric else "raggedright")
        return rf"\textbf{{{fitted}}}" if (row, at) in self.bold else fitted

    def _fitted(self, text: str, columns: Sequence[int], alignment: str) -> str:
        width = sum(self._widths[at] + _SMALL_GAP for at in columns) - _SMALL_GAP
        if not self._is_wide or _length(text) * _SMALL_LETTER <= width:
            return escape_latex(text)
        return rf"\parbox[t]{{{width:.0f}pt}}{{\{alignment}\strut {_breakable(text)}\strut}}"


def _breakable(text: str) -> str:
    """Let a line end inside a very long word, such as an address or a hash."""

    def pieces(word: str) -> list[str]:
        size = _LONGEST_WORD // 2 if _length(word) > _LONGEST_WORD else _LONGEST_WORD
        return [escape_latex(word[at : at + size]) for at in range(0, len(word), size)]

    return " ".join(r"\allowbreak{}".join(pieces(word)) for word in text.split())


def _length(text: str) -> int:
    """A capital or a sign from outside ASCII is wider than most letters."""
    wide = sum(each.isupper() or each in "@%" or not each.isascii() for each in text)
    return len(text) + math.ceil(wide / 2)
