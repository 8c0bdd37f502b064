"""The server's end of the browser's outbox: take its actions, and say what came of them."""

import secrets
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from typing import Any
from urllib.parse import urlencode

import streamlit as st
from pydantic import BaseModel

from ukx_core.errors import UkxError
from ukx_core.system.paths import asset, script_module
from ukx_core.ui.actions import registry
from ukx_core.ui.hosting import visitors
from ukx_core.ui.state import links
from ukx_core.ui.state.page_titles import FILES, route_of
from ukx_core.ui.state.session import Session, by_secret
from ukx_core.ui.widgets import component, messages, slider_stops

_KEY = "tab-outbox"
_SCRIPTS = (
    "live/hub.js", "live/slider.js", "live/frames.js", "live/slider_component.js",
    "live/stops_component.js", "graph_component.js", "hover.js", "app/main.js",
)  # fmt: skip
_STYLES = ("views.css", "lesson.css", "live/slider.css", "app/controls.css")


class _Resume(BaseModel):
    """What a tab tells a session that is new to it."""

    saved: str | None
    taken: int
    """The number of the last action that `saved` includes."""
    page: str
    previous: str | None
    """The secret of the tab's last session."""
    has_storage: bool


class _Outbox(BaseModel):
    secret: str
    actions: list[tuple[int, registry.Message]]
    resume: _Resume | None


@cache
def _runtime() -> tuple[Any, str]:
    script = "".join(map(script_module, _SCRIPTS))
    return st.components.v2.component("ukx_app", js=script), "".join(map(asset, _STYLES))


def receive(page: str) -> Session | None:
    """Carry out what the browser has sent. Until it has answered, there is no session.

    `page` is the one that the address named when the tab was loaded.
    """
    secret = st.session_state.setdefault("secret", secrets.token_hex(16))
    mount, styles = _runtime()
    data = {"secret": secret, "page": page, "styles": styles}
    sent = mount(key=_KEY, data=data, on_outbox_change=lambda: None).outbox
    if sent and (outbox := _Outbox.model_validate(sent)).secret == secret:
        if outbox.resume and "session" not in st.session_state:
            st.session_state.has_storage = outbox.resume.has_storage
            st.session_state.session = _resumed(secret, outbox.resume)
        with messages.interrupting_later():
            registry.take(st.session_state.session, outbox.actions)
    session: Session | None = st.session_state.get("session")
    return session


def _resumed(secret: str, resume: _Resume) -> Session:
    visitor, earlier = visitors.current(), by_secret.get(resume.previous or "")
    session = Session(visitor, secret)
    session.taken = resume.taken
    session.page = resume.page if resume.page in FILES else session.page
    if (
        earlier
        and earlier.visitor is visitor
        and (earlier.taken > resume.taken or resume.saved in (None, earlier.saved))
    ):
        session.take_over(earlier)
    elif saved := resume.saved or (None if resume.has_storage else visitor.saved_tab):
        session.restore(saved)
    return session


def acknowledge(session: Session) -> None:
    """Send the state that the tab is to save, before any slow part of the page is drawn."""
    component.begin(session)
    slider_stops.begin()
    state, query = session.save(), {}
    with suppress(UkxError):
        query = links.to_query(session.state, session.token, session.page)
        if not st.session_state.has_storage:
            session.visitor.keep_tab(state)
    component.mount(
        "receipt",
        "tab-receipt",
        secret=session.secret,
        taken=session.taken,
        state=state,
        page=session.page,
        address=f"./{route_of(session.page)}?{urlencode(query)}",
        toasts=list(map(asdict, session.toasts)),
    )


def finish(session: Session) -> None:
    """Tell the browser that the page now follows from all the actions that were taken."""
    session.downloads = component.drawing().downloads
    component.mount("drawn", "tab-drawn", taken=session.taken, stops=slider_stops.described())
