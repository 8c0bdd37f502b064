"""How it works: the ranker's steps, one after another, on the visitor's own text."""

from ukx_core.ui.pages import walkthrough
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets.paste_box import folded_paste_box


def draw(session: Session) -> None:
    walkthrough.heading(session)
    folded_paste_box(session)
    walkthrough.steps_and_list(session)
