"""Compare: two rankers or settings on one text."""

import streamlit as st

from ukx_core.ui import compare, frame, workbench
from ukx_core.ui.session import workspace

with frame.page("Compare"):
    space = workspace()
    with st.expander("Text"):
        workbench.text_box(space)
    workbench.rank_with_sidebar(space, compare.compare)
