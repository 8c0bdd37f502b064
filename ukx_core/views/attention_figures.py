"""Attention as a matrix."""

import numpy as np
import plotly.graph_objects as go

from ukx_core.rankers.maths import Array
from ukx_core.views import style


def attention_matrix(attention: Array, labels: list[str]) -> go.Figure:
    ticks = {
        "tickvals": list(range(len(labels))),
        "ticktext": [style.literal(x, 24) for x in labels],
    }
    plot = style.figure("attends to", height=max(320, 140 + 16 * len(labels)))
    plot.update_layout(xaxis=ticks, yaxis=ticks | {"autorange": "reversed"})
    return plot.add_heatmap(
        z=attention * (1 - np.eye(len(labels))), colorscale=style.HEAT, xgap=1, ygap=1,
        colorbar={"thickness": 10}, hovertemplate="%{y} → %{x}: %{z:.2f}<extra></extra>",
    )  # fmt: skip
