"""Batch: evaluate whole datasets, and study the errors."""

import streamlit as st

from ukx_core.ui import components, frame
from ukx_core.ui.batch import errors, form, saved, scores, studies
from ukx_core.ui.batch.desk import desk as visitors_desk
from ukx_core.ui.session import workspace

with frame.page("Batch"):
    space, desk = workspace(), visitors_desk()
    form.form(desk, space.models)
    form.sidebar(desk)
    with st.container():
        form.status(desk)
        up_to_date = desk.rescore()
        if desk.runs and not up_to_date and not desk.busy:
            st.caption("These scores do not follow the settings above. Press Run for that.")
    with st.container():
        if desk.runs:
            scores.scores(desk)

    panels = {
        "Errors": lambda: errors.errors(desk, space),
        "Sweeps": lambda: studies.sweep(desk),
        "Ablations": lambda: studies.ablations(desk),
        "Tuning": lambda: studies.tune(desk, space),
        "Saved runs": lambda: saved.saved(desk),
    }
    components.lazy_tabs("batch-tab", panels)
