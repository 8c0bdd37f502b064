"""What surrounds every page: its style, the links to the other pages, and Undo."""

import runpy
from collections.abc import Callable
from functools import cache

import streamlit as st

from ukx_core.system.paths import asset
from ukx_core.ui.actions import navigation
from ukx_core.ui.hosting import gate, memory, visitors
from ukx_core.ui.state.page_titles import EXPLORE, FILES
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import browser_tab, inputs, messages

_VISITOR_HELP = (
    "Your texts and runs stay in this server's memory, and you cannot name its files or download "
    "models. If you started ukx yourself, open the link that it printed."
)
_FORMER_OWNER = (
    "ukx has been started again, so this browser is now a visitor's. Your saved runs and notes "
    "are safe. To see them, open the new link that ukx has printed."
)


def run_page() -> None:
    """Take the visitor's actions, and draw the page that they lead to.

    Streamlit's navigation only knows the page that the tab opened with. From then on the session
    says which one shows, so that a change of page cannot overtake another action.
    """
    pages = {title: st.Page(file, default=title == EXPLORE) for title, file in FILES.items()}
    opened = st.navigation(list(pages.values()), position="hidden")
    st.set_page_config(page_icon="🔑", layout="wide")
    st.html(f"<style>{asset('app.css')}</style>")
    with messages.progress_bar():
        session = browser_tab.receive(next(title for title in pages if pages[title] is opened))
        if session is None:
            return
        browser_tab.acknowledge(session)
        st.set_page_config(page_title=f"{session.page} · ukx")
        _navigation(session)
        # Each page has a place of its own, so that nothing of the last one stays while it loads.
        for title in FILES:
            if title == session.page:
                place = st.container(key=f"page-{title}")
            else:
                st.empty()
        with place, messages.showing_errors():
            _drawing_of(session.page)(session)
    browser_tab.finish(session)


@cache
def _drawing_of(title: str) -> Callable[[Session], None]:
    draw: Callable[[Session], None] = runpy.run_path(str(FILES[title]))["draw"]
    return draw


def _navigation(session: Session) -> None:
    is_visitor = gate.owner_secrets and not session.visitor.is_owner
    with st.container(horizontal=True, vertical_alignment="center", key="navigation", gap="xsmall"):
        st.markdown("**:orange[ukx]**", width="content")
        inputs.links("pages", {title: title for title in FILES})
        if is_visitor:
            st.badge("Visitor", color="gray", help=_VISITOR_HELP)
        st.space("stretch")
        inputs.button("Undo", navigation.undo(), icon="undo", look="tertiary")
        inputs.button("Redo", navigation.redo(), icon="redo", look="tertiary")
    with st.container():
        if is_visitor and gate.was_owner(st.context.cookies):
            st.warning(_FORMER_OWNER)
        if session.link_problems:
            messages.error(f"Part of the link was not used: {' '.join(session.link_problems)}")
        messages.notices(filter(None, [session.notice]))


def memory_note() -> None:
    """Tell a visitor what the server keeps of theirs, and let them delete it."""
    visitor = visitors.current()
    if visitor.is_owner:
        return
    held, limit = visitor.account.held / memory.MEGABYTE, memory.visitor_limit() / memory.MEGABYTE
    st.caption(
        f"You use about {held:,.0f} of your {limit:,.0f} MB on this server. It keeps your results "
        "until an hour after you close its last tab."
    )
    inputs.button("Delete my results", navigation.delete_results(), disabled=visitor.is_busy)
