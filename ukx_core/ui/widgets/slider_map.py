"""Maps of two sliders, and of a model's layers and heads. A click sets both."""

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.rankers.interface import Slider
from ukx_core.ui.actions import settings
from ukx_core.ui.state.app_state import MAIN
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import display, messages, picks
from ukx_core.views.figure import draw, figure
from ukx_core.views.interactive import interactive
from ukx_core.views.rank_figures import head_grid, slider_grid
from ukx_core.views.svg.canvas import NO_PICKS


def slider_map(space: Workspace, result: RankedText) -> None:
    ranker = result.settings.ranker
    sliders = {
        name: each
        for name, each in result.parameters.items()
        if isinstance(each, Slider) and not each.structural
    }

    def choose(axis: str, offered: list[str]) -> Slider:
        name = picks.one_of(
            space.session, f"map-{axis}-{ranker}", axis, {n: sliders[n].title for n in offered}
        )
        if reason := result.scores.inert.get(name):
            messages.caption(f"At the present setting it has no effect: {reason}.")
        return sliders[name]

    drawing, side = st.columns([3, 2], gap="medium")
    with side:
        across = choose("Across", list(sliders))
        up = choose("Up", [name for name in sliders if name != across.name])
    with drawing:
        mapped = space.slider_map(result, across, up)
        set_both = settings.set_cell(MAIN, ranker, {across.name: mapped.x, up.name: mapped.y})
        grid = slider_grid(result, mapped, space.gold_in(result), space.top)
        said = ["The ring is the present setting."]
        said += ["A diamond is the paper's setting for a dataset."] if grid.marks else []
        said += ["Click a cell to set both sliders."]
        said += [] if space.answers.gold else ["With gold phrases, the colour is F1."]
        name = f"{across.name} and {up.name}"
        display.markup(figure(name, draw(grid), " ".join(said)), "slider-map", set_both)


def head_map(space: Workspace, result: RankedText, top: int) -> None:
    with messages.showing_errors():
        grid = head_grid(result, space.head_map(result, top), space.gold_in(result), top)
        axes = {"heads": list(grid.x), "layer": list(grid.y)}
        caption = "Click a cell to see that head's attention, and to rank with it."
        html = figure("layers and heads", interactive(grid, NO_PICKS, draw(grid)), caption)
        display.markup(html, "head-map", settings.set_cell(MAIN, result.settings.ranker, axes))
