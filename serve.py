"""The app with its route for the sliders' stops. `ukx app` runs this file, and so can a host."""

import streamlit as st

from ukx_core.ui import server

app = st.App("app.py", routes=server.routes(), lifespan=server.lifespan)
