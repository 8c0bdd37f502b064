"""What a parameter does inside its ranker, drawn for the present text."""

import numpy as np
import plotly.graph_objects as go

from ukx_core.engine.ranked_text import RankedText
from ukx_core.rankers import maths
from ukx_core.rankers.interface import Plot
from ukx_core.views import style


def mechanism_plot(shown: Plot) -> go.Figure:
    plot = style.figure(shown.x_title, shown.y_title)
    if shown.labels is not None:
        names = list(map(style.literal, shown.labels))
        return plot.add_scatter(x=shown.x, y=shown.y, hovertext=names, name="", **style.series(0))
    if shown.cut is None:
        return plot.add_bar(x=shown.x, y=shown.y, marker_color=style.ORANGE)
    cut, symbol = shown.cut
    colours = np.where(np.asarray(shown.x) >= cut, style.ORANGE, style.GREY)
    plot.add_bar(x=shown.x, y=shown.y, marker_color=colours).update_layout(bargap=0.05)
    return style.mark(plot, cut, f"cut ← {symbol} → kept")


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
