"""Runs as a paper shows them: a row for each system, and a few columns for each dataset."""

from collections.abc import Iterator, Sequence

from ukx_core.errors import ParameterError
from ukx_core.evaluation import significance
from ukx_core.evaluation.published import TEST_DOCUMENTS
from ukx_core.evaluation.run import Run
from ukx_core.evaluation.score_tables import by_data, full_rows, published_for, system_names
from ukx_core.evaluation.scoring import CUTOFFS, contributions, cutoffs_of
from ukx_core.files.table import Table

_LONGEST, _SHORT_SHARE = max(CUTOFFS), 0.9
_LEVEL, _MARK = 0.05, "†"
Cell = tuple[str, int]
"""A system's name, and the number of a column."""


def markdown(runs: Sequence[Run], against: str | None = None, intervals: bool = False) -> str:
    return _table(runs, "system", against, intervals).markdown()


def latex(runs: Sequence[Run], against: str | None = None, intervals: bool = False) -> str:
    return _table(runs, "System", against, intervals).latex()


def _table(runs: Sequence[Run], first_heading: str, against: str | None, intervals: bool) -> Table:
    groups = by_data(runs)
    cutoffs = dict.fromkeys(cutoff for run in runs for cutoff in cutoffs_of(run.protocol))
    measures = [f"F1@{cutoff}" for cutoff in cutoffs]
    if any(run.provenance.meaning for run in runs):
        measures.append("semantic F1@10")
    header = [first_heading, *measures * len(groups)]
    # Each system's figures, by the number of their column.
    ours: dict[str, dict[int, float]] = {}
    published: dict[str, dict[int, float]] = {}
    fitted_on: dict[str, dict[str, range]] = {}
    short: list[str] = []
    suffixes: dict[Cell, str] = {}
    tests: dict[Cell, tuple[float, float]] = {}
    for place, group in enumerate(groups):
        first, systems = 1 + place * len(measures), system_names(group)
        base = _named(group, systems, against)
        for run, system, row in zip(group, systems, full_rows(group), strict=True):
            name = f"{system} (taught)" if run.is_taught else system
            own = {column: row[m] for column, m in enumerate(measures, first) if m in row}
            cells = [(name, first + measures.index(f"F1@{each}")) for each in run.metrics.f1]
            if intervals:
                suffixes |= zip(cells, _margins(run), strict=True)
            if base and run is not base and not run.fitted_on:
                tests |= zip(cells, _tests(base, run), strict=False)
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
    about = {f"Phrases returned a document, of {_LONGEST}": "; ".join(short)} if short else {}
    if intervals:
        about["±"] = f"half of the 95% interval, from {significance.MIN_FOR_INTERVAL} documents up"
    if against is not None:
        p_values = significance.corrected([p for _, p in tests.values()])
        for (cell, (gain, _)), p in zip(tests.items(), p_values, strict=True):
            if gain > 0 and p < _LEVEL:
                suffixes[cell] = _MARK + suffixes.get(cell, "")
        about[_MARK] = (
            f"a gain over {against}, with p under {_LEVEL} in a paired test after Holm's "
            f"correction for {len(tests)} tests"
        )
    systems_and_figures = [*labelled, *published.items()]
    return Table(
        header,
        [[name, *map(row.get, range(1, len(header)))] for name, row in systems_and_figures],
        groups=[_heading(group[0]) for group in groups],
        bold=_best_cells(fair),
        rule_above=len(ours),
        notes=_notes(runs),
        suffixes={([*ours].index(name), column): said for (name, column), said in suffixes.items()},
        about=about,
    )


def _named(group: Sequence[Run], systems: list[str], name: str | None) -> Run | None:
    """A ranker's bare name will do, if only one system has that ranker."""
    if name is None:
        return None
    rankers = [run.ranker for run in group]
    if name in systems or rankers.count(name) == 1:
        return group[(systems if name in systems else rankers).index(name)]
    raise ParameterError(f"There is no system {name!r}. The systems are {systems}.")


def _margins(run: Run) -> Iterator[str]:
    for values in contributions(run.tallies, run.protocol).T:
        bounds = significance.interval(values)
        yield f" ± {(bounds[1] - bounds[0]) / 2:.1f}" if bounds else ""


def _tests(base: Run, run: Run) -> list[tuple[float, float]]:
    """Return the gain and its p-value at each cutoff, if there are enough documents to test."""
    gains = contributions(run.tallies, run.protocol) - contributions(base.tallies, run.protocol)
    if len(gains) < significance.MIN_DOCUMENTS:
        return []
    return [(own.mean(), significance.sign_flip_test(own)) for own in gains.T]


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
