"""Collection: keyphrases for many documents at once, with no labels."""

from ukx_core.ui.pages.collection.page import collection
from ukx_core.ui.state.session import Session


def draw(session: Session) -> None:
    collection(session)
