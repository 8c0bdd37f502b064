"""Choose the systems whose errors are shown, and add others to those of the form."""

import streamlit as st

from ukx_core.evaluation import score_tables
from ukx_core.evaluation.run import are_comparable
from ukx_core.ui.actions import batch, navigation
from ukx_core.ui.state.batch_work import BatchWork
from ukx_core.ui.state.error_work import FIRST_SYSTEM, NO_SYSTEM, SECOND_SYSTEM, ChosenSystems
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import inputs, messages, picks, uploads


def choose_systems(session: Session, work: BatchWork) -> None:
    chosen = ChosenSystems.of(session)
    names = dict(enumerate(chosen.names))
    left, right = st.columns(2)
    with left:
        message = navigation.pick(FIRST_SYSTEM)
        inputs.select(FIRST_SYSTEM, "First system", chosen.first, message, names)
    with right:
        offered = {at: "none" if at == NO_SYSTEM else names[at] for at in chosen.offered_second}
        message = navigation.pick(SECOND_SYSTEM)
        inputs.select(SECOND_SYSTEM, "Second system", chosen.second, message, offered)
    label = "Add a system: other sliders, a saved run, or another tool's predictions"
    picks.section(session, "add-system", label, lambda: _additions(session, work, chosen))


def _additions(session: Session, work: BatchWork, chosen: ChosenSystems) -> None:
    with st.container():
        _keep_sliders(work, chosen)
    _saved_run(work)
    label = "Another tool's predictions: JSON or a table, with ids and phrases"
    uploads.upload_box(session, "predictions", label)
    with st.container(horizontal=True):
        for name, run in zip(chosen.names, chosen.runs, strict=True):
            if run in work.added:
                message = batch.take_out(str(run.signature), run.name)
                inputs.button(f"Take out {name}", message, look="tertiary", once=True)


def _keep_sliders(work: BatchWork, chosen: ChosenSystems) -> None:
    run, name = chosen.runs[chosen.first], chosen.names[chosen.first]
    if run not in work.own_runs or run.settings is None:
        return
    if run in work.added:
        messages.caption(
            f"{name} is kept. Move one of its sliders, and the two stand side by side."
        )
    else:
        label = f"Keep {name} as it is, to compare it with other sliders"
        inputs.button(label, batch.keep_sliders())


def _saved_run(work: BatchWork) -> None:
    listed, _ = work.saved.listed()
    runs = {key: e.outline for key, e in listed.items() if are_comparable(e.outline, work.runs[0])}
    names = dict(zip(runs, score_tables.names(list(runs.values())), strict=True))
    hint = f"{len(runs)} saved on these documents, under this protocol"
    inputs.select("add-saved", "A saved run", "", batch.add_saved_run(), names, placeholder=hint)
