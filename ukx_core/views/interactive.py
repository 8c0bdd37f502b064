"""Describe a picture of many points to Plotly, with which the app lets a visitor explore it.

Each point has a `customdata` that a click reports, and an id that a dragged box reports.
"""

import html
import json
from typing import Any

import numpy as np

from ukx_core.files.escaping import escape_html
from ukx_core.rankers.interface import Points
from ukx_core.saved_format import Json
from ukx_core.views.svg import canvas
from ukx_core.views.svg.canvas import Picks
from ukx_core.views.svg.cluster_map import ClusterMap
from ukx_core.views.svg.heat_grid import HeatGrid
from ukx_core.views.svg.scatter import Scatter

_NAMED_POINTS = 15
_LABEL_ROOM = (0.35, 0.045)
"""As shares of the plot's width and height."""
_BARE_AXIS = {"showticklabels": False, "showgrid": False, "zeroline": False, "mirror": True}
_RING = {"size": 15, "color": "rgba(0,0,0,0)", "line": {"color": canvas.ORANGE, "width": 2}}


def interactive(picture: object, picks: Picks, svg: str) -> str:
    """Wrap a picture's SVG, which stays for saving, in the element of `assets/app/plot.js`."""
    match picture:
        case Scatter():
            described = _scatter(picture, picks)
        case Points():
            described = _points(picture, picks)
        case ClusterMap():
            described = _clusters(picture)
        case HeatGrid():
            described = _grid(picture)
        case _:
            return svg
    described["layout"]["title"] = {"text": f"<b>{_text(picture.title)}</b>"}
    return f'<ukx-plot figure="{escape_html(json.dumps(described))}">{svg}</ukx-plot>'


def _text(words: str) -> str:
    """Plotly reads tags and entities in any label."""
    return html.escape(words, quote=False)


def _numbers(values: Any) -> list[Any]:
    return list(np.round(np.asarray(values, float), 4).tolist())


def _markers(x: Any, y: Any, names: list[str], picks: list[str], **style: Any) -> Json:
    return {
        "x": _numbers(x),
        "y": _numbers(y),
        "mode": "markers",
        "hovertext": list(map(_text, names)),
        "hoverinfo": "text",
        "customdata": picks,
        "ids": picks,
    } | style


def _decoration(x: Any, y: Any, **style: Any) -> Json:
    return {"x": _numbers(x), "y": _numbers(y), "hoverinfo": "skip"} | style


def _scatter(scatter: Scatter, picks: Picks) -> Json:
    keys = list(map(str, scatter.labels))
    points = zip(scatter.labels.values(), scatter.x, scatter.y, strict=True)
    names = [f"{label}: {x:.4g} and {y:.4g}" for label, x, y in points]
    marker = {"color": canvas.BLUE, "opacity": 0.5, "size": 8}
    data = [
        _decoration(*scatter.guide, mode="lines", line={"color": canvas.GREY, "dash": "dash"}),
        _markers(scatter.x, scatter.y, names, keys, marker=marker),
    ]
    if picks.followed in keys:
        own = [keys.index(picks.followed)]
        data.append(_decoration(scatter.x[own], scatter.y[own], mode="markers", marker=_RING))
    axes = {"xaxis": scatter.x_title, "yaxis": scatter.y_title}
    return {"data": data, "layout": {n: {"title": {"text": _text(t)}} for n, t in axes.items()}}


def _points(points: Points, picks: Picks) -> Json:
    """The first labels are written out if they have room. Any shows when it is pointed at."""
    notes, labels = points.notes or [""] * len(points.labels), list(points.labels)
    names = [f"{note} {label}".strip() for note, label in zip(notes, labels, strict=True)]
    is_star = [label == points.star and not note for label, note in zip(labels, notes, strict=True)]
    is_followed = [label == picks.followed for label in labels]
    places = np.column_stack([points.x, points.y])
    places = (places - places.min(axis=0)) / np.maximum(np.ptp(places, axis=0), 1e-9)
    named = [place for place, own in enumerate(is_followed) if own]
    for place in range(min(len(names), _NAMED_POINTS)):
        if (np.abs(places[named] - places[place]) > _LABEL_ROOM).any(axis=1).all():
            named.append(place)
    written = [_text(name) if place in named else "" for place, name in enumerate(names)]
    sides = ["top left" if across > 0.5 else "top right" for across in places[:, 0]]
    marker = {
        "symbol": ["star" if each else "circle" for each in is_star],
        "size": [
            17 if star else 13 if own else 8 for star, own in zip(is_star, is_followed, strict=True)
        ],
        "color": [
            canvas.PINK if star else canvas.BLUE if own else canvas.ORANGE
            for star, own in zip(is_star, is_followed, strict=True)
        ],
    }
    clicks = ["" if star else label for star, label in zip(is_star, labels, strict=True)]
    trace = _markers(
        points.x, points.y, names, clicks, marker=marker, mode="markers+text", text=written,
        textposition=sides, cliponaxis=False,
    )  # fmt: skip
    return {"data": [trace], "layout": {"xaxis": _BARE_AXIS, "yaxis": _BARE_AXIS, "height": 480}}


def _clusters(shown: ClusterMap) -> Json:
    data, labels = [], []
    for cluster in shown.clusters:
        names = list(cluster.point_picks)
        opacity = [0.8 if shown.lit is None or name in shown.lit else 0.12 for name in names]
        marker = {"color": cluster.colour, "opacity": opacity, "size": 8}
        ids = list(map(str, cluster.documents))
        xs, ys = cluster.places.T
        data.append(_markers(xs, ys, names, names, marker=marker, ids=ids))
        x, y = float(np.median(xs)), float(np.quantile(ys, 0.9))
        label = {"x": x, "y": y, "text": _text(canvas.shorten(cluster.label, 120))}
        look = {"bgcolor": "#ffffffdd", "bordercolor": cluster.colour, "font": {"color": "#1b1d22"}}
        labels.append(label | look | {"showarrow": False, "yshift": 14})
    layout = {"xaxis": _BARE_AXIS, "yaxis": _BARE_AXIS, "annotations": labels, "height": 420}
    return {"data": data, "layout": layout}


def _grid(grid: HeatGrid) -> Json:
    rows, columns = range(len(grid.y)), range(len(grid.x))

    def name(column: int, row: int) -> str:
        place = f"{grid.x_title} {grid.x[column]}, {grid.y_title} {grid.y[row]}"
        return _text(f"{place}: {grid.values[row, column]:.{grid.digits}f}")

    def axis(title: str, labels: Any) -> Json:
        ticks = {"tickvals": list(range(len(labels))), "ticktext": list(map(_text, labels))}
        return ticks | {"title": {"text": _text(title)}, "showgrid": False, "zeroline": False}

    cells = {
        "type": "heatmap",
        "z": _numbers(grid.values),
        "hovertext": [[name(column, row) for column in columns] for row in rows],
        "hoverinfo": "text",
        "customdata": [[f"{column},{row}" for column in columns] for row in rows],
        "colorscale": [[0, "rgba(232,130,30,0.06)"], [1, canvas.ORANGE]],
        "colorbar": {"thickness": 10, "outlinewidth": 0},
        "xgap": 1,
        "ygap": 1,
    }
    layout: Json = {"xaxis": axis(grid.x_title, grid.x), "yaxis": axis(grid.y_title, grid.y)}
    layout["shapes"] = [
        {"x0": x - 0.5, "x1": x + 0.5, "y0": y - 0.5, "y1": y + 0.5, "line": {"color": canvas.BLUE}}
        for x, y in filter(None, [grid.present])
    ]
    return {"data": [cells], "layout": layout | {"dragmode": "zoom"}}
