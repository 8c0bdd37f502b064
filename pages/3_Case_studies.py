"""Case studies: the papers' figures, computed live."""

from ukx_core.ui.pages.case_studies import case_studies
from ukx_core.ui.state.session import Session


def draw(session: Session) -> None:
    case_studies(session)
