"""Runs as a paper shows them: a row for each system, and three columns for each dataset."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ukx_core.evaluation import report
from ukx_core.evaluation.datasets import BENCHMARKS
from ukx_core.evaluation.published import TEST_DOCUMENTS
from ukx_core.evaluation.run import Run
from ukx_core.evaluation.scoring import CUTOFFS
from ukx_core.files.writing import escape_latex, escape_markdown

_Column = tuple[int, str]
"""A group of runs on the same data, and a measure."""
_Rows = dict[str, dict[_Column, float]]


@dataclass(frozen=True)
class _Table:
    headings: list[str]
    measures: list[str]
    ours: _Rows
    published: _Rows

    def lines(self, rows: _Rows, escape: Callable[[str], str], bold: str) -> list[list[str]]:
        """Of several systems, the best measured one is bold."""

        def cell(row: dict[_Column, float], column: _Column) -> str:
            if column not in row:
                return ""
            rivals = [each[column] for each in self.ours.values() if column in each]
            is_best = rows is self.ours and len(rivals) > 1 and row[column] == max(rivals)
            return (bold if is_best else "{}").format(f"{row[column]:.2f}")

        columns = [(group, m) for group in range(len(self.headings)) for m in self.measures]
        return [[escape(name), *(cell(row, c) for c in columns)] for name, row in rows.items()]


def _table(runs: Sequence[Run]) -> _Table:
    groups, exact = report.by_data(runs), [f"F1@{cutoff}" for cutoff in CUTOFFS]
    meaning = ["semantic F1@10"] * any(run.provenance.meaning for run in runs)
    table = _Table([_heading(group[0]) for group in groups], exact + meaning, {}, {})
    for place, group in enumerate(groups):
        names = report.names([_without_own_preset(run) for run in group])
        for run, name, row in zip(group, names, report.full_rows(group), strict=True):
            name += " (taught)" * ("taught" in run.summary)
            own = {(place, m): row[m] for m in table.measures if m in row}
            table.ours.setdefault(name, {}).update(own)
            if figures := report.published_for(run):
                is_part = run.data.size < TEST_DOCUMENTS[run.data.name]
                label = f"{name}, published{' on all documents' * is_part} ({figures.protocol})"
                theirs = {(place, m): f1 for m, f1 in zip(exact, figures.known, strict=True) if f1}
                table.published.setdefault(label, {}).update(theirs)
    return table


def _heading(run: Run) -> str:
    return f"{run.data.title} ({run.data.size:,}, {run.protocol})"


def _without_own_preset(run: Run) -> Run:
    """So that a ranker has one row, although each dataset gives it another preset."""
    benchmark = BENCHMARKS.get(run.data.name)
    if run.settings and benchmark and run.settings.preset == benchmark.preset:
        return replace(run, settings=replace(run.settings, preset=None))
    return run


def _notes(runs: Sequence[Run]) -> list[str]:
    cited = ((run, report.published_for(run)) for run in runs)
    sources = (f"Published for {r.ranker} on {r.data.name}: {f.source}." for r, f in cited if f)
    warnings = (warning for run in runs for warning in run.warnings)
    return list(dict.fromkeys([*warnings, *sources, *(str(run.signature) for run in runs)]))


def markdown(runs: Sequence[Run]) -> str:
    table = _table(runs)
    header = [
        f"{escape_markdown(heading)} {measure}" if measure == table.measures[0] else measure
        for heading in table.headings
        for measure in table.measures
    ]
    lines = [["system", *header], ["---", *["---:"] * len(header)]]
    for rows in (table.ours, table.published):
        lines += table.lines(rows, escape_markdown, "**{}**")
    notes = (f"- {escape_markdown(note)}" for note in _notes(runs))
    return "\n".join([*(f"| {' | '.join(cells)} |" for cells in lines), "", *notes, ""])


def latex(runs: Sequence[Run]) -> str:
    """It needs the booktabs package."""

    def line(cells: Sequence[str]) -> str:
        return " & ".join(cells) + r" \\"

    table = _table(runs)
    width, count = len(table.measures), len(table.headings)
    lines = [
        *(f"% {' '.join(note.split())}" for note in _notes(runs)),
        rf"\begin{{tabular}}{{l{'r' * width * count}}}",
        r"\toprule",
        line(
            ["", *(rf"\multicolumn{{{width}}}{{c}}{{{escape_latex(h)}}}" for h in table.headings)]
        ),
        " ".join(rf"\cmidrule(lr){{{2 + n * width}-{1 + (n + 1) * width}}}" for n in range(count)),
        line(["System", *table.measures * count]),
    ]
    for rows in filter(None, (table.ours, table.published)):
        lines += [r"\midrule", *map(line, table.lines(rows, escape_latex, r"\textbf{{{}}}"))]
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])
