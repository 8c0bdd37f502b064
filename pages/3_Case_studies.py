"""Case studies: the papers' figures, computed live."""

import streamlit as st

from ukx_core.evaluation.case_studies import CASES
from ukx_core.ui import cases, frame
from ukx_core.ui.workspace import workspace

with frame.page("Case studies"):
    models = workspace().models
    name = st.radio(
        "Figure", CASES, format_func=lambda name: CASES[name].title, horizontal=True,
        label_visibility="collapsed", key="case", persist_state="session",
    )  # fmt: skip
    cases.case_study(CASES[name], models)
