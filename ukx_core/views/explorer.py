"""One self-contained page on which a ranker's main sliders work, without a server."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ukx_core.corpus.extraction import extracted_from
from ukx_core.engine.features import Features
from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain import grid
from ukx_core.explain.gold import GoldMatch
from ukx_core.explain.what_if import moved
from ukx_core.files.escaping import escape_html
from ukx_core.rankers.interface import Slider
from ukx_core.rankers.maths import Array
from ukx_core.saved_format import Json
from ukx_core.system.paths import asset
from ukx_core.teaching.marks import ADDED, Marks, corrected
from ukx_core.views.heatmap import Shading, heatmap
from ukx_core.views.page import Html, page, paragraphs
from ukx_core.views.precomputed import Board, pack, slider_spec
from ukx_core.views.ranking_table import gold_table, ranked_table
from ukx_core.views.why import part_scales, parts_table

_BYTES, _MOST_COMBINATIONS = 1_200_000, 2_000
# Compressed sizes, as measured.
_BYTES_A_NUMBER, _BYTES_A_PLACE, _BYTES_A_TABLE_ROW = 2.6, 1.8, 25


def explorer_page(
    features: Features,
    result: RankedText,
    top: int = 10,
    gold: GoldMatch | None = None,
    *,
    title: str = "",
    notices: Sequence[str] = (),
    marks: Marks | None = None,
) -> Html:
    """Build the page. It shows `notices` beside the ranking's own, and `marks` correct its list."""
    gold = gold or GoldMatch([], {})
    about = f"Keyphrases by {result.settings.ranker}"
    title = f"{title} · {about}" if title else about
    board = Board(result, top, gold, heatmaps={"heatmap": Shading(gold.words)})
    board.panels = {
        "notices": lambda at: paragraphs((*notices, *at.notices)),
        "ranking": partial(_corrected_table, top=top, gold=gold, marks=marks),
        "scores": lambda at: gold_table({at.settings.ranker: (at, gold)}, top),
    }
    shown = {name: f'<div id="{name}">{draw(result)}</div>' for name, draw in board.panels.items()}
    text = heatmap(result, top, board.heatmaps["heatmap"])
    heading = f"<h1>{escape_html(title)}</h1>"
    if not result.order:
        return page(title, heading + shown["notices"] + text)
    axes = _axes(features, result, top)
    body = (
        f'{heading}<p class="muted">{escape_html(_about(result, axes))}</p>{shown["notices"]}<main>'
        '<div><div id="sliders"></div><button id="reset" hidden>Reset sliders</button></div>'
        f"<div>{shown['ranking']}{shown['scores']}</div>"
        f'<div><div id="heatmap">{text}</div><div id="parts"></div></div></main>'
        f'<template id="parts-template"><p class="why"></p>{parts_table(result, result.order[0])}'
        f'</template><script id="data" type="text/plain">{pack(_data(features, board, axes), 6)}'
        "</script>"
    )
    style = asset("live/slider.css") + asset("live/explorer.css")
    script = "".join(asset(f"live/{name}.js") for name in ("slider", "frames", "explorer"))
    return page(title, body, style, script)


def _corrected_table(result: RankedText, top: int, gold: GoldMatch, marks: Marks | None) -> str:
    if not marks:
        return ranked_table(result, top, correct=gold.correct)
    listed = corrected(extracted_from("", result, top), result.document.text, marks)
    added = [phrase for phrase, mark in listed.marks.items() if mark == ADDED]
    kept = {each.text for each in listed.keyphrases}.difference(added)
    crossed = [index for index in result.order[:top] if result.candidates[index].text not in kept]
    table = ranked_table(result, top, correct=gold.correct, hidden=crossed)
    return table + paragraphs([f"Added by hand: {'; '.join(added)}"] if added else [])


def _axes(features: Features, result: RankedText, top: int) -> list[grid.Axis]:
    """Choose as many stops as the file's size allows. A part that rarely changes costs little."""
    ends = {
        slider: [moved(features, result, slider.name, end) for end in (slider.low, slider.high)]
        for slider in result.main_sliders
    }
    tried = [result, *(other for others in ends.values() for other in others)]
    useful = [s for s in ends if not all(s.name in other.scores.inert for other in tried)]

    def changes(slider: Slider, part: str) -> bool:
        low, high = (other.scores.parts.get(part, ()) for other in ends[slider])
        return not np.array_equal(low, high)

    varying = sum(
        sum(changes(slider, part) for slider in useful) >= len(useful) - 1
        for part in result.scores.parts
    )
    each = len(result.candidates) * (_BYTES_A_PLACE + _BYTES_A_NUMBER * (1 + varying))
    return grid.axes(
        useful, min(int(_BYTES / (each + _BYTES_A_TABLE_ROW * top)), _MOST_COMBINATIONS)
    )


def _data(features: Features, board: Board, axes: list[grid.Axis]) -> Json:
    arrays: dict[bytes, tuple[int, list[float]]] = {}

    def stored(part: Array) -> int:
        if (key := part.tobytes()) not in arrays:
            arrays[key] = len(arrays), _rounded(part)
        return arrays[key][0]

    sliders = [axis.slider for axis in axes]
    frames = [
        board.frame(other)
        | {
            "totals": _rounded(other.total),
            "parts": list(map(stored, other.scores.parts.values())),
            "scales": _rounded(np.array(part_scales(other))),
        }
        for other in grid.rankings(features, board.result, sliders, grid.combinations_of(axes))
    ]
    return {
        "top": board.top,
        "layout": board.layout(),
        "axes": [{"spec": slider_spec(axis.slider), "size": len(axis.values)} for axis in axes],
        "frames": frames,
        "arrays": [values for _, values in arrays.values()],
    }


def _rounded(values: Array) -> list[float]:
    return [float(f"{value:.4g}") for value in values.tolist()]


def _about(result: RankedText, axes: list[grid.Axis]) -> str:
    spec = result.settings.spec
    said = [spec.summary]
    if result.settings.chosen or result.settings.preset:
        said.append(f"Exported with {result.settings.describe()}.")
    if not axes:
        said.append("It has no slider to move here.")
    elif any(len(axis.values) <= len(axis.slider.stops) for axis in axes):
        said.append(
            "This page holds its rankings ready-made, so its sliders have fewer stops than the "
            "app's."
        )
    if axes:
        said.append("An orange mark shows where a phrase enters the list, a grey one a new order.")
    for slider in result.main_sliders:
        if slider not in [axis.slider for axis in axes]:
            said.append(f"{slider.title} is left out: {result.scores.inert[slider.name]}.")
    return " ".join(said)
