"""How ranks move: across one parameter's range, and between two rankings."""

from typing import Any

import plotly.graph_objects as go

from ukx_core.engine.ranked_text import RankedText
from ukx_core.rankers.interface import Slider
from ukx_core.rankers.interface.parameters import Parameter
from ukx_core.views import style


def rank_curves(
    result: RankedText, parameter: Parameter, rankings: dict[Any, RankedText], leaders: list[int]
) -> go.Figure:
    # Evenly spaced, so that switches, choices and widening sliders draw like any other.
    labels = [f"{v:g}" if isinstance(parameter, Slider) else parameter.spell(v) for v in rankings]
    lowest = max(15, *(result.rank_of[index] + 2 for index in leaders))
    plot = style.figure(
        parameter.title, "Rank", 440, showlegend=True, xaxis_type="category", xaxis_nticks=12,
        yaxis_range=[lowest + 0.5, 0.5], yaxis_tickvals=[1, *range(5, lowest + 1, 5)],
        legend={"y": -0.25, "yanchor": "top"},
    )  # fmt: skip
    for number, index in enumerate(leaders):
        candidate = result.candidates[index]
        ranks = [ranking.rank_of_phrase(candidate.text) for ranking in rankings.values()]
        plot.add_scatter(
            x=labels, y=ranks, name=style.literal(candidate.text), **style.series(number)
        )
    present = list(rankings).index(result.values[parameter.name])
    return style.mark(plot, present, f"now: {labels[present]}")


def slope_chart(left: RankedText, right: RankedText, names: tuple[str, str], top: int) -> go.Figure:
    """One line for each phrase in either top. A rank below the top is drawn on the last row."""
    sides = (left, right)
    texts = (side.candidates[index].text for side in sides for index in side.order[:top])
    phrases: dict[tuple[int | None, ...], str] = {}
    for text in texts:
        phrases.setdefault(tuple(side.rank_of_phrase(text) for side in sides), text)

    def names_axis(side: RankedText) -> dict[str, Any]:
        """Tick labels, because Plotly makes room for those at any width."""
        leaders = [(side.spelled_rank(i), side.candidates[i].text) for i in side.order[:top]]
        labels = [style.wrapped(f"{rank}. {text}") for rank, text in leaders]
        return {
            "range": [top + 1.6, 0.4], "showgrid": False, "zeroline": False, "automargin": True,
            "tickmode": "array", "tickvals": [*range(1, len(labels) + 1), top + 1],
            "ticktext": [*labels, "lower"],
        }  # fmt: skip

    plot = style.figure(
        height=70 + 38 * (top + 1), xaxis_range=[-0.1, 1.1], xaxis_side="top",
        xaxis_tickvals=[0, 1], xaxis_ticktext=names, xaxis_showgrid=False, xaxis_tickangle=0,
        yaxis=names_axis(left), yaxis2=names_axis(right) | {"side": "right", "overlaying": "y"},
    )  # fmt: skip
    for ranks, text in phrases.items():
        rows = [min(rank or top + 1, top + 1) for rank in ranks]
        in_both = max(rows) <= top
        plot.add_scatter(
            x=[0, 1], y=rows, mode="lines+markers",
            line={"color": style.BLUE if in_both else style.ORANGE},
            line_dash="solid" if in_both else "dot",
            hovertext=[f"{style.literal(text)}: {rank or 'not ranked'}" for rank in ranks],
            hoverinfo="text",
        )  # fmt: skip
    return plot.add_scatter(x=[], y=[], yaxis="y2")  # An axis without a trace is not drawn.


def commonest_chart(counts: list[tuple[str, int]]) -> go.Figure:
    places = list(range(len(counts)))
    plot = style.figure(
        "Documents with this keyphrase", height=90 + 24 * len(counts), yaxis_autorange="reversed",
        yaxis_tickvals=places, yaxis_ticktext=[style.literal(phrase, 30) for phrase, _ in counts],
    )  # fmt: skip
    sizes = [count for _, count in counts]
    return plot.add_bar(
        x=sizes,
        y=places,
        text=sizes,
        textangle=0,
        orientation="h",
        marker_color=style.ORANGE,
        hoverinfo="skip",
    )
