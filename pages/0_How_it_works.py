"""How it works: the ranker's steps, one after another, on the visitor's own text."""

import streamlit as st

from ukx_core.ui.pages import walkthrough
from ukx_core.ui.widgets import layout
from ukx_core.ui.widgets.paste_box import paste_box

with layout.page("How it works") as session:
    walkthrough.heading(session)
    with st.expander("Text"):
        paste_box(session)
    walkthrough.steps_and_list(session)
