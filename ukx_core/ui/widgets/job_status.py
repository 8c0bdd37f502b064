"""A background job's progress, time left and Cancel button."""

from datetime import timedelta

import streamlit as st

from ukx_core.evaluation.jobs import Job
from ukx_core.files.escaping import escape_markdown
from ukx_core.ui.actions import downloads
from ukx_core.ui.widgets import inputs, messages


def job_status(name: downloads.JobName, job: Job | None, was_running: bool) -> None:
    """`was_running` is what the page above saw. If the job has ended since, the page redraws."""
    if job and (was_running or job.running):
        _follow(name, job)
    elif job and job.error:
        messages.error(job.error)
    elif job and job.cancelled:
        st.info("Cancelled. What was done is kept, so the next run goes on from there.")


@st.fragment(run_every=0.5)
def _follow(name: downloads.JobName, job: Job) -> None:
    if not job.running:
        st.rerun()
    left = job.seconds_left
    estimate = "" if left is None else f" · about {timedelta(seconds=round(left))} left"
    bar, button = st.columns([7, 2], vertical_alignment="bottom")
    bar.progress(
        job.fraction, "Stopping" if job.cancelled else escape_markdown(job.step + estimate)
    )
    with button:
        inputs.button("Cancel", downloads.cancel(name), key=f"cancel-{name}", width="stretch")
