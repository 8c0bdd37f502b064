"""Put HTML, graphs, plots and downloads on a page, and hear clicks on them."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from ukx_core.files.table import Table
from ukx_core.system import access
from ukx_core.system.paths import asset, script_module
from ukx_core.views.exhibits import Figure, csv_bytes, figure_html, table_links
from ukx_core.views.svg.canvas import NO_PICKS, Picks

OnPick = Callable[[str], None]
OnMark = Callable[[str, str], None]
"""It is called with a phrase and its mark."""

_MARKUP = {
    "name": "ukx_markup",
    "html": '<div class="ukx"></div>',
    "css": asset("views.css"),
    "js": asset("live/hub.js") + asset("hover.js") + script_module("markup_component.js"),
}
_GRAPH = {
    "name": "ukx_graph",
    "html": '<iframe sandbox="allow-scripts allow-downloads" title="Phrase graph"></iframe>',
    "css": "iframe { width: 100%; height: 620px; box-sizing: border-box;\n"
    "border: 1px solid var(--st-border-color); border-radius: 0.5rem }",
    "js": asset("live/hub.js") + asset("graph_component.js"),
}


def markup(
    html: str, key: str, on_pick: OnPick | None = None, on_mark: OnMark | None = None
) -> None:
    """`html` must come from the views, which escape users' text."""
    data = {"html": html, "name": key, "takesMarks": bool(on_mark)}
    _mount(_MARKUP, data, key, on_pick, on_mark)


def graph(page: str, key: str, selected: str | None, on_pick: OnPick) -> None:
    _mount(_GRAPH, {"page": str(page), "selected": selected or ""}, key, on_pick, None)


def _mount(
    source: dict[str, Any], data: Any, key: str, on_pick: OnPick | None, on_mark: OnMark | None
) -> None:
    def picked() -> None:
        if on_pick and st.session_state[key].pick is not None:
            on_pick(st.session_state[key].pick)

    def marked() -> None:
        if on_mark and (sent := st.session_state[key].mark):
            on_mark(sent["phrase"], sent["mark"])

    component = st.components.v2.component(**source)
    component(data=data, key=key, on_pick_change=picked, on_mark_change=marked)


def download(label: str, name: str, content: Callable[[], str | bytes]) -> None:
    make = access.carried(content)
    st.download_button(label, make, name, on_click="ignore", icon=":material/download:")


def download_csv(label: str, name: str, table: Callable[[], Table]) -> None:
    download(label, name, lambda: csv_bytes(table().csv()))


def figure(shown: Figure, key: str, picks: Picks = NO_PICKS, on_pick: OnPick | None = None) -> None:
    markup(figure_html(shown, picks), key, on_pick)


def table(
    shown: Table,
    key: str,
    caption: str = "",
    picks: Sequence[str] = (),
    on_pick: OnPick | None = None,
) -> None:
    """Show a short table, with links that save it as LaTeX and as CSV."""
    html = shown.html(picks=picks, wide=True, scroll=True)
    markup(html + table_links(key, shown, caption), key, on_pick)
