"""Compare: two rankers or settings on one text."""

from ukx_core.ui.pages import compare
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import sidebar
from ukx_core.ui.widgets.paste_box import folded_paste_box


def draw(session: Session) -> None:
    folded_paste_box(session)
    sidebar.rank_with_sidebar(session, compare.compare)
