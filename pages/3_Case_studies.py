"""Case studies: the papers' figures, computed live."""

from ukx_core.ui import frame
from ukx_core.ui.cases import case_studies
from ukx_core.ui.session import workspace

with frame.page("Case studies"):
    case_studies(workspace())
