"""The figures of a sweep and of an error analysis, each with the numbers that it draws."""

import itertools
from collections.abc import Collection, Iterable

import numpy as np

from ukx_core.error_analysis import annotations, slices
from ukx_core.error_analysis.analysis import ErrorAnalysis, Example
from ukx_core.error_analysis.buckets import ALL_DOCUMENTS, Buckets, CauseBucket
from ukx_core.error_analysis.rows import example_row
from ukx_core.error_analysis.slices import Slice, slice_row
from ukx_core.evaluation.judgements import Verdict
from ukx_core.evaluation.studies import Sweep
from ukx_core.rankers.interface import Lines, Slider
from ukx_core.rankers.interface.parameters import Parameter
from ukx_core.views.exhibits import Figure
from ukx_core.views.svg.heat_grid import HeatGrid
from ukx_core.views.svg.paired import Bar, GroupedBars, Interval, Intervals
from ukx_core.views.svg.scatter import Scatter

MOST_FINDINGS = 12
_FIELD_TITLES = {
    "words": "the phrase's number of words",
    "first position": "where the phrase first occurs",
    "frequency": "the phrase's occurrences in its text",
    "pattern": "the phrase's parts of speech",
    "document frequency": "the documents that have the phrase",
    "length": "the document's number of words",
    "gold phrases": "the document's number of gold phrases",
    "absent gold": "the share of gold that does not occur",
}


def sweep_figure(sweep: Sweep) -> Figure:
    """Draw curves for one parameter, and a grid for two."""
    parameters = [sweep.settings.parameters[name] for name in sweep.grid]
    labels = [[_label(each, value) for value in sweep.grid[each.name]] for each in parameters]
    name = f"{sweep.settings.ranker} by {' and '.join(sweep.grid)}"
    if len(parameters) == 2:
        f1 = np.reshape([row["F1@10"] for row in sweep.rows], (len(labels[0]), -1)).T
        x, y = parameters
        grid = HeatGrid(
            f"F1@10 of {sweep.settings.ranker}", x.title, y.title, labels[0], labels[1], f1
        )
        return Figure(name, grid, sweep.rows, about=sweep.about)
    (parameter,), rows = parameters, sweep.rows
    is_linear = isinstance(parameter, Slider) and not parameter.widening
    if isinstance(parameter, Slider):
        rows = sorted(rows, key=lambda row: row[parameter.name])
    values = [row[parameter.name] for row in rows]
    spelled = list(map(parameter.spell, values)) if isinstance(parameter, Slider) else labels[0]
    lines = Lines(
        values if is_linear else range(len(rows)),
        {name: [row[name] for row in rows] for name in rows[0] if name.startswith("F1@")},
        f"F1 of {sweep.settings.ranker}", x_title=parameter.title,
        x_labels=() if is_linear else spelled,
    )  # fmt: skip
    return Figure(name, lines, sweep.rows, about=sweep.about)


def _label(parameter: Parameter, value: object) -> str:
    """A model is named without its publisher or its folder."""
    return parameter.spell(value).rstrip("/").rpartition("/")[2]


def documents_figure(analysis: ErrorAnalysis) -> Figure:
    """Draw one system's F1 against the other's, or against the documents' length."""
    ids = {position: str(analysis.ids[position]) for position in sorted(analysis.document_order)}
    rows = [example_row(analysis, Example(position)) for position in ids]
    f1 = [run.document_f1[list(ids)] for run in analysis.runs]
    title = "F1@10 of each document"
    if analysis.is_pair:
        diagonal = np.array([0, np.max(f1)])
        first, second = analysis.names
        scatter = Scatter(ids, f1[0], f1[1], title, first, second, (diagonal, diagonal))
        caption = f"{second} wins above the line. A stronger point is several documents."
        return Figure("documents", scatter, rows, caption)
    words = np.array([analysis.runs[0].outcomes[position].words for position in ids])
    fifths = np.array_split(np.argsort(words), min(5, len(words)))
    x, y = np.array([(words[each].mean(), f1[0][each].mean()) for each in fifths]).T
    scatter = Scatter(ids, words, f1[0], title, "Words in the document", analysis.names[0], (x, y))
    rows = [row | {"length": length} for row, length in zip(rows, words.tolist(), strict=True)]
    caption = "The dashed line joins the means of each fifth of the documents."
    return Figure("documents", scatter, rows, caption)


def wins_figure(buckets: Buckets) -> Figure:
    outcomes = {title: each for title, each in buckets.items() if title != ALL_DOCUMENTS}
    return _shares("wins", "Documents, by the higher F1@10", "documents", outcomes)


def gold_figure(buckets: Buckets) -> Figure:
    return _shares("gold", "Gold phrases in the top ten", "gold phrases", buckets)


def _shares(name: str, title: str, unit: str, buckets: Buckets) -> Figure:
    counts = {label: len(examples) for label, examples in buckets.items()}
    total = sum(counts.values()) or 1
    bars = {label: [Bar(n, f"{n:,} ({n / total:.0%})", label)] for label, n in counts.items()}
    rows = [{"group": label, unit: count} for label, count in counts.items()]
    return Figure(name, GroupedBars(title, (), bars), rows)


def causes_figure(analysis: ErrorAnalysis, buckets: Iterable[CauseBucket]) -> Figure:
    groups, rows = {}, []
    for cause, group in itertools.groupby(buckets, lambda bucket: bucket.cause):
        own = list(group)
        label = f"wrong: {cause.label}" if own[0].verdict is Verdict.WRONG else cause.label
        groups[label] = [Bar(len(b.examples), f"{len(b.examples):,}", b.title) for b in own]
        counts = {f"errors of {bucket.system}": len(bucket.examples) for bucket in own}
        rows.append({"outcome": own[0].verdict.value, "cause": cause.value, **counts})
    bars = GroupedBars("Missed gold and wrong phrases, by cause", analysis.names, groups)
    return Figure("causes", bars, rows)


def slice_figure(analysis: ErrorAnalysis, every: Iterable[Slice], field: str) -> Figure:
    own = [each for each in every if each.field == field]
    labels = [f"{each.band} ({each.size:,})" for each in own]
    groups = {
        label: [
            Bar(score or 0, "–" if score is None else f"{score:.1f}", each.title)
            for score in each.scores
        ]
        for label, each in zip(labels, own, strict=True)
    }
    faint = [label for label, each in zip(labels, own, strict=True) if not each.is_large_enough]
    is_recall = own[0].measure == slices.RECALL
    title = f"{'Recall' if is_recall else 'F1'}@10 by {_FIELD_TITLES.get(field, field)}"
    caption = f"The number of {'gold phrases' if is_recall else 'documents'} is in brackets."
    if faint:
        caption += " A faint slice has too few to judge."
    rows = [slice_row(analysis, each) for each in own]
    return Figure(
        f"slices by {field}",
        GroupedBars(title, analysis.names, groups, faint),
        rows,
        caption,
        analysis.about,
    )


def findings_figure(analysis: ErrorAnalysis, every: Collection[Slice]) -> Figure:
    found = slices.findings_among(every)
    shown = found[:MOST_FINDINGS]
    intervals = [
        Interval(each.title, each.difference, each.interval, each.measure) for each in shown
    ]
    first, second = analysis.names
    picture = Intervals("The slices that differ most", f"{second} minus {first}", intervals)
    tested = sum(each.p_value is not None for each in every)
    caption = (
        f"{len(found)} of the {tested} slices that are large enough differ by more than chance, at "
        f"a false discovery rate of {slices.FALSE_DISCOVERY_RATE:.0%}. A line is a 95% interval, "
        "where enough documents differ for one."
    )
    return Figure("findings", picture, [slice_row(analysis, each) for each in shown], caption)


def tag_title(tag: str, system: str = "") -> str:
    return f"tag: {tag}, wrong in {system}" if system else f"tag: {tag}"


def tags_figure(notes: annotations.Notes) -> Figure:
    analysis, counts = notes.analysis, notes.tag_counts()
    groups = {
        tag: [
            Bar(n, f"{n:,}", tag_title(tag, name))
            for n, name in zip(own, analysis.names, strict=True)
        ]
        for tag, own in counts.items()
    }
    rows = [
        {"tag": tag}
        | {f"examples of {name}": n for name, n in zip(analysis.names, own, strict=True)}
        for tag, own in counts.items()
    ]
    return Figure(
        "tags", GroupedBars("Your tags", analysis.names, groups), rows, about=analysis.about
    )
