"""Rank and draw every setting of a page's controls ahead, so that its script only looks them up."""

from collections.abc import Sequence
from typing import Any, Protocol

from ukx_core.engine.features import Features
from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain import grid
from ukx_core.explain.gold import GoldMatch
from ukx_core.explain.grid import Grid
from ukx_core.rankers import dev_curves
from ukx_core.rankers.interface import Slider
from ukx_core.rankers.interface.parameters import Parameter
from ukx_core.saved_format import Json
from ukx_core.system.paths import asset, inline_module
from ukx_core.views.offline.variants import Variants
from ukx_core.views.page import Html, Trusted, template
from ukx_core.views.precomputed import pack, slider_spec, slider_values, standings
from ukx_core.views.ranking_table import f1_of

Links = Sequence[tuple[str, str]]
"""Addresses, each with its label."""


class View(Protocol):
    """One of the things that a page can show: the explorer, or the lesson."""

    name: str

    def parts(self, at: RankedText) -> dict[str, str]:
        """Return the HTML that follows the controls, by the ids of its elements."""

    def frame(self, at: RankedText) -> Json:
        """Return what else the script needs of one ranking."""

    def finish(self, settings: Grid) -> tuple[dict[str, Any], Json]:
        """Return what is the same in all frames: for the template, and for the script."""


def style() -> str:
    return "".join(map(asset, ("views.css", "lesson.css", "live/slider.css", "offline/page.css")))


def script() -> str:
    """It is no module itself, because a browser loads none from a folder on disk."""
    older = "".join(map(asset, ("hover.js", "live/slider.js", "live/frames.js")))
    return f'{older}import("{inline_module("offline/main.js")}");'


def export(
    features: Features,
    start: RankedText,
    settings: Grid,
    views: Sequence[View],
    *,
    title: str,
    gold: GoldMatch,
    top: int,
    links: Links = (),
    shares_files: bool = False,
) -> Html:
    """With `shares_files`, the page finds `style` and `script` in its site's folder."""
    variants, frames, points = dict[str, Variants](), {}, settings.points()
    rankings = grid.rankings(features, start, list(map(settings.changes_at, points)))
    for point, at in zip(points, rankings, strict=True):
        parts = {name: html for view in views for name, html in view.parts(at).items()}
        frame = standings(at, top) | {
            "values": [slider_values(at)[each.name] for each in settings.sliders],
            "f1": round(f1_of(at.order, gold, top), 1) if gold.fates else None,
            "places": [variants.setdefault(n, Variants()).add(html) for n, html in parts.items()],
        }
        for view in views:
            frame |= view.frame(at)
        frames[_spelled(point)] = frame

    data = {
        "top": top,
        "texts": [candidate.text for candidate in start.candidates],
        "axes": [_axis(start, each, len(values), top) for each, values in settings.values.items()],
        "idle": {_spelled(places): idle for places, idle in settings.idle.items()},
        "frames": frames,
        "parts": {name: own.packed() for name, own in variants.items()},
    }
    shown: dict[str, Any] = {"lesson": None, "explorer": None}
    for view in views:
        shown[view.name], data[view.name] = view.finish(settings)
    axes = [
        {
            "parameter": each,
            "is_slider": isinstance(each, Slider),
            "options": [start.values[each.name], *values[1:]],
        }
        for each, values in settings.values.items()
    ]
    # A lone file can be read before its script has run. In a site that would add a megabyte.
    opening = {name: html for view in views for name, html in view.parts(start).items()}
    html = template("offline.html").render(
        title=title,
        links=links,
        axes=axes,
        notices=start.notices,
        parts={name: "" if shares_files else Trusted(html) for name, html in opening.items()},
        data=pack(data, 9),
        shared=shares_files,
        style=Trusted(style()),
        script=Trusted(script()),
        **shown,
    )
    return Html(html)


def _axis(start: RankedText, control: Parameter, size: int, top: int) -> Json:
    axis = {"name": control.name, "size": size}
    if not isinstance(control, Slider):
        return axis
    dev = dev_curves.f1_curve(start.settings.ranker, control.name, top)
    return axis | {"spec": slider_spec(control) | {"dev": dev}}


def _spelled(point: grid.Point) -> str:
    return ",".join(map(str, point))
