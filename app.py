"""The whole app. `ukx app` runs this file, and so does `streamlit run app.py`."""

import streamlit as st

from ukx_core.ui import server
from ukx_core.ui.widgets import layout

app = st.App(layout.run_page, **server.parts())
