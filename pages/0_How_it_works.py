"""How it works: the ranker's steps on the visitor's own text, as a page or as slides."""

from ukx_core.ui.pages import presentation, walkthrough
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets.paste_box import folded_paste_box


def draw(session: Session) -> None:
    if slide := session.state.slide:
        presentation.present(session, slide)
        return
    walkthrough.heading(session)
    folded_paste_box(session)
    walkthrough.steps_and_list(session)
