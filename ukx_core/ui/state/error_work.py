"""What the Errors view has worked out for the systems on show, so that a click only draws."""

from collections.abc import Sequence
from functools import cached_property

from ukx_core.corpus.local import Corpus
from ukx_core.encoding.models import Models
from ukx_core.error_analysis import annotations, buckets
from ukx_core.error_analysis.analysis import ErrorAnalysis, Example
from ukx_core.error_analysis.rankings import ShownRanking, ranking_of
from ukx_core.error_analysis.slices import Slice, slices_of
from ukx_core.evaluation.run import Run
from ukx_core.ui.hosting import memory
from ukx_core.ui.state.batch_work import BatchWork
from ukx_core.ui.state.results import PageWork

_PHRASES_A_DOCUMENT = 60


class OpenAnalysis:
    def __init__(self, analysis: ErrorAnalysis, batch: BatchWork) -> None:
        self.analysis, self._batch = analysis, batch
        self._corpora: dict[Run, Corpus] = {}
        self._latest: tuple[int, list[ShownRanking]] | None = None

    @cached_property
    def documents(self) -> buckets.Buckets:
        return buckets.document_buckets(self.analysis)

    @cached_property
    def gold(self) -> buckets.Buckets:
        return buckets.gold_buckets(self.analysis)

    @cached_property
    def causes(self) -> list[buckets.CauseBucket]:
        return buckets.cause_buckets(self.analysis)

    @cached_property
    def slices(self) -> list[Slice]:
        return slices_of(self.analysis)

    def rankings(self, position: int) -> list[ShownRanking]:
        """Rank a document as each system does. Only the latest document's rankings are kept."""
        if self._latest is None or self._latest[0] != position:
            runs, document = self.analysis.runs, self.analysis.dataset.documents[position]
            runnable = [run.settings for run in runs if run.settings and not run.settings.problem]
            with self._batch.account.reserved(memory.of_longest([document], runnable)):
                rankings = [ranking_of(run, self._corpus(run), position) for run in runs]
            self._latest = position, rankings
        return self._latest[1]

    def _corpus(self, run: Run) -> Corpus:
        if encoded := self._batch.encoded_corpus(run):
            return encoded
        if run not in self._corpora:
            self._corpora[run] = Corpus(
                self.analysis.dataset.documents, Models.choose(**run.models)
            )
        return self._corpora[run]

    def annotate(
        self, example: Example, tags: Sequence[str] | None = None, note: str | None = None
    ) -> None:
        """Save the runs at once, so that a note never waits for a button."""
        for run in annotations.annotate(self.analysis, example, tags=tags, note=note):
            self._batch.keep(run)
            self._batch.account.hold(run, 4 * len("".join([*(tags or ()), note or ""])))


class ErrorWork(PageWork):
    _open: OpenAnalysis | None = None

    def analysis_of(self, batch: BatchWork, runs: list[Run], names: list[str]) -> OpenAnalysis:
        last = self._open
        if last and (last.analysis.runs, last.analysis.names) == (runs, names):
            return last
        self._open = last = None  # Its room is needed for the next one.
        opened = OpenAnalysis(ErrorAnalysis(runs, names), batch)
        self.account.hold(opened, memory.of_phrases(_PHRASES_A_DOCUMENT * runs[0].data.size))
        self._open = opened
        return opened
