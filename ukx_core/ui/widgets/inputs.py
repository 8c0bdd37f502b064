"""Widgets that show a value of the state and report changes. They keep no value themselves."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from ukx_core.rankers.interface import Slider
from ukx_core.system.paths import asset
from ukx_core.ui.state.session import Session
from ukx_core.views.precomputed import slider_spec

_SLIDER: dict[str, Any] = {
    "html": '<div class="ukx slider"></div>',
    "css": asset("views.css") + asset("live/slider.css"),
    "js": "".join(asset(f"live/{name}.js") for name in ("hub", "slider", "slider_component")),
}


@dataclass
class _Shown:
    value: Any
    labels: list[str]
    widget_key: str


def begin_page(title: str) -> None:
    if st.session_state.get("page") != title:
        st.session_state.page, st.session_state.page_memory = title, {}


def page_memory() -> dict[str, Any]:
    """Return what the widgets remember. Like them, it lasts until the visitor changes page."""
    memory: dict[str, Any] = st.session_state.page_memory
    return memory


def acknowledge_input() -> None:
    """Let the browser see that what it sent has been taken."""
    st.session_state.acknowledgement = secrets.token_hex(4)


def bound(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    on_change: Callable[[Any], object],
    **options: Any,
) -> Any:
    """Draw a Streamlit widget that shows `value`.

    A browser falls back to a widget's default whenever it mounts it anew, and can miss a value
    that is pushed to it. So the default is the value, and another value makes another widget.
    """
    memory = page_memory()
    # The browser knows an option only by its label, which may pass to another option.
    labels = (
        list(map(options["format_func"], options["options"])) if "format_func" in options else []
    )
    if key not in memory or (memory[key].value, memory[key].labels) != (value, labels):
        memory[key] = _Shown(value, labels, f"{key}-{secrets.token_hex(4)}")
    shown = memory[key]

    def changed() -> None:
        if memory[key] is shown:  # A browser can still send the value of a replaced widget.
            shown.value = st.session_state[shown.widget_key]
            if isinstance(shown.value, str):
                acknowledge_input()
            on_change(shown.value)

    if widget in (st.selectbox, st.radio):
        options["index"] = None if value is None else list(options["options"]).index(value)
    elif widget in (st.multiselect, st.segmented_control):
        options["default"] = value
    else:
        options["expanded" if widget == st.expander else "value"] = value
    return widget(label, key=shown.widget_key, on_change=changed, **options)


def text_box(
    session: Session,
    box: str,
    label: str,
    value: str,
    widget: Callable[..., Any] = st.text_area,
    **options: Any,
) -> None:
    """The browser finds the box by its key, and saves what is typed before it is sent."""
    bound(widget, label, f"typed-{box}", value, partial(session.type, box), **options)


def slider(
    declared: Slider, value: float, on_change: Callable[[Any], None], key: str = "", board: str = ""
) -> None:
    """The views that `slider_stops.follow` has tied to `board` follow it during a drag."""
    key = f"slider-{key or declared.name}-{declared.high}"  # Another range takes another slider.

    def released() -> None:
        if moved := st.session_state[key].moved:
            st.session_state.last_move = max(last_move(), moved["move"])
            on_change(declared.parse(moved["value"]))

    data = {"spec": slider_spec(declared), "value": value, "board": board, "move": last_move()}
    component = st.components.v2.component("ukx_slider", **_SLIDER)
    component(data=data, key=key, on_moved_change=released)


def last_move() -> int:
    """Let the browser see which release of a slider a page already follows."""
    return int(st.session_state.get("last_move", 0))
