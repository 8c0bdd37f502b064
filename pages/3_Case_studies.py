"""Case studies: the papers' figures, computed live."""

from ukx_core.ui.pages.case_studies import case_studies
from ukx_core.ui.widgets import layout

with layout.page("Case studies") as session:
    case_studies(session)
