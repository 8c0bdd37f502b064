"""Batch: evaluate whole datasets, and study the errors."""

import streamlit as st

from ukx_core.ui import components, frame
from ukx_core.ui.batch import errors, form, saved, scores, studies
from ukx_core.ui.batch.state import batch_state
from ukx_core.ui.session import workspace

with frame.page("Batch"):
    space, batch = workspace(), batch_state()
    was_busy = batch.busy
    form.form(batch, space.models)
    form.sidebar(batch)
    with st.sidebar:
        frame.memory_note()
    with st.container():
        form.status(batch, was_busy)
        up_to_date = batch.rescore()
        if batch.runs and not up_to_date and not batch.busy:
            st.caption("These scores do not follow the settings above. Press Run for that.")
    with st.container():
        if batch.runs:
            scores.scores(batch)

    panels = {
        "Errors": lambda: errors.errors(batch, space),
        "Sweeps": lambda: studies.sweep(batch),
        "Ablations": lambda: studies.ablations(batch),
        "Tuning": lambda: studies.tune(batch, space),
        "Saved runs": lambda: saved.saved(batch),
    }
    components.lazy_tabs("batch-tab", panels)
