"""Compare: two rankers or settings on one text."""

import streamlit as st

from ukx_core.ui.pages import compare
from ukx_core.ui.widgets import layout, sidebar
from ukx_core.ui.widgets.paste_box import paste_box

with layout.page("Compare") as session:
    with st.expander("Text"):
        paste_box(session)
    sidebar.rank_with_sidebar(session, compare.compare)
