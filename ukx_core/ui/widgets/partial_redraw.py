"""Let a slider redraw only the views of a ranking instead of the whole page."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.settings import Settings
from ukx_core.errors import UkxError
from ukx_core.rankers.interface.parameters import Values
from ukx_core.ui.state.app_state import MAIN
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import browser_tab, messages, slider_stops

Views = Callable[[Workspace, RankedText], None]

_FRAGMENT, _DRAWN = "views", "page-drawn"


@dataclass
class _Surroundings:
    """What the page shows around the views. While it holds, only the views need redrawing."""

    text: str
    settings: Settings
    values: Values
    remarks: tuple[object, ...]


def begin_page() -> None:
    """Until `draw` has finished, a move redraws everything: it may interrupt this run."""
    st.session_state.pop(_DRAWN, None)


def draw(space: Workspace, result: RankedText, views: Views) -> None:
    around = _Surroundings(space.text, result.settings, result.values, _remarks(result))
    _fragment(space, around, views)
    st.session_state[_DRAWN] = around


def slider_moved(space: Workspace, values: Values) -> None:
    """Call this when a slider that runs no model is released. The browser shows its new value."""
    if around := st.session_state.get(_DRAWN):
        around.settings, around.values = around.settings.changed(values), around.values | values
        with suppress(UkxError):  # The whole page is redrawn then, and says what is wrong.
            result = space.rank_present()
            # One slider can move others, as specificity does.
            if _remarks(result) == around.remarks and result.values == around.values:
                st.rerun(_FRAGMENT)


def _remarks(result: RankedText) -> tuple[object, ...]:
    return result.notices, result.scores.inert


@st.fragment(key=_FRAGMENT)
def _fragment(space: Workspace, around: _Surroundings, views: Views) -> None:
    # A button among the views may have moved a control outside them.
    if (space.text, space.session.state.settings) != (around.text, around.settings):
        st.rerun()
    with messages.showing_errors(), slider_stops.views(space):
        slider_stops.follow(MAIN, result := space.rank_present())
        views(space, result)
    browser_tab.save(space.session, "views")
