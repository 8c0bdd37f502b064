"""Rankings computed ahead, in the form in which `assets/live/frames.js` looks them up."""

import base64
import gzip
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain.gold import GoldMatch
from ukx_core.files.escaping import escape_html
from ukx_core.rankers.interface import Slider
from ukx_core.saved_format import Json
from ukx_core.views.graph import GraphView
from ukx_core.views.heatmap import Shading, shadeable_blocks
from ukx_core.views.ranking_table import f1_of


@dataclass
class Board:
    """A ranking, and those of its views that follow a slider. Each has its name on the page."""

    result: RankedText
    top: int
    gold: GoldMatch
    panels: dict[str, Callable[[RankedText], str]] = field(default_factory=dict)
    heatmaps: dict[str, Shading] = field(default_factory=dict)
    graph: GraphView | None = None
    sliders: list[Slider] = field(default_factory=list)
    """The views follow these."""
    selected: int | None = None
    views_of_slider: dict[str, Callable[[RankedText], dict[str, str]]] = field(default_factory=dict)
    """These views follow only the slider of that name."""
    still: list[str] = field(default_factory=list)
    """No slider changes these views, so they do not fade during a drag."""
    inputs: list[object] = field(default_factory=list)
    """Whatever else the frames depend on, so that a browser can tell when they are out of date."""

    def layout(self) -> Json:
        """Return what is the same at every stop of a slider."""
        texts = [candidate.text for candidate in self.result.candidates]
        heatmaps = {
            name: {"blocks": shadeable_blocks(self.result, shading), "onlyTop": shading.only_top}
            for name, shading in self.heatmaps.items()
        }
        return {"texts": texts, "phrases": list(map(escape_html, texts)), "heatmaps": heatmaps}

    def frame(self, moved: RankedText, slider: str = "") -> Json:
        """Return what the page shows at one stop, where `moved` is the ranking."""
        panels = {name: draw(moved) for name, draw in self.panels.items()}
        if slider in self.views_of_slider:
            panels |= self.views_of_slider[slider](moved)
        return {
            **standings(moved),
            "heat": heat(moved),
            "values": slider_values(moved),
            "f1": round(f1_of(moved.order, self.gold, self.top), 2) if self.gold.fates else None,
            "panels": panels,
            "graph": self.graph.links(moved) if self.graph else None,
        }


def standings(result: RankedText, top: int | None = None) -> Json:
    """Return what a browser needs to spell the rank of each phrase, or of the best."""
    order = result.order[:top]
    ties = [(tie[0], tie[-1]) for tie in result.tied_ranks if tie[0] <= len(order)]
    return {"order": order, "ties": ties}


def heat(result: RankedText) -> list[int]:
    return list(map(round, (result.heat * 100).tolist()))


def slider_values(result: RankedText) -> dict[str, float]:
    sliders = result.settings.parameters.values()
    return {each.name: result.values[each.name] for each in sliders if isinstance(each, Slider)}


def slider_spec(slider: Slider) -> Json:
    spec = {name: getattr(slider, name) for name in ("name", "title", "help", "stops")}
    # A browser's slider can rest only on whole steps, so uneven stops are spaced evenly.
    is_uneven = slider.widening or slider.extra_stop is not None
    return spec | {"widening": is_uneven, "step": slider.step_size}


def pack(value: Any, effort: int = 1) -> str:
    spelled = json.dumps(value, separators=(",", ":")).encode()
    return base64.b64encode(gzip.compress(spelled, effort, mtime=0)).decode()
