"""A paper's tables, with our figures under each published one."""

from collections.abc import Iterable, Mapping, Sequence

from ukx_core.evaluation.scoring import CUTOFFS, MAIN
from ukx_core.files.table import Cell, Row, Table
from ukx_core.reproduction.gaps import WORTH_A_CAUSE, cause_of_gap
from ukx_core.reproduction.measuring import DatasetBench, Measurement
from ukx_core.reproduction.papers import Entry, Paper
from ukx_core.reproduction.section import Section
from ukx_core.views.page import paragraphs

Benches = Mapping[str, DatasetBench]
Measured = Mapping[tuple[str, str], Measurement]
"""By the label of a table's row, and the dataset."""

SUBSET = (
    "Our figures are on a subset, and the published ones are on all documents. Much of any gap "
    "can be chance."
)
_HEADINGS = [f"F1@{cutoff}" for cutoff in CUTOFFS]


def heading_of(bench: DatasetBench) -> str:
    return f"{bench.title} ({bench.subset})" if bench.subset else bench.title


def subset_remarks(benches: Benches) -> list[str]:
    return [SUBSET] if any(bench.subset for bench in benches.values()) else []


def scores_section(
    name: str,
    subject: str,
    paper: Paper,
    entries: Sequence[Entry],
    benches: Benches,
    ours: Measured,
) -> Section:
    rows = [
        _row(paper, entry, data, bench, ours.get((entry.label, data)))
        for entry in entries
        for data, bench in benches.items()
        if data in entry.published
    ]
    sources = ("published", f"ours, {paper.protocol}", "ours, standard")
    lines: list[list[Cell]] = []
    for entry in entries:
        own = {row["data"]: row for row in rows if row["system"] == entry.label}
        for source in sources:
            cells = [own.get(data, {}).get(f"{h} {source}") for data in benches for h in _HEADINGS]
            if any(cell is not None for cell in cells):
                lines.append([f"{entry.label}, {source}", *cells])
    gaps = [row for row in rows if row.get("cause of the gap")]
    causes = [f"{row['system']} on {row['data']}: {row['cause of the gap']}" for row in gaps]
    signatures = list(dict.fromkeys(row["signature"] for row in rows if "signature" in row))
    failures = dict.fromkeys(
        f"{row['data']} has {row['failed']} documents that could not be ranked, and score zero."
        if row["failed"] > 1
        else f"{row['data']} has a document that could not be ranked, and scores zero."
        for row in rows
        if row.get("failed")
    )
    remarks = [*subset_remarks(benches), *failures]
    table = Table(
        ["System", *_HEADINGS * len(benches)], lines,
        groups=list(map(heading_of, benches.values())), notes=[*remarks, *causes, *signatures],
        bold=[(n, 0) for n, line in enumerate(lines) if str(line[0]).endswith(sources[0])],
    )  # fmt: skip
    return Section(name, subject, remarks, table, rows, appendix=_appendix(paper, gaps, signatures))


def _row(
    paper: Paper, entry: Entry, data: str, bench: DatasetBench, ours: Measurement | None
) -> Row:
    published = entry.published[data]
    row: Row = {"system": entry.label, "data": data, "documents": bench.subset or bench.size}
    row |= {f"{heading} published": f1 for heading, f1 in zip(_HEADINGS, published, strict=True)}
    if ours is None:
        return row
    for protocol, scores in ours.f1.items():
        row |= {f"{heading} ours, {protocol}": f1 for heading, f1 in scores.items()}
    gap = round(ours.f1[paper.protocol]["F1@10"] - published[MAIN], 2)
    cause = cause_of_gap(entry, data, gap) if abs(gap) > WORTH_A_CAUSE else ""
    if cause and bench.subset:
        cause = f"In part the subset. The rest: {cause}"
    return row | {
        "F1@10 gap": gap, "cause of the gap": cause, "failed": ours.failed,
        "signature": ours.signature,
    }  # fmt: skip


def _appendix(paper: Paper, gaps: Sequence[Row], signatures: Sequence[str]) -> str:
    by_cause: dict[tuple[str, str], list[str]] = {}
    for row in gaps:
        gap = f"{row['data']} {row['F1@10 gap']:+.2f}"
        by_cause.setdefault((row["system"], row["cause of the gap"]), []).append(gap)
    header = ("System", f"Gap of over a point in F1@10, under {paper.protocol}", "Known cause")
    lines = [(system, ", ".join(own), cause) for (system, cause), own in by_cause.items()]
    causes = Table(header, lines).html(wide=True) if lines else ""
    return causes + signatures_html(signatures)


def signatures_html(signatures: Iterable[str]) -> str:
    return f"<details><summary>Signatures</summary>{paragraphs(signatures)}</details>"


def statistics_section(paper: Paper, benches: Benches) -> Section:
    header = ["Dataset"]
    for counted in ("documents", "sentences", "words"):
        header += [f"{counted}, published", f"{counted}, ours"]
    lines: list[list[Cell]] = []
    for data, bench in benches.items():
        ours = (bench.size, *map(round, bench.mean_sizes(bench.settings(paper.ranker))))
        pairs = zip(paper.statistics[data], ours, strict=True)
        lines.append([heading_of(bench), *(count for pair in pairs for count in pair)])
    remarks = [
        "Sentences and words are the means of a document. Ours are spaCy's, and our words include "
        "punctuation. The paper does not say how it counts.",
        *subset_remarks(benches),
    ]
    return Section("Table 1", "the datasets", remarks, Table(header, lines, notes=remarks))
