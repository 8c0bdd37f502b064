"""One table or figure of a paper, as the report shows it and as files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ukx_core.files.escaping import escape_html
from ukx_core.files.table import Row, Table
from ukx_core.views.exhibits import Figure, Rows, csv_bytes, figure_html, file_stem, table_links
from ukx_core.views.page import paragraphs


@dataclass(frozen=True)
class Section:
    name: str
    """The paper's name for it, such as "Table 2"."""
    subject: str
    remarks: Sequence[str] = ()
    table: Table | None = None
    rows: Sequence[Row] = ()
    """The table's CSV file has these in its place, if there are any."""
    figures: Sequence[Figure] = ()
    appendix: str = ""
    """This HTML follows the table and the figures."""

    @property
    def _table_name(self) -> str:
        return f"{self.name} ranks" if self.figures else self.name

    def html(self) -> str:
        heading = f"<h3>{escape_html(self.name)}: {escape_html(self.subject)}</h3>"
        table = ""
        if self.table:
            table = self.table.html(wide=True) + table_links(self._table_name, self.table)
        figures = f'<div class="panels">{"".join(map(figure_html, self.figures))}</div>'
        return f"{heading}{paragraphs(self.remarks)}{table}{figures}{self.appendix}"

    def files(self) -> Iterator[tuple[str, bytes]]:
        if self.table:
            stem = file_stem(self._table_name)
            yield f"{stem}.tex", self.table.latex().encode()
            yield f"{stem}.csv", csv_bytes(Rows(self.rows).csv() if self.rows else self.table.csv())
        for figure in self.figures:
            stem = file_stem(figure.name)
            yield f"{stem}.svg", figure.svg().encode()
            yield f"{stem}.png", figure.png()
            yield f"{stem}.pdf", figure.pdf()
            yield f"{stem}.csv", csv_bytes(figure.rows().csv())
