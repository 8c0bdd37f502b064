"""Collection: keyphrases for many documents at once, with no labels."""

from ukx_core.ui.pages.collection.page import collection
from ukx_core.ui.widgets import layout

with layout.page("Collection") as session:
    collection(session)
