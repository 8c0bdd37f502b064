"""Choose the systems whose errors are shown, and add others to those of the form."""

from pathlib import Path

import streamlit as st

from ukx_core.evaluation import datasets, score_tables
from ukx_core.evaluation.datasets import Dataset
from ukx_core.evaluation.evaluator import score_predictions
from ukx_core.evaluation.run import Run, are_comparable
from ukx_core.files.escaping import escape_markdown
from ukx_core.ui.pages.batch import saved
from ukx_core.ui.state.batch_work import BatchWork
from ukx_core.ui.state.error_work import ErrorWork, OpenAnalysis
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import messages, picks, uploads

_NOTHING, _UPLOAD = -1, "predictions"


def chosen_systems(session: Session, work: BatchWork) -> OpenAnalysis:
    runs = work.runs
    names = dict(enumerate(score_tables.system_names(runs)))
    left, right = st.columns(2)
    with left:
        first = picks.one_of(session, "errors-of", "First system", names, format_func=names.get)
    others = [place for place in names if place != first]
    fitting = [place for place in others if are_comparable(runs[first], runs[place])]
    offered = dict.fromkeys([*fitting, _NOTHING, *others])  # The first is the default.
    with right:
        second = picks.one_of(
            session, "errors-against", "Second system", offered,
            format_func=lambda place: names.get(place, "none"),
        )  # fmt: skip

    def additions() -> None:
        _keep_sliders(session, work, runs[first], names[first])
        _saved_run(session, work)
        _predictions(session, work)
        with st.container(horizontal=True):
            for place in (place for place in names if runs[place] in work.added):
                st.button(
                    escape_markdown(f"Take out {names[place]}"), type="tertiary",
                    on_click=work.take_out, args=(runs[place],),
                )  # fmt: skip

    label = "Add a system: other sliders, a saved run, or another tool's predictions"
    picks.section(session, "add-system", label, additions)
    places = [first] if second == _NOTHING else [first, second]
    return session.visitor.work(ErrorWork).analysis_of(
        work, [runs[place] for place in places], [names[place] for place in places]
    )


def _add(session: Session, work: BatchWork, run: Run) -> None:
    """Add a run, and make it the second system."""
    work.add(run)
    # Kept sliders get a place of their own only once the visitor has moved them.
    place = len(work.runs) if run in work.own_runs else work.runs.index(run)
    session.pick("errors-against", place)
    st.rerun()


def _keep_sliders(session: Session, work: BatchWork, run: Run, name: str) -> None:
    if run not in work.own_runs or run.settings is None:
        return
    if run in work.added:
        messages.caption(
            f"{name} is kept. Move one of its sliders, and the two stand side by side."
        )
    elif st.button(escape_markdown(f"Keep {name} as it is, to compare it with other sliders")):
        with messages.showing_errors():
            _add(session, work, run)


def _saved_run(session: Session, work: BatchWork) -> None:
    offered = saved.saved_runs(work)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        picked = st.selectbox("A saved run", offered, None, placeholder=f"{len(offered)} saved")
        is_pressed = st.button("Add this run", disabled=picked is None)
    with st.container(), messages.showing_errors():
        if is_pressed and picked:
            _add(session, work, saved.opened(offered[picked]))


def _predictions(session: Session, work: BatchWork) -> None:
    label = "Another tool's predictions: JSON Lines or a table, with id and keyphrases"
    if upload := uploads.upload_box(label, _UPLOAD, lambda _: None, needs=("keyphrases",)):
        like, tool = work.runs[0], Path(upload.name).stem
        with messages.showing_errors():
            data = _whole_data(work, like)
            run = score_predictions(data, tool, upload.documents, like.protocol, like.data.size)
            work.take_over_notes([run])
            uploads.empty_box(_UPLOAD)
            _add(session, work, run)


def _whole_data(work: BatchWork, run: Run) -> Dataset:
    """A tool may have read all documents, where the run has only the first."""
    whole = datasets.load(run.data.name, run.data.split) if run.data.split else work.own
    if whole and whole.first(run.data.size).fingerprint == run.data.fingerprint:
        return whole
    return run.data.open()
