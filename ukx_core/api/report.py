"""The scores of an evaluation, for a notebook, a DataFrame or a paper."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ukx_core.evaluation.run import Run


class Report:
    """Made by `evaluate`."""

    def __init__(self, _runs: Sequence[Run], _device: str) -> None:
        self._runs, self._device = _runs, _device

    def rows(self) -> list[dict[str, Any]]:
        """One for each dataset and system. The gain and its p-value are against the first."""
        from ukx_core.evaluation import report
        from ukx_core.evaluation.run import compare

        rows = []
        for group in report.by_data(self._runs):
            first, *others = report.full_rows(group)
            tests = (compare(group[0], run) for run in group[1:])
            gains = ({"F1@10 gain": round(t.points, 2), "p": round(t.p_value, 3)} for t in tests)
            rows += [first, *(row | gain for row, gain in zip(others, gains, strict=True))]
        return rows

    def errors(self) -> list[dict[str, Any]]:
        """One row for each missed or wrong phrase. By meaning, wrong ones get the nearest gold."""
        from ukx_core.evaluation.meaning import nearest_gold
        from ukx_core.evaluation.mistakes import FALSE_POSITIVES
        from ukx_core.evaluation.schema import CODE_OF_CAUSE

        rows = []
        for run in self._runs:
            for outcome, mistake in ((o, m) for o in run.outcomes for m in o.mistakes):
                row: dict[str, Any] = {"ranker": run.ranker, "data": run.data.title}
                row |= {"id": outcome.id, "phrase": mistake.phrase}
                row |= {"cause": CODE_OF_CAUSE[mistake.cause], "detail": mistake.detail}
                if run.provenance.meaning and mistake.cause in FALSE_POSITIVES:
                    gold, cosine = nearest_gold(outcome, mistake.phrase, self._device)
                    row |= {"nearest gold": gold, "cosine": round(cosine, 3)}
                rows.append(row)
        return rows

    def markdown(self) -> str:
        from ukx_core.evaluation import paper_table

        return paper_table.markdown(self._runs)

    def latex(self) -> str:
        from ukx_core.evaluation import paper_table

        return paper_table.latex(self._runs)

    def save(self) -> list[Path]:
        """Keep the runs, so that the Batch page can open them."""
        from ukx_core.evaluation import storage

        return [storage.save_run(run) for run in self._runs]

    def __repr__(self) -> str:
        from ukx_core.evaluation import report

        return report.plain(self._runs)

    def _repr_html_(self) -> str:
        from ukx_core.evaluation import report
        from ukx_core.views.page import escape, paragraphs
        from ukx_core.views.table import figures_table

        sections = []
        for group in report.by_data(self._runs):
            heading = escape(f"{group[0].data.title}, protocol {group[0].protocol}")
            tables = filter(None, (report.brief_rows(group), report.published_rows(group)))
            sections += [f"<h4>{heading}</h4>", *map(figures_table, tables)]
            sections.append(paragraphs(report.comparisons(group)))
        return "".join(sections)
