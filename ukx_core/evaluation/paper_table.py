"""Runs as a paper shows them: a row for each system, and three columns for each dataset."""

from collections.abc import Sequence

from ukx_core.evaluation.published import TEST_DOCUMENTS
from ukx_core.evaluation.run import Run
from ukx_core.evaluation.score_tables import by_data, full_rows, published_for, system_names
from ukx_core.evaluation.scoring import CUTOFFS
from ukx_core.files.table import Table

_LONGEST, _SHORT_SHARE = max(CUTOFFS), 0.9
_EXACT = [f"F1@{cutoff}" for cutoff in CUTOFFS]


def markdown(runs: Sequence[Run]) -> str:
    return _table(runs, "system").markdown()


def latex(runs: Sequence[Run]) -> str:
    return _table(runs, "System").latex()


def _table(runs: Sequence[Run], first_heading: str) -> Table:
    groups = by_data(runs)
    measures = [*_EXACT, "semantic F1@10"] if any(r.provenance.meaning for r in runs) else _EXACT
    header = [first_heading, *measures * len(groups)]
    # Each system's figures, by the number of their column.
    ours: dict[str, dict[int, float]] = {}
    published: dict[str, dict[int, float]] = {}
    fitted_on: dict[str, dict[str, range]] = {}
    short: list[str] = []
    for place, group in enumerate(groups):
        first = 1 + place * len(measures)
        for run, system, row in zip(group, system_names(group), full_rows(group), strict=True):
            name = f"{system} (taught)" if run.is_taught else system
            own = {column: row[m] for column, m in enumerate(measures, first) if m in row}
            ours.setdefault(name, {}).update(own)
            if run.fitted_on:
                fitted_on.setdefault(name, {})[run.data.title] = range(first, first + len(measures))
            if (returned := run.metrics.phrases_returned[_LONGEST]) < _SHORT_SHARE * _LONGEST:
                short.append(f"{name} {returned:.1f} on {run.data.title}")
            if figures := published_for(run):
                on = " on all documents" if run.data.size < TEST_DOCUMENTS[run.data.name] else ""
                theirs = {column: f1 for column, f1 in enumerate(figures.known, first) if f1}
                published.setdefault(f"{name}, published{on} ({figures.protocol})", {}).update(
                    theirs
                )
    # A figure on the data that a system was fitted on is no rival for the bold.
    fair, labelled = [], []
    for name, scores in ours.items():
        seen = fitted_on.get(name, {})
        fair.append(
            {at: f1 for at, f1 in scores.items() if not any(at in c for c in seen.values())}
        )
        labelled.append((f"{name} (fitted on {', '.join(seen)})" if seen else name, scores))
    systems_and_figures = [*labelled, *published.items()]
    return Table(
        header,
        [[name, *map(row.get, range(1, len(header)))] for name, row in systems_and_figures],
        groups=[_heading(group[0]) for group in groups],
        bold=_best_cells(fair),
        rule_above=len(ours),
        notes=_notes(runs),
        about={f"Phrases returned a document, of {_LONGEST}": "; ".join(short)} if short else {},
    )


def _best_cells(rows: Sequence[dict[int, float]]) -> list[tuple[int, int]]:
    """Find the highest figures of each column in which several systems have one."""
    cells = []
    for place, row in enumerate(rows):
        for column, figure in row.items():
            rivals = [other[column] for other in rows if column in other]
            if len(rivals) > 1 and figure == max(rivals):
                cells.append((place, column))
    return cells


def _heading(run: Run) -> str:
    return f"{run.data.title} ({len(run.scored):,}, {run.protocol})"


def _notes(runs: Sequence[Run]) -> list[str]:
    cited = ((run, published_for(run)) for run in runs)
    sources = (f"Published for {r.ranker} on {r.data.name}: {f.source}." for r, f in cited if f)
    warnings = (warning for run in runs for warning in run.warnings)
    return list(dict.fromkeys([*warnings, *sources, *(str(run.signature) for run in runs)]))
