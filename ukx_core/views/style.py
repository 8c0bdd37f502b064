"""What all Plotly figures share. The colours are Okabe and Ito's, safe for colour-blind readers."""

import html
import textwrap
from typing import Any

import plotly.graph_objects as go

ORANGE = "#e8821e"
BLUE = "#3f83e0"
GREY = "#8a8f99"
PINK = "#cc79a7"
SERIES = (ORANGE, BLUE, "#009e73", PINK, "#56b4e9", "#d55e00")
MARKERS = ("circle", "square", "diamond", "triangle-up", "x", "cross", "star")
HEAT = ((0, "#fdf4e3"), (0.5, "#f5902a"), (1, "#7a3500"))


def literal(text: object, width: int = 40) -> str:
    """Plotly reads tags and TeX in labels; a user's text must not be read."""
    short = textwrap.wrap(str(text), width, max_lines=1, placeholder="…")
    return html.escape("".join(short), quote=False).replace("$", "&#36;")


def wrapped(text: str, width: int = 18) -> str:
    """`literal`, on up to two short lines."""
    lines = textwrap.wrap(text, width, max_lines=2, placeholder="…")
    return "<br>".join(literal(line) for line in lines)


def figure(x: str = "", y: str = "", height: int = 340, **layout: Any) -> go.Figure:
    return go.Figure(
        layout={
            "height": height,
            "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
            "xaxis": {"title": x, "automargin": True},
            "yaxis": {"title": y, "automargin": True},
            "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom"},
            "showlegend": False,
            "dragmode": False,
        }
    ).update_layout(**layout)


def series(number: int) -> dict[str, Any]:
    """A colour and a marker shape, so that no line is told by colour alone."""
    colour = SERIES[number % len(SERIES)]
    return {
        "mode": "lines+markers",
        "line": {"color": colour, "width": 2},
        "marker": {"symbol": MARKERS[number % len(MARKERS)], "size": 7},
    }


def mark(plot: go.Figure, x: Any, label: str) -> go.Figure:
    """A labelled vertical line."""
    line = {"dash": "dash", "color": GREY, "width": 2}
    plot.add_shape(type="line", x0=x, x1=x, yref="paper", y0=0, y1=1, line=line)
    return plot.add_annotation(
        x=x, yref="paper", y=1, yanchor="bottom", text=label, showarrow=False
    )
