"""Keep a visitor's workspace in step with their address bar and their browser tab."""

from contextlib import suppress
from dataclasses import dataclass

import streamlit as st

from ukx_core.errors import UkxError
from ukx_core.system.paths import asset
from ukx_core.ui import address, components, frame, tab_store, visitors
from ukx_core.ui.workspace import Workspace, samples

_SCRIPT = asset("tab_component.js")


@dataclass
class _Arrival:
    """The link that opened this session."""

    query: address.Query
    problems: list[str]
    text_shown: str
    view_shown: tuple[object, ...]
    notice: str = ""
    is_answered: bool = False
    """Whether the browser tab has said what it keeps."""
    has_storage: bool = True

    def follow(self, space: Workspace) -> None:
        """The link's problems show until the visitor moves on, however often the page redraws."""
        if self.problems and _view(space) != self.view_shown:
            self.problems = []

    def take_answer(self, space: Workspace, stored: str | None, unsent: str | None) -> None:
        """On a slow line, the visitor may have typed before this arrives."""
        self.follow(space)
        is_edited = space.text != self.text_shown
        self.notice = tab_store.restore(space, self.query, stored, unsent, is_edited=is_edited)
        self.is_answered, self.text_shown, self.view_shown = True, space.text, _view(space)


def _view(space: Workspace) -> tuple[object, ...]:
    return st.session_state.page, space.text, space.editor.settings


def workspace() -> Workspace:
    """This visitor's: from the address on their first page, then from what their tab keeps."""
    if "workspace" not in st.session_state:
        new = Workspace(next(iter(samples().values())).text, account=visitors.current().account)
        query = st.query_params.to_dict()
        problems = address.apply(new, query)
        st.session_state.arrival = _Arrival(query, problems, new.text, _view(new))
        st.session_state.workspace = new
    space: Workspace = st.session_state.workspace
    arrival: _Arrival = st.session_state.arrival
    arrival.follow(space)
    components.beat()
    keep(space, "page")
    with st.container():
        if not arrival.is_answered and address.OWN_TEXT in arrival.query:
            st.stop()  # The sample must not show, nor be read, in place of the visitor's text.
        if arrival.problems:
            frame.show_error(f"Part of the link was not used: {' '.join(arrival.problems)}")
        if arrival.notice and space.text == arrival.text_shown:
            st.info(arrival.notice)
    return space


def keep(space: Workspace, place: str) -> None:
    """Write the address and the tab's store. `place` names the part of the page that redraws."""
    arrival, key = st.session_state.arrival, f"tab-{place}"

    def answered() -> None:
        answer = st.session_state[key].kept
        if answer and not arrival.is_answered:
            arrival.has_storage = answer["hasStorage"]
            stored = answer.get("stored") if arrival.has_storage else visitors.current().typed
            arrival.take_answer(space, stored, answer.get("unsent"))

    data = {"beat": st.session_state.beat, "sample": space.text if space.sample else None}
    if not arrival.is_answered:
        data["asks"] = place == "page"
    else:
        with suppress(UkxError):
            query = address.to_query(space)
            data["store"] = tab_store.to_stored(space, query)
            if not arrival.has_storage:
                visitors.current().keep_typed(data["store"])
            if query != st.query_params.to_dict():
                st.query_params.from_dict(query)
    st.components.v2.component("ukx_tab", js=_SCRIPT)(data=data, key=key, on_kept_change=answered)
