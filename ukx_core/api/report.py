"""The result of `evaluate`, for a notebook, a DataFrame or a paper."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from ukx_core.api.comparison import Comparison
from ukx_core.error_analysis import rows as analysis_rows
from ukx_core.error_analysis.analysis import ErrorAnalysis
from ukx_core.error_analysis.note_store import NoteStore
from ukx_core.errors import ParameterError
from ukx_core.evaluation import paper_table, score_tables, storage
from ukx_core.evaluation.meaning import nearest_gold
from ukx_core.evaluation.run import EvaluatedDocument, Mistake, Run, compare
from ukx_core.explain.causes import FALSE_POSITIVES
from ukx_core.files.table import Row
from ukx_core.views.exhibits import Rows


class Report:
    """The scores that `evaluate` returns. It displays in a notebook."""

    def __init__(self, _runs: Sequence[Run], _device: str) -> None:
        self._runs, self._device = _runs, _device
        self._notes = NoteStore.on_disk()

    @cached_property
    def _by_data(self) -> list[ErrorAnalysis]:
        return [ErrorAnalysis(group) for group in score_tables.by_data(self._runs)]

    def rows(self) -> Rows:
        """Return a row for each dataset and system, with the gain over the first and its p."""
        rows = Rows()
        for group in self._by_data:
            full = score_tables.full_rows(group.runs)
            for name, run, row in zip(group.names, group.runs, full, strict=True):
                if run is not group.runs[0]:
                    test = compare(group.runs[0], run)
                    row |= {"F1@10 gain": round(test.points, 2), "p": round(test.p_value, 4)}
                rows.append(row | {"system": name})
        return rows

    def documents(self) -> Rows:
        """Return a row for each system and document, with its scores and the slices' fields."""
        return Rows(analysis_rows.of_all(self._by_data, analysis_rows.document_rows, self._notes))

    def phrases(self) -> Rows:
        """Return a row for each system and each phrase that is gold or in its top ten.

        The `outcome` is "hit", "miss" or "wrong", and the last two have a `cause`.
        """
        return Rows(analysis_rows.of_all(self._by_data, analysis_rows.phrase_rows, self._notes))

    def compare(self, *systems: str, data: str | None = None) -> Comparison:
        """Set two systems side by side, by default the first two. One name studies one alone.

        `data` names the dataset, if the report has several.

            report.compare("joint", "agrank").findings()
        """
        sets = [
            g for g in self._by_data if data in (None, g.runs[0].data.name, g.runs[0].data.title)
        ]
        if len(sets) != 1:
            titles = ", ".join(group.runs[0].data.title for group in self._by_data)
            raise ParameterError(f"data must name one of this report's datasets: {titles}.")
        runs = dict(zip(sets[0].names, sets[0].runs, strict=True))
        names = systems or list(runs)[:2]
        if unknown := [name for name in names if not isinstance(name, str) or name not in runs]:
            raise ParameterError(
                f"There is no system {unknown[0]!r}. The systems are {list(runs)}."
            )
        if len(names) > 2 or len(set(names)) < len(names):
            raise ParameterError("Name one system, or two different ones.")
        return Comparison(ErrorAnalysis([runs[name] for name in names], names))

    def errors(self) -> Rows:
        """Return a row for each missed or wrong phrase, with the nearest gold if `semantic`."""
        rows = Rows()
        for group in self._by_data:
            for name, run, judged in zip(group.names, group.runs, group.judgements, strict=True):
                for outcome, judgements in zip(run.outcomes, judged, strict=True):
                    mistakes = (each.mistake for each in judgements if each.mistake)
                    missed_first = sorted(mistakes, key=lambda each: each.cause in FALSE_POSITIVES)
                    rows += (self._error_row(name, run, outcome, each) for each in missed_first)
        return rows

    def _error_row(self, name: str, run: Run, outcome: EvaluatedDocument, mistake: Mistake) -> Row:
        row: Row = {"ranker": run.ranker, "data": run.data.title, "id": outcome.id}
        row |= {"phrase": mistake.phrase, "cause": mistake.cause.value, "detail": mistake.detail}
        if run.provenance.meaning and mistake.cause in FALSE_POSITIVES:
            gold, cosine = nearest_gold(outcome, mistake.phrase, self._device)
            row |= {"nearest gold": gold, "cosine": round(cosine, 3)}
        return row | {"system": name} | score_tables.fitted_column(run)

    def markdown(self, against: str | None = None, intervals: bool = False) -> str:
        """Return a paper's table. It marks significant gains over the system `against`."""
        return paper_table.markdown(self._runs, against, intervals)

    def latex(self, against: str | None = None, intervals: bool = False) -> str:
        """Return the same table as `markdown`, for the booktabs package."""
        return paper_table.latex(self._runs, against, intervals)

    def save(self) -> list[Path]:
        """Keep the runs, so that the Batch page can open them."""
        return [storage.save_run(run) for run in self._runs]

    def __repr__(self) -> str:
        return score_tables.plain(self._runs)

    def _repr_html_(self) -> str:
        return score_tables.html(self._runs)
