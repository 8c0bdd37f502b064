"""Figures of whole runs: sweeps and errors."""

from collections import Counter

import numpy as np
import plotly.graph_objects as go

from ukx_core.evaluation.run import Run
from ukx_core.evaluation.scoring import CUTOFFS, MAIN
from ukx_core.evaluation.studies import Sweep
from ukx_core.explain.causes import FALSE_POSITIVES, MISSES
from ukx_core.views import style


def sweep_figure(sweep: Sweep) -> go.Figure:
    """Curves for one parameter, a heat grid for two."""
    titles = [parameter.title for parameter in sweep.parameters]
    labels = [[p.spell(value) for value in p.grid] for p in sweep.parameters]
    if len(titles) == 2:
        plot = style.figure(titles[0], titles[1], 440, xaxis_type="category", yaxis_type="category")
        return plot.add_heatmap(
            x=labels[0], y=labels[1], z=sweep.f1[..., MAIN].T, texttemplate="%{z:.1f}",
            colorscale=style.HEAT, colorbar={"title": "F1@10", "thickness": 10}, name="",
        )  # fmt: skip
    plot = style.figure(titles[0], "F1", showlegend=True, xaxis_type="category")
    for number, cutoff in enumerate(CUTOFFS):
        plot.add_scatter(
            x=labels[0], y=sweep.f1[:, number], name=f"F1@{cutoff}", **style.series(number)
        )
    return plot


def cause_chart(run: Run) -> go.Figure:
    counts = Counter(mistake.cause for outcome in run.outcomes for mistake in outcome.mistakes)
    plot = style.figure("Phrases", height=380, showlegend=True, yaxis_autorange="reversed")
    for name, causes, colour, pattern in (
        ("Missed gold phrases", MISSES, style.ORANGE, ""),
        ("Wrong predictions", FALSE_POSITIVES, style.BLUE, "/"),
    ):
        labels, sizes = [cause.label for cause in causes], [counts[cause] for cause in causes]
        plot.add_bar(
            y=labels, x=sizes, text=sizes, name=name, orientation="h", textposition="outside",
            marker={"color": colour, "pattern_shape": pattern}, cliponaxis=False, hoverinfo="none",
        )  # fmt: skip
    return plot.update_layout(margin_r=40)


def length_chart(run: Run) -> go.Figure:
    words, f1 = np.array([outcome.words for outcome in run.outcomes]), run.document_f1
    plot = style.figure("Words in the document", "F1@10", 380, showlegend=True)
    plot.add_scatter(
        x=words, y=f1, mode="markers", name="A document",
        hovertext=[style.literal(outcome.id) for outcome in run.outcomes],
        marker={"color": style.ORANGE, "opacity": 0.55},
    )  # fmt: skip
    bands = np.array_split(np.argsort(words), min(5, len(words)))
    return plot.add_scatter(
        x=[words[band].mean() for band in bands], y=[f1[band].mean() for band in bands],
        name="Mean of each fifth", **style.series(1),
    )  # fmt: skip
