"""Keep a session in step with the visitor's address bar and with what their browser tab saves."""

from contextlib import suppress
from typing import Any

import streamlit as st

from ukx_core.errors import UkxError
from ukx_core.system.paths import asset
from ukx_core.ui.hosting import visitors
from ukx_core.ui.state import links
from ukx_core.ui.state.session import Session, Typing
from ukx_core.ui.widgets import inputs

_SCRIPT = asset("tab_component.js")


def save(session: Session, place: str) -> None:
    """Write the address and the tab's storage. `place` names the part of the page that redraws.

    On arrival the browser is asked for what it has saved instead.
    """
    key = f"tab-{place}"

    def restore() -> None:
        if (answer := st.session_state[key].kept) and not session.is_restored:
            st.session_state.has_storage = has_storage = answer["hasStorage"]
            saved = answer.get("stored") if has_storage else session.visitor.saved_tab
            session.restore(saved, _typing(answer.get("unsent")), is_return=answer["isReturn"])

    data = {
        "acknowledgement": st.session_state.acknowledgement,
        "page": st.session_state.page,
        "sample": session.state.text if session.state.sample else None,
        "asks": place == "page" and not session.is_restored,
    }
    if session.is_restored:
        data["store"] = session.save()
        with suppress(UkxError):
            if (query := links.to_query(session.state, session.token)) != st.query_params.to_dict():
                st.query_params.from_dict(query)
            if not st.session_state.has_storage:
                session.visitor.keep_tab(data["store"])
    st.components.v2.component("ukx_tab", js=_SCRIPT)(
        data=data,
        key=key,
        on_kept_change=restore,
        on_unsent_change=lambda: session.take_unsent(_typing(st.session_state[key].unsent)),
    )


def _typing(sent: Any) -> Typing | None:
    return Typing(str(sent["box"]), str(sent["text"])) if sent else None


def begin_page(title: str) -> Session:
    if "session" not in st.session_state:
        st.session_state.session = Session(visitors.current(), st.query_params.to_dict())
    session: Session = st.session_state.session
    if st.session_state.get("page", title) != title:
        session.link_problems = []
    inputs.begin_page(title)
    inputs.acknowledge_input()
    return session
