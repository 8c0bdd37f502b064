"""List, reopen, compare and repeat saved runs."""

from contextlib import suppress
from pathlib import Path

import streamlit as st

from ukx_core.evaluation import storage
from ukx_core.evaluation.run import Plan, Run
from ukx_core.ui.pages.batch.form import run_plan
from ukx_core.ui.state.batch_work import BatchWork
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import messages, picks


@st.cache_data(show_spinner=False)
def _label_of_file(path: Path, modified: float) -> str:
    return _label(storage.open_run(path))


def _label(run: Run) -> str:
    when = run.created[:19].replace("T", " ")
    annotated = f" · {len(run.annotations):,} annotated" if run.annotations else ""
    return (
        f"{when} · {run.title} · {run.data.title}, {run.data.size} documents · {run.protocol}"
        f" · F1@10 {run.metrics.f1[10]:.2f}{annotated}"
    )


def saved_runs(work: BatchWork) -> dict[str, Run | Path]:
    """List this visitor's runs by their labels, newest first."""
    labels: dict[str, Run | Path] = {_label(run): run for run in reversed(work.kept)}
    for path in storage.saved_runs() if work.on_disk else ():
        with messages.showing_errors(), suppress(FileNotFoundError):  # It was just deleted.
            labels[f"{_label_of_file(path, path.stat().st_mtime)} · {path.stem[-8:]}"] = path
    return labels


def opened(run: Run | Path) -> Run:
    return storage.open_run(run) if isinstance(run, Path) else run


def saved(session: Session, work: BatchWork) -> None:
    labels = saved_runs(work)
    if not work.on_disk:
        st.caption("This server keeps your runs in memory only. Export those that you need.")
    # Above the list, whose height changes as it loses the focus: a click below it would miss.
    buttons = st.container(horizontal=True)
    hint = f"{len(labels)} saved. Pick one, or several to compare."
    picked = picks.some_of(session, "saved-runs", "Saved runs", labels, placeholder=hint)
    runs = [opened(labels[label]) for label in picked]
    with buttons:
        st.button("Reopen", on_click=work.reopen, args=(runs,), disabled=work.busy or not runs)
        if len(runs) == 1 and (settings := (run := runs[0]).settings):
            if st.button("Run it again", disabled=work.busy or bool(settings.problem)):
                by_meaning = bool(run.provenance.meaning)
                plan = Plan(run.data, (settings,), run.protocol, run.models, by_meaning)
                run_plan(session, work, plan)
            if settings.problem:
                messages.caption(f"It cannot run here. {settings.problem}")
