"""The scores of runs, as tables and as JSON."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import Any

from ukx_core.evaluation import fitted
from ukx_core.evaluation.datasets import BENCHMARKS
from ukx_core.evaluation.published import TEST_DOCUMENTS, Published, published
from ukx_core.evaluation.run import DataReference, Run, compare
from ukx_core.evaluation.scoring import CUTOFFS, KINDS
from ukx_core.evaluation.significance import TOO_FEW
from ukx_core.files.escaping import escape_html
from ukx_core.files.table import Table

RETURNED = "phrases returned@10"
_ONLY_IN_FULL = ("P@5", "P@15", "P@M", "P@O", "R@5", "R@15", "R@M", "R@O")
_TRAITS: tuple[Callable[[Run], str], ...] = (
    lambda run: f"on {run.data.title}",
    lambda run: f"{run.data.size:,} documents",
    lambda run: f"under {run.protocol}",
)
_LAST_RESORTS: tuple[Callable[[Run], str], ...] = (
    lambda run: f"data {run.data.fingerprint}",
    lambda run: " ".join(run.models.values()),
    lambda run: f"ukx {run.provenance.ukx}, code {run.provenance.rules}",
    lambda run: run.created.replace("T", " ")[:19],
)


def names(runs: Sequence[Run]) -> list[str]:
    """Name each run by its settings, and by whatever else tells it from the others."""
    found = [_title_among(run, runs) for run in runs]
    for trait in (*_TRAITS, *_LAST_RESORTS):
        values = [trait(run) for run in runs]
        tells_apart = len(set(zip(found, values, strict=True))) > len(set(found))
        if len(set(values)) > 1 and (trait in _TRAITS or tells_apart):
            is_needed = [trait in _TRAITS or found.count(name) > 1 for name in found]
            found = [
                f"{name}, {value}" if value and needed else name
                for name, value, needed in zip(found, values, is_needed, strict=True)
            ]
    return found


def _title_among(run: Run, runs: Sequence[Run]) -> str:
    """Name the encoder if another run of the same ranker has another."""
    encoders = {other.encoder for other in runs if other.ranker == run.ranker}
    is_needed = len(encoders) > 1 and run.encoder not in run.title
    return f"{run.title}, {run.encoder}" if is_needed else run.title


def system_names(runs: Sequence[Run]) -> list[str]:
    """Name runs on one dataset briefly, so that a system has the same name on every dataset."""
    found = names([_without_own_preset(run) for run in runs])
    earlier = (found[:place].count(name) for place, name in enumerate(found))
    return [f"{name} ({n + 1})" if n else name for name, n in zip(found, earlier, strict=True)]


def _without_own_preset(run: Run) -> Run:
    benchmark = BENCHMARKS.get(run.data.name)
    if run.settings and benchmark and run.settings.preset == benchmark.preset:
        return replace(run, settings=replace(run.settings, preset=None))
    return run


def published_for(run: Run) -> Published | None:
    if run.settings is None or run.protocol in KINDS:
        return None
    return published(run.settings, run.data.name, run.data.split)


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


def summary(run: Run) -> dict[str, Any]:
    """Return a run's figures as JSON, for its file and for `ukx evaluate --format json`."""
    return {
        **_identity(run),
        **asdict(run.metrics),
        "failures": [{"id": name, "cause": failure.message} for name, failure in run.failures],
        "left_out": [{"id": name, "cause": reason} for name, reason in run.left_out],
        "signature": str(run.signature),
        **({"fitted_on": run.fitted_on} if run.fitted_on else {}),
        **({"taught": True} if run.is_taught else {}),
        **(asdict(run.semantic_metrics) if run.semantic_metrics else {}),
    }


def objects(runs: Sequence[Run]) -> list[dict[str, Any]]:
    """Return each run's summary, with its published figures and its name."""
    return [
        summary(run) | {"published": _published_object(run), "run": name}
        for run, name in zip(runs, names(runs), strict=True)
    ]


def _published_object(run: Run) -> dict[str, Any] | None:
    if (figures := published_for(run)) is None:
        return None
    f1 = dict(zip(CUTOFFS, figures.known, strict=True))
    return asdict(figures) | {"f1": f1, "documents": TEST_DOCUMENTS[run.data.name]}


def _identity(run: Run) -> dict[str, Any]:
    data = run.data
    return {
        "ranker": run.ranker,
        "data": data.title,
        "protocol": run.protocol,
        "documents": len(run.scored),
    }


def _figures(run: Run) -> dict[str, Any]:
    """Name a run's metrics as the columns of a table."""
    metrics, row = run.metrics, dict[str, Any]()
    for label, by_cutoff in (("P", metrics.precision), ("R", metrics.recall), ("F1", metrics.f1)):
        row |= {f"{label}@{cutoff}": value for cutoff, value in by_cutoff.items()}
    bounds = metrics.f1_interval[10]
    row["F1@10 95% interval"] = "{:.2f} to {:.2f}".format(*bounds) if bounds else TOO_FEW
    row |= {"MAP": metrics.map, "nDCG@10": metrics.ndcg, RETURNED: metrics.phrases_returned[10]}
    if semantic := run.semantic_metrics:
        row["semantic P@10"] = semantic.semantic_precision[10]
        row["semantic R@10"] = semantic.semantic_recall[10]
        row["semantic F1@10"] = semantic.semantic_f1[10]
        row["repetition@10"] = semantic.repetition[10]
    return row


def fitted_column(run: Run) -> dict[str, str]:
    """Mark the rows of a system that has seen these documents' gold."""
    return {fitted.MARK: f"{run.fitted_on:,} documents"} if run.fitted_on else {}


def full_rows(runs: Sequence[Run]) -> list[dict[str, Any]]:
    return [
        _identity(run)
        | {"failed": len(run.failures), "left out": len(run.left_out)}
        | _figures(run)
        | fitted_column(run)
        | published_columns(published_for(run), run.data)
        | {"signature": str(run.signature), "run": name}
        for run, name in zip(runs, names(runs), strict=True)
    ]


def brief_tables(runs: Sequence[Run]) -> list[Table]:
    """Return the table of the main figures and, if there are any, that of the published ones."""
    rows: list[dict[str, Any]] = [
        {"ranker": f"{name} ({fitted.MARK})" if run.fitted_on else name}
        | {"documents": len(run.scored), **_figures(run)}
        | {"failed": len(run.failures), "left out": len(run.left_out)}
        for run, name in zip(runs, names(runs), strict=True)
    ]
    usual = {RETURNED: 10, "failed": 0, "left out": 0}
    needless = [name for name, value in usual.items() if all(row[name] == value for row in rows)]
    cited: dict[object, dict[str, Any]] = {
        (figures, run.data.title, run.data.size): {"ranker": run.ranker, "data": run.data.title}
        | published_columns(figures, run.data)
        for run in runs
        if (figures := published_for(run))
    }
    ours = Table.of(rows).without(*_ONLY_IN_FULL, *needless)
    return [ours, Table.of(list(cited.values()))] if cited else [ours]


def by_data(runs: Sequence[Run]) -> list[list[Run]]:
    """Group the runs that can be compared with each other."""
    groups: dict[object, list[Run]] = {}
    for run in runs:
        key = run.data.title, run.data.fingerprint, run.protocol, len(run.scored)
        groups.setdefault(key, []).append(run)
    return list(groups.values())


def _comparisons(group: Sequence[Run]) -> list[str]:
    first, *others = names(group)
    return [
        f"{name} against {first}: {compare(group[0], run)}"
        for name, run in zip(others, group[1:], strict=True)
    ]


def _heading(group: Sequence[Run]) -> str:
    return f"{group[0].data.title}, protocol {group[0].protocol}"


def plain(runs: Sequence[Run]) -> str:
    sections = []
    for group in by_data(runs):
        lines = [*_comparisons(group), *(str(run.signature) for run in group)]
        sections += [_heading(group), *map(Table.plain, brief_tables(group)), "\n".join(lines)]
    return "\n\n".join(sections)


def html(runs: Sequence[Run]) -> str:
    sections = []
    for group in by_data(runs):
        sections.append(f"<h4>{escape_html(_heading(group))}</h4>")
        sections += [table.html(wide=True) for table in brief_tables(group)]
        sections += [f"<p>{escape_html(line)}</p>" for line in _comparisons(group)]
    return "".join(sections)
