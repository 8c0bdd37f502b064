"""Put the views on a page, and hear clicks on them."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from ukx_core.rankers.shared.parameters import Number
from ukx_core.system import access
from ukx_core.system.paths import asset
from ukx_core.views.frames import slider_spec
from ukx_core.views.table import plain_table, scrolling

OnPick = Callable[[str], None]
OnMark = Callable[[str, str], None]
"""Called with a phrase and its mark."""

_ROWS_A_PAGE = 100
_MARKUP = {
    "html": '<div class="ukx"></div>',
    "css": asset("views.css"),
    "js": asset("live/hub.js") + asset("hover.js") + asset("markup_component.js"),
}
_GRAPH = {
    "html": '<iframe sandbox="allow-scripts" title="Phrase graph"></iframe>',
    "css": "iframe { width: 100%; height: 620px; box-sizing: border-box;\n"
    "border: 1px solid var(--st-border-color); border-radius: 0.5rem }",
    "js": asset("live/hub.js") + asset("graph_component.js"),
}
_SLIDER: dict[str, Any] = {
    "html": '<div class="ukx slider"></div>',
    "css": asset("views.css") + asset("live/slider.css"),
    "js": "".join(asset(f"live/{name}.js") for name in ("hub", "slider", "slider_component")),
}


def _mount(
    name: str,
    source: dict[str, Any],
    data: Any,
    key: str,
    on_pick: OnPick | None,
    on_mark: OnMark | None = None,
) -> None:
    def picked() -> None:
        if on_pick and st.session_state[key].pick is not None:
            on_pick(st.session_state[key].pick)

    def marked() -> None:
        if on_mark and (sent := st.session_state[key].mark):
            on_mark(sent["phrase"], sent["mark"])

    component = st.components.v2.component(name, **source)
    component(data=data, key=key, on_pick_change=picked, on_mark_change=marked)


def markup(
    html: str, key: str, on_pick: OnPick | None = None, on_mark: OnMark | None = None
) -> None:
    """`html` must come from the views, which escape users' text."""
    data = {"html": html, "name": key, "takesMarks": bool(on_mark)}
    _mount("ukx_markup", _MARKUP, data, key, on_pick, on_mark)


def graph(page: str, key: str, selected: str | None = None, on_pick: OnPick | None = None) -> None:
    _mount("ukx_graph", _GRAPH, {"page": str(page), "selected": selected or ""}, key, on_pick)


def plot(figure: Any, key: str, **options: Any) -> Any:
    return st.plotly_chart(figure, key=key, config={"displayModeBar": False}, **options)


@dataclass
class _Shown:
    value: Any
    name: str


def begin_page(title: str) -> None:
    """Another page's widgets are other widgets."""
    if st.session_state.get("page") != title:
        st.session_state.page, st.session_state.shown = title, {}


def beat() -> None:
    """Lets the browser see that what it sent has been taken."""
    st.session_state.beat = secrets.token_hex(4)


def bound(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    on_change: Callable[[Any], None],
    **options: Any,
) -> None:
    """Show `value` and report changes. Our state outlives a page; a widget's own does not.

    A browser falls back to a widget's default whenever it mounts it anew, and can miss a value
    that is pushed to it. So the default is the value, and another value makes another widget.
    """
    every: dict[str, _Shown] = st.session_state.shown
    if key not in every or every[key].value != value:
        every[key] = _Shown(value, secrets.token_hex(4))
    shown, own_key = every[key], f"{key}-{every[key].name}"

    def changed() -> None:
        if every[key] is not shown:  # A browser can still send the value of a replaced widget.
            return
        shown.value = st.session_state[own_key]
        if isinstance(shown.value, str):
            beat()
        on_change(shown.value)

    if widget in (st.selectbox, st.radio):
        start = {"index": None if value is None else list(options["options"]).index(value)}
    else:
        start = {"default" if widget == st.multiselect else "value": value}
    widget(label, key=own_key, on_change=changed, **start, **options)


def slider(
    number: Number, value: float, on_change: Callable[[Any], None], key: str = "", board: str = ""
) -> None:
    """With `board`, the views that `stops.follow` gave that name follow it during a drag."""
    key = f"slider-{key or number.name}"

    def released() -> None:
        if moved := st.session_state[key].moved:
            st.session_state.last_move = max(last_move(), moved["move"])
            on_change(number.parse(moved["value"]))

    data = {"spec": slider_spec(number), "value": value, "board": board, "move": last_move()}
    st.components.v2.component("ukx_slider", **_SLIDER)(
        data=data, key=key, on_moved_change=released
    )


def last_move() -> int:
    """Lets the browser see which release of a slider a page already follows."""
    return int(st.session_state.get("last_move", 0))


def field(widget: Callable[..., Any], label: str, owner: object, name: str, **options: Any) -> None:
    """A widget for one attribute of a state object."""
    key = options.pop("key", name)
    bound(
        widget, label, key, getattr(owner, name), lambda new: setattr(owner, name, new), **options
    )


def download(label: str, name: str, content: Callable[[], str | bytes]) -> None:
    make = access.carried(content)
    st.download_button(label, make, name, on_click="ignore", icon=":material/download:")


def lazy_tabs(key: str, panels: Mapping[str, Callable[[], None]]) -> None:
    """Only the open tab does its work. Not `st.tabs`, which adds 13 ms to every redraw."""
    names = list(panels)
    chosen = st.segmented_control(
        "View", names, default=names[0], required=True, key=key, label_visibility="collapsed"
    )
    panels[chosen]()


def page_of(count: int, label: str, key: str) -> int:
    """Which of `count` pages the visitor wants, from 0."""
    if count < 2:
        return 0
    return (
        int(st.number_input(f"{label} (of {count})", 1, count, width=200, key=f"{key}-{count}")) - 1
    )


def paged_table(
    header: Sequence[str],
    rows: Sequence[Sequence[str | float]],
    picks: Sequence[str],
    key: str,
    last_cell: Callable[[int], str] | None = None,
) -> None:
    """A click on a row leaves its pick in the session, under KEY-picked.

    `last_cell` adds a cell that is slow to make to the rows on show, by their positions.
    """
    start = _ROWS_A_PAGE * page_of(-(-len(rows) // _ROWS_A_PAGE), "Page", f"{key}-page")
    shown = slice(start, start + _ROWS_A_PAGE)
    cells = [(*rows[i], last_cell(i)) if last_cell else rows[i] for i in range(len(rows))[shown]]
    table = plain_table(header, cells, picks=picks[shown], digits=".1f")
    markup(
        scrolling(table, len(rows[shown])),
        key,
        lambda pick: st.session_state.update({f"{key}-picked": pick}),
    )
