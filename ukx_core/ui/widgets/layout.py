"""What surrounds every page: navigation, messages and progress."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import streamlit as st

from ukx_core.errors import UkxError
from ukx_core.files.writing import escape_markdown
from ukx_core.system import progress
from ukx_core.system.paths import SITE
from ukx_core.ui import components, gate, memory, visitors

EXPLORE = SITE / "pages" / "0_Explore.py"
_PAGES = {
    "Explore": EXPLORE,
    "Graph": SITE / "pages" / "1_Graph.py",
    "Compare": SITE / "pages" / "2_Compare.py",
    "Case studies": SITE / "pages" / "3_Case_studies.py",
    "Batch": SITE / "pages" / "4_Batch.py",
    "Collection": SITE / "pages" / "5_Collection.py",
}
_VISITOR_HELP = (
    "Your texts and runs stay in this server's memory, and you cannot name its files or download "
    "models. If you started ukx yourself, open the link that it printed."
)
_REDRAW_SECONDS = 0.2
_STYLE = """<style>
[data-testid=stMainBlockContainer] { padding: 1.2rem clamp(1rem, 3vw, 2.5rem) 3rem }
[data-testid=stSidebarHeader] { height: 2.4rem; margin-bottom: 0 }
[data-testid=stHeader] { background: none; pointer-events: none }
[data-testid=stHeader] * { pointer-events: none }
[data-testid=stHeader] button { pointer-events: auto }
[data-testid=stCaptionContainer] { opacity: 0.8 }
[data-testid=stCaptionContainer] p { line-height: 1.35 }
@media (max-width: 768px) { [data-testid=stMainBlockContainer] { padding-top: 3.4rem } }
/* Fading every element on each move is slow. Old results fade only while a text is being read. */
[data-stale] { opacity: 1 !important; transition: none !important }
.stMain:has(.stSpinner) [data-stale=true] { opacity: 0.4 !important }
[class*=st-key-tab-] { display: none }
.katex-display { overflow: auto hidden; padding: 0.2rem 0 }
</style>"""


def run_page() -> None:
    """Run the page that the address names."""
    pages = [st.Page(path, default=path == EXPLORE) for path in _PAGES.values()]
    st.navigation(pages, position="hidden").run()


@contextmanager
def page(title: str) -> Iterator[None]:
    st.set_page_config(page_title=f"{title} · ukx", page_icon="🔑", layout="wide")
    components.begin_page(title)
    st.html(_STYLE)
    with st.container(horizontal=True, vertical_alignment="center", key="navigation"):
        st.markdown("**:orange[ukx]**", width="content")
        for label, path in _PAGES.items():
            st.page_link(path, label=label)
        if gate.owner_secrets and not visitors.is_owner():
            st.badge("Visitor", color="gray", help=_VISITOR_HELP)
    with messages():
        yield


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


@contextmanager
def messages() -> Iterator[None]:
    """Turn an error that the user can put right into one message."""
    try:
        yield
    except UkxError as error:
        show_error(str(error))


def show_error(message: str) -> None:
    st.error(escape_markdown(message))


def notices(found: Iterable[object], about: str = "") -> None:
    for notice in found:
        st.info(escape_markdown(f"{about}: {notice}" if about else str(notice)))


def caption(text: str) -> None:
    """For any text that a user may have written."""
    st.caption(escape_markdown(text))


@contextmanager
def progress_bar() -> Iterator[None]:
    slot, shown_at = st.empty(), time.monotonic()

    def show(step: str, done: float, total: float) -> None:
        nonlocal shown_at
        if time.monotonic() - shown_at < _REDRAW_SECONDS:
            return
        shown_at = time.monotonic()
        if step.startswith(progress.DOWNLOADING) and total > 1e6:
            step += f": {done / 1e6:.0f} of {total / 1e6:.0f} MB"
        slot.progress(min(done / total, 1.0) if total else 0.0, escape_markdown(step))

    try:
        with progress.listening(show):
            yield
    finally:
        slot.empty()
