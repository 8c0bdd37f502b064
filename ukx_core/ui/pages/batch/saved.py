"""List, reopen, compare, repeat, rename and delete saved runs."""

import streamlit as st

from ukx_core.evaluation import fitted, score_tables
from ukx_core.evaluation.run import Run
from ukx_core.files.table import Table
from ukx_core.ui.actions import batch, navigation
from ukx_core.ui.state.batch_work import BatchWork
from ukx_core.ui.state.saved_runs import ListedRun
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import display, inputs, messages

_HEADER = ("", "Run", "Data", "Documents", "Protocol", "Encoder", "F1@10", "Made (UTC)")


def saved(session: Session, work: BatchWork) -> None:
    listed, problems = work.saved.listed()
    picked = {key: listed[key].outline for key in batch.picked_runs(session) if key in listed}
    hint = f"{len(listed)} saved. Click one, or several to compare."
    if not work.saved.on_disk:
        hint += " This server keeps your runs in memory only. Export those that you need."
    st.caption(hint)
    _buttons(work, picked)
    with st.container():
        if listed:
            html = _table(listed, picked).html(picks=list(listed), wide=True, scroll=True)
            display.markup(html, "saved-runs", batch.pick_saved_run())
    with st.container():
        if picked and session.state.picks.get(batch.DELETING):
            _ask_before_deleting(picked)
        elif len(picked) == 1:
            _rename_box(*next(iter(picked.items())))
    for problem in problems:
        messages.error(problem)


def _buttons(work: BatchWork, picked: dict[str, Run]) -> None:
    settings = next(iter(picked.values())).settings if len(picked) == 1 else None
    problem = f"It cannot run here. {settings.problem}" if settings and settings.problem else None
    with st.container(horizontal=True, vertical_alignment="center"):
        inputs.button("Reopen", batch.reopen(), disabled=work.busy or not picked)
        cannot_run = work.busy or settings is None or bool(problem)
        inputs.button("Run it again", batch.run_again(), disabled=cannot_run)
        inputs.button("Delete…", navigation.pick(batch.DELETING, True), disabled=not picked)
        if problem:
            messages.caption(problem)


def _table(listed: dict[str, ListedRun], picked: dict[str, Run]) -> Table:
    names: dict[Run, str] = {}
    for group in score_tables.by_data([each.outline for each in listed.values()]):
        names |= zip(group, score_tables.names(group), strict=True)
    rows = []
    for key, each in listed.items():
        run, box = each.outline, "✓" if key in picked else ""
        made = run.created[:16].replace("T", " ")
        data = (run.data.title, each.documents, run.protocol)
        name = f"{names[run]} ({fitted.MARK})" if each.is_fitted else names[run]
        rows.append((box, name, *data, run.encoder, each.f1, made))
    return Table(_HEADER, rows)


def _ask_before_deleting(picked: dict[str, Run]) -> None:
    what = "this run" if len(picked) == 1 else f"these {len(picked)} runs"
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        st.markdown(f"Delete {what}? That cannot be undone. Your tags and notes stay.")
        inputs.button("Delete", batch.delete_runs(list(picked)), look="primary")
        inputs.button("Keep", navigation.pick(batch.DELETING, False))


def _rename_box(key: str, run: Run) -> None:
    inputs.field(
        f"name-{key}",
        "Your name for this run",
        run.name,
        batch.rename_run(key),
        placeholder=run.title,
        longest=batch.MOST_NAME_CHARACTERS,
        width=420,
    )
