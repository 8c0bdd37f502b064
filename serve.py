"""The app for a public host. It prints no owner's link, so its log holds no secret."""

import streamlit as st

from ukx_core.ui import server
from ukx_core.ui.widgets import layout

app = st.App(layout.run_page, **server.parts(has_owner=False))
