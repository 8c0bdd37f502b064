"""Runs as rows of a table."""

from collections.abc import Sequence
from typing import Any

from ukx_core.evaluation.published import Published, published
from ukx_core.evaluation.run import Run
from ukx_core.evaluation.scoring import CUTOFFS
from ukx_core.files import writing

_BRIEF = ("ranker", "documents", "P@10", "R@10", "F1@5", "F1@10", "F1@15", "F1@10 95% interval")


def published_for(run: Run) -> Published | None:
    return published(run.ranker, run.data.name, run.data.split) if run.settings else None


def published_columns(figures: Published | None) -> dict[str, str]:
    if figures is None:
        return {}
    return {
        "published F1@5/10/15": " / ".join(f"{f1:.2f}" for f1 in figures.f1),
        "published by (protocol)": f"{figures.source} ({figures.protocol})",
    }


def with_published(run: Run) -> dict[str, Any]:
    figures = published_for(run)
    if figures is None:
        return run.summary | {"published": None}
    f1 = dict(zip(map(str, CUTOFFS), figures.f1, strict=True))
    return run.summary | {"published": vars(figures) | {"f1": f1}}


def full_rows(runs: Sequence[Run]) -> list[dict[str, Any]]:
    rows = []
    for run in runs:
        summary = run.summary
        row = {name: summary[name] for name in ("ranker", "data", "protocol", "documents")}
        row["failed"] = len(summary["failures"])
        for label, measure in (("P", "precision"), ("R", "recall"), ("F1", "f1")):
            row |= {f"{label}@{cutoff}": summary[measure][str(cutoff)] for cutoff in CUTOFFS}
        row["F1@10 95% interval"] = "{:.2f} to {:.2f}".format(*summary["f1_interval"]["10"])
        row |= {"MAP": summary["map"], "nDCG@10": summary["ndcg"]}
        rows.append(row | published_columns(published_for(run)) | {"signature": run.signature})
    return rows


def brief_rows(runs: Sequence[Run]) -> list[dict[str, Any]]:
    return [{name: row[name] for name in (*_BRIEF, "MAP", "nDCG@10")} for row in full_rows(runs)]


def published_rows(runs: Sequence[Run]) -> list[dict[str, Any]]:
    found = {run.ranker: published_for(run) for run in runs}
    return [{"ranker": name} | published_columns(shown) for name, shown in found.items() if shown]


def _cited_rows(runs: Sequence[Run]) -> list[dict[str, Any]]:
    return [
        {"data": run.data.title, "protocol": run.protocol}
        | row
        | published_columns(published_for(run))
        for row, run in zip(brief_rows(runs), runs, strict=True)
    ]


def markdown(runs: Sequence[Run]) -> str:
    signatures = (f"- {writing.escape_markdown(run.signature)}" for run in runs)
    return "\n".join([writing.to_markdown(_cited_rows(runs)), "", *signatures, ""])


def latex(runs: Sequence[Run]) -> str:
    signatures = (f"% {' '.join(run.signature.split())}" for run in runs)
    return "\n".join([*signatures, writing.to_latex(_cited_rows(runs)), ""])
