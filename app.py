"""The whole app. `ukx app` runs this file, and so does `streamlit run app.py`."""

import streamlit as st

from ukx_core.ui import frame, server

app = st.App(frame.run_page, **server.parts())
