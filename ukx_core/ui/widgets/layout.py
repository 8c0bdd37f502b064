"""What surrounds every page: its style, the links to the other pages, and Undo."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from ukx_core.system.paths import SITE, asset
from ukx_core.ui.hosting import gate, memory, visitors
from ukx_core.ui.state import links
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import browser_tab, messages

PAGES = {
    path.stem.partition("_")[2].replace("_", " "): path
    for path in sorted((SITE / "pages").glob("*.py"))
}
"""Each page's file by its title: `3_Case_studies.py` is "Case studies"."""
EXPLORE, HOW_IT_WORKS = PAGES["Explore"], PAGES["How it works"]
_VISITOR_HELP = (
    "Your texts and runs stay in this server's memory, and you cannot name its files or download "
    "models. If you started ukx yourself, open the link that it printed."
)


def run_page() -> None:
    """Run the page that the address names."""
    pages = [st.Page(path, default=path == EXPLORE) for path in PAGES.values()]
    st.navigation(pages, position="hidden").run()


@contextmanager
def page(title: str) -> Iterator[Session]:
    st.set_page_config(page_title=f"{title} · ukx", page_icon="🔑", layout="wide")
    st.html(f"<style>{asset('app.css')}</style>")
    session = browser_tab.begin_page(title)
    _navigation(session)
    browser_tab.save(session, "page")
    with st.container():
        if not session.is_restored and links.OWN_TEXT in session.link:
            st.stop()  # The sample must not show, nor be read, in place of the visitor's text.
        if session.link_problems:
            messages.error(f"Part of the link was not used: {' '.join(session.link_problems)}")
        if session.notice:
            st.info(session.notice)
    with messages.showing_errors():
        yield session
    # A run that a click has overtaken stops at its next element. If it reached its end instead,
    # Streamlit would forget the newer run's fragments, and a job's progress bar would freeze.
    st.empty()


def undo(session: Session) -> None:
    action = session.undo()
    st.toast(f"Undid {action}." if action else "There is nothing to undo.")


def redo(session: Session) -> None:
    action = session.redo()
    st.toast(f"Redid {action}." if action else "There is nothing to redo.")


def _navigation(session: Session) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="navigation", gap="xsmall"):
        st.markdown("**:orange[ukx]**", width="content")
        for label, path in PAGES.items():
            st.page_link(path, label=label)
        if gate.owner_secrets and not session.visitor.is_owner:
            st.badge("Visitor", color="gray", help=_VISITOR_HELP)
        st.space("stretch")
        # Always enabled, because a slider adds a step without redrawing this bar.
        for verb, step in (("undo", undo), ("redo", redo)):
            icon = f":material/{verb}:"
            st.button(verb.title(), icon=icon, type="tertiary", on_click=step, args=(session,))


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
    st.button("Delete my results", on_click=visitor.delete_results, disabled=visitor.is_busy)
