"""Rebuild a paper's tables and figures, as `ukx reproduce` does."""

import io
import zipfile

import streamlit as st

from ukx_core.reproduction.papers import PAPERS
from ukx_core.reproduction.rebuild import REPORT, Reproduction
from ukx_core.ui.actions import studies
from ukx_core.ui.state.batch_work import BatchWork
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import display, download_offers, inputs, messages, picks


def reproduce(session: Session, work: BatchWork) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        titles = {name: paper.title for name, paper in PAPERS.items()}
        picks.one_of(session, studies.PAPER, "Paper", titles)
        picks.switch(session, studies.SLOW_BASELINES, "With the slow baselines", False)
    plan = studies.reproduction_plan(session)
    missing = plan.missing_datasets
    with st.container():
        for name in missing:
            download_offers.offer_dataset(name)
    said = [*plan.describe(), "“Documents” above sets the size of a subset."]
    if missing:
        said.append("A dataset that is not on this machine is left out.")
    messages.caption(" ".join(said))
    can_start = len(missing) < len(plan.paper.datasets) and not work.busy
    inputs.button("Reproduce", studies.reproduce(), disabled=not can_start)
    if (done := work.reproduction) is None:
        return
    if done.plan != plan:
        messages.caption(f"This report is from other choices. {done.plan.describe()[0]}")
    with st.container(horizontal=True):
        display.download("The report", REPORT, done.page)
        display.download("All files", f"{done.plan.paper.ranker}.zip", lambda: _zipped(done))
    display.markup(done.body, "reproduction")


def _zipped(done: Reproduction) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, file in done.files():
            archive.writestr(name, file)
    return content.getvalue()
