"""Let a slider redraw only the views of a ranking instead of the whole page."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.settings import Settings
from ukx_core.errors import UkxError
from ukx_core.rankers.shared.parameters import Values
from ukx_core.ui import frame, session, stops
from ukx_core.ui.workspace import Workspace

Views = Callable[[Workspace, RankedText], None]

_FRAGMENT, _DRAWN = "views", "page-drawn"


@dataclass
class _Page:
    """What the page shows around the views."""

    settings: Settings
    values: Values
    remarks: tuple[object, ...]


def begin_page() -> None:
    """Until `draw` has finished, a move redraws everything: it may interrupt this run."""
    st.session_state.pop(_DRAWN, None)


def draw(space: Workspace, result: RankedText, views: Views) -> None:
    page = _Page(result.settings, result.values, _remarks(result))
    _fragment(space, page, views)
    st.session_state[_DRAWN] = page


def slider_moved(space: Workspace, values: Values) -> None:
    """For the callback of a slider that runs no model. The browser shows its new value already."""
    if page := st.session_state.get(_DRAWN):
        page.settings, page.values = page.settings.changed(values), page.values | values
        with suppress(UkxError):  # The whole page is redrawn then, and says what is wrong.
            result = space.rank_present()
            # One slider can move others, as specificity does.
            if _remarks(result) == page.remarks and result.values == page.values:
                st.rerun(_FRAGMENT)


def _remarks(result: RankedText) -> tuple[object, ...]:
    return result.notices, result.scores.inert


@st.fragment(key=_FRAGMENT)
def _fragment(space: Workspace, page: _Page, views: Views) -> None:
    if space.editor.settings != page.settings:  # A button among the views has moved a control.
        st.rerun()
    with frame.messages(), stops.views(space):
        stops.follow("main", result := space.rank_present())
        views(space, result)
    session.keep(space, "views")
