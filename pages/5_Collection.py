"""Collection: keyphrases for many documents at once, with no labels."""

from ukx_core.ui import frame
from ukx_core.ui.collection import collection
from ukx_core.ui.session import workspace

with frame.page("Collection"):
    collection(workspace())
