"""Batch: evaluate whole datasets, and study the errors."""

import streamlit as st

from ukx_core.ui.pages.batch import errors, form, reproduce, saved, scores, studies
from ukx_core.ui.state.batch_work import BatchWork
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import picks


def draw(session: Session) -> None:
    work = session.visitor.work(BatchWork)
    was_busy = work.busy
    form.form(session, work)
    form.sidebar(session, work)
    with st.container():
        form.status(session, work, was_busy)
    with st.container():
        if work.runs:
            scores.scores(session, work)
    panels = {
        "Errors": lambda: errors.errors(session, work),
        "Sweeps": lambda: studies.sweep(session),
        "Ablations": lambda: studies.ablations(session),
        "Tuning": lambda: studies.tune(session),
        "Papers": lambda: reproduce.reproduce(session, work),
        "Saved runs": lambda: saved.saved(session, work),
    }
    picks.tabs(session, "batch-tab", panels)
