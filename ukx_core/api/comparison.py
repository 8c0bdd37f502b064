"""Two systems side by side: totals, then groups, then the examples behind each group."""

from collections.abc import Callable
from functools import cached_property, partial

from ukx_core.error_analysis import buckets, rows
from ukx_core.error_analysis.analysis import ErrorAnalysis
from ukx_core.error_analysis.slices import Slice, findings_among, slice_row, slices_of
from ukx_core.errors import ParameterError
from ukx_core.files.table import Table
from ukx_core.views import evaluation_figures as figures
from ukx_core.views.exhibits import Figure, Rows


class Comparison:
    """What `Report.compare` returns. A difference is the second system's minus the first's."""

    def __init__(self, _analysis: ErrorAnalysis) -> None:
        self._analysis = _analysis

    @cached_property
    def _slices(self) -> list[Slice]:
        return slices_of(self._analysis)

    def totals(self) -> Rows:
        """Return precision, recall and F1 of each top ten, and of both as one list."""
        return Rows(rows.total_rows(self._analysis))

    def documents(self) -> Rows:
        """Return each document's two scores, the largest difference first."""
        return self.examples(buckets.ALL_DOCUMENTS)

    def wins(self) -> Rows:
        """Count the documents that each system wins, and the ties."""
        return self.figure("wins").rows()

    def gold(self) -> Rows:
        """Count the gold phrases that both find, that only one finds, and that neither finds."""
        return self.figure("gold").rows()

    def causes(self) -> Rows:
        """Count each system's missed and wrong phrases by their cause."""
        return self.figure("causes").rows()

    def slices(self) -> Rows:
        """Return every slice's counts and scores. One that is large enough has a 95% interval."""
        return Rows(slice_row(self._analysis, each) for each in self._slices)

    def findings(self) -> Rows:
        """Return the slices whose interval leaves out zero, the largest difference first."""
        found = findings_among(self._slices)
        return Rows(slice_row(self._analysis, each) for each in found)

    def examples(self, group: str) -> Rows:
        """List what is behind a bar, such as "only by agrank" or "frequency: 2".

        A cause is named with its system, as in "joint: ranked too low".
        """
        analysis = self._analysis
        groups = buckets.document_buckets(analysis) | buckets.gold_buckets(analysis)
        groups |= {each.title: each.examples for each in buckets.cause_buckets(analysis)}
        if group not in groups:
            groups |= {each.title: each.examples for each in self._slices}
        if group not in groups:
            raise ParameterError(f"There is no group {group!r}. The groups are {list(groups)}.")
        return Rows(rows.example_row(analysis, example) for example in groups[group])

    def figure(self, name: str) -> Figure:
        """Draw "documents", "wins", "gold", "causes" or "findings", or the slices of a field."""
        analysis = self._analysis
        makers: dict[str, Callable[[], Figure]] = {
            "documents": lambda: figures.documents_figure(analysis),
            "gold": lambda: figures.gold_figure(buckets.gold_buckets(analysis)),
            "causes": lambda: figures.causes_figure(analysis, buckets.cause_buckets(analysis)),
        }
        if analysis.is_pair:
            makers["wins"] = lambda: figures.wins_figure(buckets.document_buckets(analysis))
            makers["findings"] = lambda: figures.findings_figure(analysis, self._slices)
        if name not in makers:
            for each in self._slices:
                draw = partial(figures.slice_figure, analysis, self._slices, each.field)
                makers.setdefault(each.field, draw)
        if name not in makers:
            raise ParameterError(f"There is no figure {name!r}. The figures are {list(makers)}.")
        return makers[name]()

    def _tables(self) -> list[Table]:
        wins = [self.wins()] if self._analysis.is_pair else []
        return [Table.of(each) for each in (self.totals(), *wins, self.gold())]

    def __repr__(self) -> str:
        return "\n\n".join(map(Table.plain, self._tables()))

    def _repr_html_(self) -> str:
        return "".join(map(Table.html, self._tables()))
