"""List, reopen, compare and repeat saved runs."""

from contextlib import suppress
from pathlib import Path

import streamlit as st

from ukx_core.evaluation import storage
from ukx_core.evaluation.run import Run
from ukx_core.evaluation.schema import Plan
from ukx_core.ui import frame
from ukx_core.ui.batch.state import BatchState


@st.cache_data(show_spinner=False)
def _label_of_file(path: Path, modified: float) -> str:
    return _label(storage.open_run(path))


def _label(run: Run) -> str:
    when = run.created[:19].replace("T", " ")
    return (
        f"{when} · {run.title} · {run.data.title}, {run.data.size} documents · {run.protocol}"
        f" · F1@10 {run.summary['f1']['10']:.2f}"
    )


def saved(batch: BatchState) -> None:
    labels: dict[str, Run | Path] = {_label(run): run for run in reversed(batch.kept)}
    for path in storage.saved_runs() if batch.on_disk else ():
        with frame.messages(), suppress(FileNotFoundError):  # It may have just been deleted.
            labels[f"{_label_of_file(path, path.stat().st_mtime)} · {path.stem[-8:]}"] = path
    if not batch.on_disk:
        st.caption("This server keeps your runs in memory only. Export those that you need.")
    # Above the list, whose height changes as it loses the focus: a click below it would miss.
    buttons = st.container(horizontal=True)
    picked = st.multiselect(
        "Saved runs", labels, placeholder=f"{len(labels)} saved. Pick one, or several to compare."
    )
    runs = [
        storage.open_run(at) if isinstance(at, Path) else at for at in map(labels.get, picked) if at
    ]
    with buttons:
        st.button("Reopen", on_click=batch.reopen, args=(runs,), disabled=batch.busy or not runs)
        if len(runs) == 1 and (settings := (run := runs[0]).settings):
            plan = Plan(
                run.data, (settings,), run.protocol, run.models, bool(run.provenance.meaning)
            )
            can_run = not (batch.busy or settings.problem)
            st.button("Run it again", on_click=batch.resume, args=(plan,), disabled=not can_run)
            if settings.problem:
                frame.caption(f"It cannot run here. {settings.problem}")
