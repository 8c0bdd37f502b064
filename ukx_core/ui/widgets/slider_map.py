"""A map of two sliders, on which a click sets both."""

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.rankers.interface import Slider
from ukx_core.ui.actions import settings
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import display, messages, picks
from ukx_core.views.figure import draw, figure
from ukx_core.views.rank_figures import slider_grid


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
        set_both = settings.set_cell(ranker, {across.name: mapped.x, up.name: mapped.y})
        grid = slider_grid(result, mapped, space.gold_in(result), space.top)
        said = ["The ring is the present setting."]
        said += ["A diamond is the paper's setting for a dataset."] if grid.marks else []
        said += ["Click a cell to set both sliders."]
        said += [] if space.answers.gold else ["With gold phrases, the colour is F1."]
        name = f"{across.name} and {up.name}"
        display.markup(figure(name, draw(grid), " ".join(said)), "slider-map", set_both)
