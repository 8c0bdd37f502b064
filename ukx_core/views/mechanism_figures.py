"""What a parameter does inside its ranker, drawn for the present text."""

from collections.abc import Callable

import numpy as np
import plotly.graph_objects as go

from ukx_core.engine.ranked_text import RankedText
from ukx_core.rankers.attention import agrank
from ukx_core.rankers.shared import maths
from ukx_core.rankers.shared.base import Array
from ukx_core.views import style

_BINS = 40


def _boundary(result: RankedText) -> go.Figure:
    detail = result.scores.detail
    plot = style.figure("Phrase occurrence, in text order", "Distance from a boundary, d(i)")
    names = [style.literal(result.candidates[index].text) for index in detail.nodes.candidate]
    return plot.add_scatter(y=detail.boundary, hovertext=names, name="", **style.series(0))


def _cut_histogram(counts: Array, edges: Array, cut: float, x: str, label: str) -> go.Figure:
    middles = (edges[:-1] + edges[1:]) / 2
    plot = style.figure(x, "Links", bargap=0.05)
    colours = np.where(middles >= cut, style.ORANGE, style.GREY)
    return style.mark(
        plot.add_bar(x=middles, y=counts, marker_color=colours), cut, f"cut ← {label} → kept"
    )


def _edge_weights(result: RankedText) -> go.Figure:
    detail = result.scores.detail
    edges = np.histogram_bin_edges(detail.nodes.edge_range, _BINS)
    counts = np.zeros(_BINS)
    for _, block in detail.nodes.edges():
        counts += np.histogram(block[~np.isnan(block)], edges)[0] / 2  # Each link is there twice.
    return _cut_histogram(counts, edges, detail.threshold, "Similarity of two phrases", "θ")


def _boost(result: RankedText) -> go.Figure:
    sentences = np.arange(min(len(result.document.sentences), 200))
    factor = agrank.boost(sentences, result.values["k"])
    plot = style.figure("Sentence", "Boost of its links")
    return plot.add_bar(x=sentences + 1, y=factor, marker_color=style.ORANGE)


def _sentence_edges(result: RankedText) -> go.Figure:
    detail = result.scores.detail
    counts, edges = np.histogram(detail.features.sentence_cosine[:, detail.in_graph], _BINS)
    x = "Cosine of a sentence and a phrase"
    return _cut_histogram(counts, edges, detail.sentence_threshold, x, "pₛ")


MECHANISMS: dict[tuple[str, str], tuple[Callable[[RankedText], go.Figure], str]] = {
    ("joint", "alpha"): (
        _boundary,
        "A phrase gets full support from every phrase that is higher on this curve, and λ of "
        "it from the rest. α moves the peak.",
    ),
    ("joint", "beta"): (_edge_weights, "β moves the threshold θ. Only what exceeds it counts."),
    ("agrank", "k"): (_boost, "A link is boosted by the first sentence that holds both phrases."),
    ("agrank", "p_s"): (_sentence_edges, "pₛ moves the cut between weak and strong links."),
}


def embedding_map(result: RankedText, top: int) -> go.Figure:
    """Phrases and the document on the first two principal components (Liang et al., Fig. 1)."""
    assert result.scores.vectors is not None and result.scores.document_vector is not None
    shown = result.order[:300]
    points = maths.unit(np.vstack([result.scores.vectors[shown], result.scores.document_vector]))
    left, strength, _ = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    x, y = (left * strength)[:, :2].T
    texts = [result.candidates[index].text for index in shown]
    names = list(map(style.literal, texts))
    heat = np.array([result.normalized[index] for index in shown])
    # Points carry ranks, and an axis lists the names: beside the points they would overlap.
    heights = np.linspace(y.max(), y.min(), len(names[:top]))
    plot = style.figure(
        height=max(440, 60 + 22 * len(heights)), xaxis_visible=False, dragmode="zoom",
        yaxis={
            "side": "right", "showgrid": False, "zeroline": False, "tickvals": heights,
            "ticktext": [f"{n}. {style.literal(t, 24)}" for n, t in enumerate(texts[:top], 1)],
        },
    )  # fmt: skip
    plot.add_scatter(
        x=x[:-1], y=y[:-1], mode="markers+text", text=[*map(str, range(1, len(heights) + 1))],
        hovertext=[f"{rank}. {name}" for rank, name in enumerate(names, 1)], hoverinfo="text",
        marker={"size": 7 + 15 * heat, "color": style.ORANGE}, cliponaxis=False,
        textposition="top center",
    )  # fmt: skip
    return plot.add_scatter(
        x=x[-1:], y=y[-1:], mode="markers+text", text=["<b>Document</b>"], hoverinfo="text",
        textposition="bottom center", marker={"size": 20, "symbol": "diamond", "color": style.PINK},
    )  # fmt: skip
