"""Two systems side by side: totals, then groups, then the examples behind each group."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, partial

from ukx_core.error_analysis import buckets, rows
from ukx_core.error_analysis.analysis import ErrorAnalysis, Example
from ukx_core.error_analysis.buckets import Buckets, CauseBucket
from ukx_core.error_analysis.slices import Slice, findings_among, slice_row, slices_of
from ukx_core.errors import ParameterError
from ukx_core.files.table import Row, Table
from ukx_core.views import evaluation_figures as figures
from ukx_core.views.exhibits import Figure, Rows


class Comparison:
    """What `Report.compare` returns, and what the Errors view draws.

    A difference is the second system's minus the first's. The members that start with "by_", and
    `analysis`, serve the app and are not public.
    """

    def __init__(self, _analysis: ErrorAnalysis) -> None:
        self.analysis = _analysis

    @cached_property
    def by_winner(self) -> Buckets:
        return buckets.document_buckets(self.analysis)

    @cached_property
    def by_finder(self) -> Buckets:
        return buckets.gold_buckets(self.analysis)

    @cached_property
    def by_cause(self) -> dict[str, CauseBucket]:
        return {each.title: each for each in buckets.cause_buckets(self.analysis)}

    @cached_property
    def by_slice(self) -> dict[str, Slice]:
        return {each.title: each for each in slices_of(self.analysis)}

    def by_phrase_bar(self) -> Buckets:
        return self.by_finder | {title: each.examples for title, each in self.by_cause.items()}

    def by_slice_bar(self) -> Buckets:
        """A bar counts a slice's gold, so its wrong phrases are a group of their own."""
        groups = {}
        for title, each in self.by_slice.items():
            groups[title] = each.examples
            if each.wrong_examples:
                groups[f"{title}, wrong phrases"] = list(each.wrong_examples)
        return groups

    def totals(self) -> Rows:
        """Return precision, recall and F1 of each top ten, and of both as one list."""
        return self._rows(rows.total_rows(self.analysis))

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
        """Return every slice's counts and scores. One that is large enough is tested."""
        return self._rows(slice_row(self.analysis, each) for each in self.by_slice.values())

    def findings(self) -> Rows:
        """Return the slices that differ by more than chance, the largest difference first."""
        found = findings_among(self.by_slice.values())
        return self._rows(slice_row(self.analysis, each) for each in found)

    def examples(self, group: str) -> Rows:
        """List what is behind a bar, such as "only by agrank" or "frequency: 2".

        A cause is named with its system, as in "joint: ranked too low".
        """
        known: dict[str, list[Example]] = {}
        # The slices come last, since only they need the tagger.
        for groups in (self.by_winner.copy, self.by_phrase_bar, self.by_slice_bar):
            if group in (known := known | groups()):
                return self._rows(rows.example_row(self.analysis, each) for each in known[group])
        raise ParameterError(f"There is no group {group!r}. The groups are {list(known)}.")

    def figure(self, name: str) -> Figure:
        """Draw "documents", "wins", "gold", "causes" or "findings", or the slices of a field."""
        analysis = self.analysis
        makers: dict[str, Callable[[], Figure]] = {
            "documents": lambda: figures.documents_figure(analysis),
            "gold": lambda: figures.gold_figure(self.by_finder),
            "causes": lambda: figures.causes_figure(analysis, self.by_cause.values()),
        }
        if analysis.is_pair:
            makers["wins"] = lambda: figures.wins_figure(self.by_winner)
            makers["findings"] = lambda: figures.findings_figure(analysis, self.by_slice.values())
        if name not in makers:
            for each in (every := self.by_slice.values()):
                makers.setdefault(
                    each.field, partial(figures.slice_figure, analysis, every, each.field)
                )
        if name not in makers:
            raise ParameterError(f"There is no figure {name!r}. The figures are {list(makers)}.")
        return replace(makers[name](), about=analysis.about)

    def _rows(self, listed: Iterable[Row]) -> Rows:
        return Rows(listed, self.analysis.about)

    def _tables(self) -> list[Table]:
        wins = [self.wins()] if self.analysis.is_pair else []
        return [each.table() for each in (self.totals(), *wins, self.gold())]

    def __repr__(self) -> str:
        return "\n\n".join(map(Table.plain, self._tables()))

    def _repr_html_(self) -> str:
        return "".join(map(Table.html, self._tables()))
