"""Pictures of whole rankings: across one or two parameters, beside another, and as a map."""

from typing import Any

import numpy as np

from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain.gold import GoldMatch
from ukx_core.explain.head_map import HeadMap
from ukx_core.explain.slider_map import SliderMap, published_presets
from ukx_core.rankers import maths
from ukx_core.rankers.interface import Lines, Points, Slider
from ukx_core.rankers.interface.parameters import Parameter
from ukx_core.rankers.maths import Array
from ukx_core.views.ranking_table import f1_of
from ukx_core.views.svg import canvas
from ukx_core.views.svg.canvas import Canvas, Picks
from ukx_core.views.svg.heat_grid import HeatGrid

_PHRASES_ON_THE_MAP = 40
_SLOPE_ROW, _SLOPE_LABELS = 20, 175


def rank_curves(
    result: RankedText, parameter: Parameter, rankings: dict[Any, RankedText], leaders: list[int]
) -> Lines:
    # The values are evenly spaced, so that switches, choices and widening sliders draw alike.
    labels = [f"{v:g}" if isinstance(parameter, Slider) else parameter.spell(v) for v in rankings]
    lowest = max(15, *(result.rank_of[index] + 2 for index in leaders))
    phrases = [result.candidates[index].text for index in leaders]
    ranks = {p: [at.rank_of_phrase(p) or np.nan for at in rankings.values()] for p in phrases}
    present = list(rankings).index(result.values[parameter.name])
    return Lines(
        range(len(labels)), ranks, f"Rank (the bottom is {lowest} or lower)",
        x_title=parameter.title, x_labels=labels, y_range=(lowest, 1),
        marks={f"now: {labels[present]}": present},
    )  # fmt: skip


def embedding_map(result: RankedText) -> Points:
    """Place the best phrases and the document in two dimensions (Liang et al., Fig. 1)."""
    assert result.scores.vectors is not None and result.scores.document_vector is not None
    shown = result.order[:_PHRASES_ON_THE_MAP]
    vectors = np.vstack([result.scores.document_vector, result.scores.vectors[shown]])
    labels = [result.candidates[index].text for index in shown]
    return Points(
        ["document", *labels], *maths.two_main_axes(vectors), star="document",
        notes=["", *map(result.spelled_rank, shown)],
    )  # fmt: skip


def _measured(
    result: RankedText, leaders: list[list[list[int]]], gold: GoldMatch, top: int
) -> tuple[str, Array, int]:
    """Return a map's title, values and digits: F1 with gold, else how much of the list changes."""
    if gold.fates:
        return (
            f"F1@{top}",
            np.array([[f1_of(each, gold, top) for each in row] for row in leaders]),
            1,
        )
    present = set(result.order[:top])
    new = [[len(set(each) - present) for each in row] for row in leaders]
    return f"Phrases that are new in the top {top}", np.array(new), 0


def head_grid(result: RankedText, leaders: HeadMap, gold: GoldMatch, top: int) -> HeatGrid:
    title, values, digits = _measured(result, leaders, gold, top)
    layers, columns = values.shape
    heads, layer = result.values["heads"], result.values["layer"] or layers
    return HeatGrid(
        title, "Head", "Layer", ["all", *map(str, range(1, columns))],
        [str(number + 1) for number in range(layers)], values, digits,
        present=(sum(heads), layer - 1) if len(heads) < 2 else None,
    )  # fmt: skip


def slider_grid(result: RankedText, mapped: SliderMap, gold: GoldMatch, top: int) -> HeatGrid:
    title, values, digits = _measured(result, mapped.leaders, gold, top)

    def place(x: float, y: float) -> tuple[float, float]:
        column, row = (np.interp(v, at, range(len(at))) for v, at in ((x, mapped.x), (y, mapped.y)))
        return float(column), float(row)

    across, up = mapped.across, mapped.up
    presets = published_presets(result, across, up)
    return HeatGrid(
        title, across.title, up.title, [f"{x:g}" for x in mapped.x], [f"{y:g}" for y in mapped.y],
        values, digits,
        place(result.values[across.name], result.values[up.name]),
        {n: place(x, y) for n, (x, y) in presets.items() if x <= across.high and y <= up.high},
    )  # fmt: skip


def slope_chart(sides: dict[str, RankedText], top: int, picks: Picks) -> str:
    """Draw a line for each phrase in either top. Below the top, it ends on the last row."""
    drawing, ends = Canvas(""), (_SLOPE_LABELS, canvas.WIDTH - _SLOPE_LABELS)

    def height(place: int) -> float:
        return 12 + _SLOPE_ROW * place

    def row(side: RankedText, phrase: str) -> int:
        index = side.find(phrase)
        return top + 1 if index is None else min(side.place_of.get(index, top + 1), top + 1)

    links = set()
    for (name, side), x, anchor in zip(sides.items(), ends, ("end", "start"), strict=True):
        at = x - 6 if anchor == "end" else x + 6
        drawing.add(canvas.text(at, height(0), name, anchor, 'font-weight="600"'))
        drawing.add(canvas.text(at, height(top + 1) + 4, "lower", anchor, 'opacity=".75"'))
        for place, index in enumerate(side.order[:top], 1):
            phrase, y = side.candidates[index].text, height(place)
            label = canvas.shorten(f"{side.spelled_rank(index)}  {phrase}", _SLOPE_LABELS - 8)
            box = (0 if anchor == "end" else x, y - 8, _SLOPE_LABELS, 16)
            drawing.add(picks.group(phrase, canvas.text(at, y + 4, label, anchor), box))
            links.add(tuple(row(each, phrase) for each in sides.values()))
    for left, right in sorted(links):
        style = f'stroke="{canvas.BLUE}"'
        if max(left, right) > top:
            style = f'stroke="{canvas.ORANGE}" stroke-dasharray="2 3"'
        style += ' stroke-width="1.6"'
        drawing.add(canvas.line(ends[0], height(left), ends[1], height(right), style))
    drawing.y = height(top + 1) + 6
    return drawing.svg()
