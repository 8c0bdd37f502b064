"""Runs as rows of a table."""

from collections.abc import Callable, Sequence
from typing import Any

from ukx_core.evaluation.published import TEST_DOCUMENTS, Published, published
from ukx_core.evaluation.run import DataReference, Run, compare
from ukx_core.evaluation.scoring import CUTOFFS
from ukx_core.files import writing

_BRIEF = ("documents", "P@10", "R@10", "F1@5", "F1@10", "F1@15", "F1@10 95% interval")
_MEANING = {
    "semantic P@10": "semantic_precision",
    "semantic R@10": "semantic_recall",
    "semantic F1@10": "semantic_f1",
    "repetition@10": "repetition",
}
_TRAITS: tuple[Callable[[Run], str], ...] = (
    lambda run: f"on {run.data.title}",
    lambda run: f"{run.data.size:,} documents",
    lambda run: f"under {run.protocol}",
)
_LAST_RESORTS: tuple[Callable[[Run], str], ...] = (
    lambda run: f"data {run.data.fingerprint}",
    lambda run: " ".join(run.models.values()),
    lambda run: run.created.replace("T", " ")[:19],
)


def names(runs: Sequence[Run]) -> list[str]:
    """Each run's settings, and whatever else tells it from the others."""
    found = [run.title for run in runs]
    for trait in (*_TRAITS, *_LAST_RESORTS):
        values = [trait(run) for run in runs]
        if len(set(values)) > 1 and (trait in _TRAITS or len(set(found)) < len(found)):
            found = [", ".join(filter(None, pair)) for pair in zip(found, values, strict=True)]
    return found


def published_for(run: Run) -> Published | None:
    return published(run.settings, run.data.name, run.data.split) if run.settings else None


def published_columns(figures: Published | None, data: DataReference) -> dict[str, str]:
    if figures is None:
        return {}
    whole = TEST_DOCUMENTS[data.name]
    others = f"all {whole} documents, not these {data.size}"
    return {
        "published F1@5/10/15": " / ".join(f"{f1:.2f}" if f1 else "–" for f1 in figures.known),
        "published by (protocol)": f"{figures.source} ({figures.protocol})",
        "published on": "the same documents" if data.size == whole else others,
    }


def with_published(run: Run) -> dict[str, Any]:
    figures = published_for(run)
    if figures is None:
        return run.summary | {"published": None}
    f1 = dict(zip(map(str, CUTOFFS), figures.known, strict=True))
    return run.summary | {
        "published": vars(figures) | {"f1": f1, "documents": TEST_DOCUMENTS[run.data.name]}
    }


def full_rows(runs: Sequence[Run]) -> list[dict[str, Any]]:
    rows = []
    for run, run_name in zip(runs, names(runs), strict=True):
        summary = run.summary
        row = {name: summary[name] for name in ("ranker", "data", "protocol", "documents")}
        row["failed"] = len(summary["failures"])
        for label, measure in (("P", "precision"), ("R", "recall"), ("F1", "f1")):
            row |= {f"{label}@{cutoff}": summary[measure][str(cutoff)] for cutoff in CUTOFFS}
        row["F1@10 95% interval"] = "{:.2f} to {:.2f}".format(*summary["f1_interval"]["10"])
        row |= {"MAP": summary["map"], "nDCG@10": summary["ndcg"]}
        row |= {label: summary[name]["10"] for label, name in _MEANING.items() if name in summary}
        rows.append(
            row
            | published_columns(published_for(run), run.data)
            | {"signature": str(run.signature), "run": run_name}
        )
    return rows


def brief_rows(runs: Sequence[Run]) -> list[dict[str, Any]]:
    rows = full_rows(runs)
    failed = ("failed",) if any(row["failed"] for row in rows) else ()
    meaning = [label for label in _MEANING if any(label in row for row in rows)]
    shown = (*_BRIEF, "MAP", "nDCG@10", *meaning, *failed)
    return [{"ranker": row["run"]} | {name: row.get(name, "") for name in shown} for row in rows]


def published_rows(runs: Sequence[Run]) -> list[dict[str, Any]]:
    rows = {
        (figures, run.data.title, run.data.size): {"ranker": run.ranker, "data": run.data.title}
        | published_columns(figures, run.data)
        for run in runs
        if (figures := published_for(run))
    }
    return list(rows.values())


def objects(runs: Sequence[Run]) -> list[dict[str, Any]]:
    return [
        with_published(run) | {"run": name} for run, name in zip(runs, names(runs), strict=True)
    ]


def by_data(runs: Sequence[Run]) -> list[list[Run]]:
    """The runs that can be compared with each other."""
    groups: dict[object, list[Run]] = {}
    for run in runs:
        groups.setdefault((run.data.title, run.data.fingerprint, run.protocol), []).append(run)
    return list(groups.values())


def comparisons(group: Sequence[Run]) -> list[str]:
    first, *others = names(group)
    return [
        f"{name} against {first}: {compare(group[0], run)}"
        for name, run in zip(others, group[1:], strict=True)
    ]


def plain(runs: Sequence[Run]) -> str:
    sections = []
    for group in by_data(runs):
        tables = map(writing.to_plain, filter(None, (brief_rows(group), published_rows(group))))
        lines = [*comparisons(group), *(str(run.signature) for run in group)]
        heading = f"{group[0].data.title}, protocol {group[0].protocol}"
        sections += [heading, *tables, "\n".join(lines)]
    return "\n\n".join(sections)
