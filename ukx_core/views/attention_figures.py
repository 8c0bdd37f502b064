"""One sentence's attention between words, and summed to phrases (Ding and Luo, Fig. 1)."""

import numpy as np
import plotly.graph_objects as go

from ukx_core.encoding.readouts import WordAttention
from ukx_core.engine.ranked_text import RankedText
from ukx_core.rankers.shared.base import Array
from ukx_core.views import style


def attention_maps(result: RankedText, sentence: int) -> tuple[go.Figure, go.Figure]:
    document, encoder = result.document, result.context.models.encoder("model")
    first, last = document.sentences[sentence]
    window = encoder.split(document.words[first:last])[0]
    attention = encoder.read([window], WordAttention())[0]["attention"]
    words = range(first, first + len(attention))
    # A word outside any candidate stays a unit of its own, as in the paper's figure.
    units = list(dict.fromkeys(result.occurrences_at.get(w, [(w, w + 1)])[0] for w in words))
    holds = np.array([[start <= word < end for word in words] for start, end in units], np.float32)
    return (
        _matrix(attention, [document.words[word] for word in words]),
        _matrix(holds @ attention @ holds.T, [document.phrase(*unit) for unit in units]),
    )


def _matrix(attention: Array, labels: list[str]) -> go.Figure:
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
