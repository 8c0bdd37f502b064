"""Figures and tables that can go into a paper. Saving one needs no browser and no network."""

import base64
import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ukx_core.errors import InputError
from ukx_core.files.escaping import escape_html
from ukx_core.files.table import Row, Table, footer_of
from ukx_core.system.safe_writing import write_file
from ukx_core.views.figure import AnyPicture, draw, figure
from ukx_core.views.interactive import interactive
from ukx_core.views.svg.canvas import (
    COLUMN_WIDTH,
    NO_PICKS,
    Picks,
    with_footer,
    with_plain_subscripts,
)

_MARGIN, _PNG_SCALE, _ROWS_IN_A_NOTEBOOK = 3, 6, 60
PICTURE_ENDINGS = (".svg", ".png", ".pdf")


class Rows(list[Row]):
    """A list of dicts that `pandas.DataFrame` takes, and that saves as a table.

    report.documents().save("documents.csv")
    """

    def __init__(self, rows: Iterable[Row] = (), about: Mapping[str, str] = {}) -> None:
        super().__init__(rows)
        self._about = about

    def table(self) -> Table:
        return Table.of(self, self._about)

    def csv(self) -> str:
        return self.table().csv()

    def latex(self) -> str:
        """Return a `tabular` for the booktabs package."""
        return self.table().latex()

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write a `.csv` or a `.tex` file."""
        return _save(
            path,
            {
                ".csv": lambda: csv_bytes(self.csv()),
                ".tex": lambda: self.latex().encode("utf-8", "replace"),
            },
        )

    def _repr_html_(self) -> str:
        rest = f"<p>These are the first of {len(self):,} rows.</p>"
        table = Table.of(self[:_ROWS_IN_A_NOTEBOOK], self._about).html()
        return table + rest if len(self) > _ROWS_IN_A_NOTEBOOK else table


@dataclass(frozen=True, repr=False)
class Figure:
    """A plot with its numbers. It displays in a notebook, and fits one column of a paper.

    ukx_core.sweep("inspec", "joint", beta=[0, 0.2, 0.4]).figure().save("beta.png")
    """

    name: str
    _picture: AnyPicture
    _rows: list[Row]
    caption: str = ""
    about: Mapping[str, str] = field(default_factory=dict)
    """It is drawn under the picture, and saved with its numbers."""

    def rows(self) -> Rows:
        """Return the numbers that are drawn."""
        return Rows(map(dict, self._rows), self.about)

    def svg(self) -> str:
        """Draw it in dark ink on white, with a margin."""
        drawn = self._drawn(NO_PICKS)
        height = int(re.findall(r'viewBox="0 0 \d+ (\d+)"', drawn)[0])
        whole_width, whole_height = COLUMN_WIDTH + 2 * _MARGIN, height + 2 * _MARGIN
        size = f'width="{whole_width}" height="{whole_height}"'
        place = f'x="{_MARGIN}" y="{_MARGIN}" width="{COLUMN_WIDTH}" height="{height}"'
        inner = drawn.replace("<svg ", f'<svg {place} overflow="visible" ', 1)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} color="#1b1d22" '
            f'viewBox="0 0 {whole_width} {whole_height}"><rect {size} fill="#fff"/>{inner}</svg>'
        )

    def _drawn(self, picks: Picks) -> str:
        return with_footer(draw(self._picture, picks, COLUMN_WIDTH), footer_of(self.about))

    def png(self) -> bytes:
        import vl_convert

        return vl_convert.svg_to_png(with_plain_subscripts(self.svg()), scale=_PNG_SCALE)

    def pdf(self) -> bytes:
        import vl_convert

        return vl_convert.svg_to_pdf(with_plain_subscripts(self.svg()))

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write a `.svg`, `.png` or `.pdf` file, or its numbers as `.csv` or `.tex`."""
        if Path(path).suffix.lower() in (".csv", ".tex"):
            return self.rows().save(path)
        makers = (lambda: self.svg().encode(), self.png, self.pdf)
        return _save(path, dict(zip(PICTURE_ENDINGS, makers, strict=True)))

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return f"<Figure: {self.name}>"


def _save(path: str | os.PathLike[str], makers: Mapping[str, Callable[[], bytes]]) -> Path:
    target = Path(path)
    if target.suffix.lower() not in makers:
        raise InputError(f"{target} must end in {' or '.join(makers)}.")
    write_file(target, makers[target.suffix.lower()]())
    return target


def csv_bytes(content: str) -> bytes:
    """The byte order mark makes Excel read the file as UTF-8."""
    return content.encode("utf-8-sig", "replace")


def file_stem(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")


def figure_html(shown: Figure, picks: Picks = NO_PICKS, *, in_app: bool = False) -> str:
    """In the app, a picture of many points can be explored, and any can be saved as PDF."""
    drawn, caption = shown._drawn(picks), shown.caption
    if in_app and (explorable := interactive(shown._picture, picks, drawn)) != drawn:
        drawn, caption = explorable, f"{caption} {footer_of(shown.about)}".strip()
    link = _link("CSV", f"{file_stem(shown.name)}.csv", csv_bytes(shown.rows().csv()))
    if in_app:
        link = f'<button data-pdf title="Save this picture as PDF">PDF</button>{link}'
    return f'<div class="column">{figure(shown.name, drawn, caption, links=link)}</div>'


def table_links(name: str, table: Table, caption: str = "") -> str:
    """Return the line under a table, with links that hold the table itself."""
    links = _link("LaTeX", f"{file_stem(name)}.tex", table.latex().encode("utf-8", "replace"))
    links += _link("CSV", f"{file_stem(name)}.csv", csv_bytes(table.csv()))
    return f'<div class="caption"><span>{escape_html(caption)}</span>{links}</div>'


def _link(label: str, file: str, content: bytes) -> str:
    address = f"data:application/octet-stream;base64,{base64.b64encode(content).decode()}"
    about = f'download="{escape_html(file)}" title="Save as {label}"'
    return f'<a class="save" href="{address}" {about}>{label}</a>'
