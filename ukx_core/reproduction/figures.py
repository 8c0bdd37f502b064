"""A paper's figures: its curves over a parameter, and its case studies."""

from collections.abc import Mapping, Sequence

import numpy as np

from ukx_core.engine.ranked_text import RankedText
from ukx_core.evaluation.case_studies import Case
from ukx_core.evaluation.datasets import BENCHMARKS
from ukx_core.explain.gold import match_gold
from ukx_core.files.escaping import escape_html
from ukx_core.files.table import Row, Table
from ukx_core.rankers.interface import Lines, Links
from ukx_core.reproduction.measuring import DatasetBench, F1ByProtocol
from ukx_core.reproduction.papers import Curve, Paper
from ukx_core.reproduction.section import Section
from ukx_core.reproduction.tables import heading_of
from ukx_core.views.exhibits import Figure
from ukx_core.views.heatmap import Shading, heatmap
from ukx_core.views.svg.paired import Bar, GroupedBars


def curve_figure(
    paper: Paper, curve: Curve, bench: DatasetBench, scores: Sequence[F1ByProtocol]
) -> Figure:
    settings, drawn, name = (
        bench.settings(paper.ranker),
        f"F1@{paper.curve_cutoff}",
        curve.parameter,
    )
    lines = Lines(
        list(curve.values), {p: [point[p][drawn] for point in scores] for p in bench.protocols},
        f"{drawn} on {heading_of(bench)}", x_title=settings.parameters[name].title,
        marks={"the paper's choice": settings.values_for(None)[name]},
    )  # fmt: skip
    rows = [
        {"data": bench.whole.name, "documents": bench.subset or bench.size, name: value}
        | {f"{heading} ours, {p}": f1 for p, own in point.items() for heading, f1 in own.items()}
        for value, point in zip(curve.values, scores, strict=True)
    ]
    return Figure(f"{paper.curves[0]} {name} {bench.whole.name}", lines, rows)


def case_section(name: str, case: Case, bench: DatasetBench) -> Section:
    document = next(each for each in bench.whole.documents if each.id == case.document)
    results = {ranker: bench.rank(document.text, bench.settings(ranker)) for ranker in case.rankers}
    gold = {r: match_gold(results[r], document.gold or (), document.stemmed) for r in results}
    remarks = [
        f"{case.paper_says} We tag with spaCy and the paper with CoreNLP, so some phrases are cut "
        "differently.",
        f"The text is from {bench.title}. {BENCHMARKS[case.dataset].credit}",
    ]
    table = case.against_the_paper(results)
    if bench.subset:
        remarks.append(f"Any document frequencies are counted on a {bench.subset}.")
        lines = [(*line, bench.subset) for line in table.rows]
        table = Table((*table.header, "Collection"), lines)
    heatmaps = []
    for ranker, result in results.items():
        shading = Shading(gold[ranker].words, case.excerpt(document.text), case.layout == "article")
        heatmaps.append(
            f"<div><p><b>{escape_html(ranker)}</b></p>{heatmap(result, case.top, shading)}</div>"
        )
    if case.layout == "attention":
        figure = _graph(name, results[case.rankers[0]])
    else:
        figure = _scores(name, case, results, {r: each.correct for r, each in gold.items()})
    return Section(
        name, f"document {case.document}", remarks, table, figures=[figure],
        appendix=f'<div class="panels">{"".join(heatmaps)}</div>',
    )  # fmt: skip


def _graph(name: str, result: RankedText) -> Figure:
    assert result.scores.graph is not None
    graph, count = result.scores.graph(), len(result.candidates)
    labels = [*(each.text for each in result.candidates), *(node.label for node in graph.context)]
    weights = np.zeros((len(labels), len(labels)))
    weights[graph.sources, graph.targets] = weights[graph.targets, graph.sources] = graph.weights
    links = Links(labels[:count], weights, "The augmented graph", context=labels[count:])
    edges = zip(graph.sources.tolist(), graph.targets.tolist(), graph.weights.tolist(), strict=True)
    rows = [{"from": labels[a], "to": labels[b], "weight": weight} for a, b, weight in edges]
    return Figure(
        name, links, rows, "Arcs are attention. Lines lead to the sentences and the document."
    )


def _scores(
    name: str, case: Case, results: Mapping[str, RankedText], correct: Mapping[str, set[int]]
) -> Figure:
    """Draw the normalised score of each phrase that any of the rankers puts at the top."""
    leaders = (each.text for result in results.values() for each in result.top(case.top))
    groups, rows = {}, []
    for phrase in dict.fromkeys(leaders):
        found = {ranker: result.find(phrase) for ranker, result in results.items()}
        is_gold = any(index in correct[ranker] for ranker, index in found.items())
        row: Row = {"phrase": phrase, "gold": is_gold}
        bars = []
        for ranker, index in found.items():
            rank = None if index is None else results[ranker].rank_of.get(index)
            score = results[ranker].normalized[index] if rank and index is not None else None
            row |= {f"rank in {ranker}": rank, f"normalised score in {ranker}": score}
            bars.append(Bar(score or 0, str(rank or "–"), ""))
        groups[f"* {phrase}" if is_gold else phrase] = bars
        rows.append(row)
    picture = GroupedBars("Normalised scores, with the ranks", list(results), groups)
    return Figure(name, picture, rows, "A star marks a gold phrase.")
