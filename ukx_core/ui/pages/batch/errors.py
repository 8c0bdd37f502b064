"""From a count of errors down to the documents behind it, and on to Explore."""

from collections import Counter
from dataclasses import replace

import streamlit as st

from ukx_core.encoding.models import Models
from ukx_core.errors import InputError, ModelError
from ukx_core.evaluation import report
from ukx_core.evaluation.meaning import encoders, nearest_gold
from ukx_core.evaluation.mistakes import FALSE_POSITIVES, TOP
from ukx_core.evaluation.run import Run
from ukx_core.explain.fate import CAUSES, RANKED
from ukx_core.system.downloads import NotFetched
from ukx_core.ui import components, frame, language
from ukx_core.ui.batch.state import BatchState
from ukx_core.ui.controls import SettingsEditor
from ukx_core.ui.reference import reference_of
from ukx_core.ui.workspace import Workspace
from ukx_core.views.evaluation_figures import cause_chart, length_chart

_EVERY_DOCUMENT = "all documents, worst first"


def errors(batch: BatchState, space: Workspace) -> None:
    runs = [run for run in batch.runs if run.settings]
    if not runs:
        st.info("Run a dataset with one of ukx's rankers, and its errors appear here.")
        return
    place = st.selectbox("Errors of", range(len(runs)), format_func=report.names(runs).__getitem__)
    run = runs[place]
    if run.ceiling is not None:
        st.markdown(
            f"**Candidate ceiling: {run.ceiling:.1f}%** of the gold phrases are candidates at all. "
            f"Errors are counted in the top {TOP}. Click a bar or a point."
        )

    def bar_clicked() -> None:
        if points := st.session_state.causes.selection.points:
            st.session_state.cause = points[0]["y"]

    def point_clicked() -> None:
        points = st.session_state.lengths.selection.points
        if points and points[0]["curve_number"] == 0:
            st.session_state["mistakes-picked"] = f"{points[0]['point_index']} "

    causes, lengths = st.columns([3, 2])
    with causes:
        components.plot(cause_chart(run), "causes", on_select=bar_clicked, selection_mode="points")
    with lengths:
        components.plot(
            length_chart(run), "lengths", on_select=point_clicked, selection_mode="points"
        )
    cause = st.session_state.get("cause", RANKED)
    components.bound(
        st.selectbox, "List", "listed", cause, lambda new: st.session_state.update(cause=new),
        options=[*CAUSES, *FALSE_POSITIVES, _EVERY_DOCUMENT],
    )  # fmt: skip
    with frame.progress_bar():
        _documents(run, cause, space.models.device)
    if opening := st.session_state.pop("mistakes-picked", None):
        position, _, phrase = opening.partition(" ")
        _open_in_explore(space, run, int(position), phrase)


def _documents(run: Run, cause: str, device: str) -> None:
    header: tuple[str, ...]
    rows: list[tuple[str | float, ...]]
    if cause == _EVERY_DOCUMENT:
        found = [(int(i), run.outcomes[i]) for i in run.document_f1.argsort(kind="stable")]
        header = ("Document", "First predictions", "Words", "F1@10")
        rows = [
            (str(o.id), "; ".join(o.predictions[:4]), o.words, run.document_f1[i]) for i, o in found
        ]
        picks = [f"{position} " for position, _ in found]
    else:
        mistakes = [
            (i, m) for i, o in enumerate(run.outcomes) for m in o.mistakes if m.cause == cause
        ]
        header = ("Document", "Phrase", "What happened")
        rows = [(str(run.outcomes[i].id), m.phrase, m.detail) for i, m in mistakes]
        picks = [f"{position} {mistake.phrase}" for position, mistake in mistakes]
        if rules := Counter(mistake.rule for _, mistake in mistakes if mistake.rule):
            st.caption("By rule: " + ", ".join(f"{rule} {n:,}" for rule, n in rules.most_common()))
    st.caption(f"{len(rows):,} rows. Click one to open its document in Explore, with its gold.")

    def nearest(row: int) -> str:
        position, mistake = mistakes[row]
        gold, cosine = nearest_gold(run.outcomes[position], mistake.phrase, device)
        return f"{gold} ({cosine:.2f})"

    if cause in FALSE_POSITIVES and _has_encoders(run, device):
        components.paged_table((*header, "Nearest gold (cosine)"), rows, picks, "mistakes", nearest)
    else:
        components.paged_table(header, rows, picks, "mistakes")


def _has_encoders(run: Run, device: str) -> bool:
    try:
        encoders(run, device)
    except ModelError as error:
        frame.caption(f"The nearest gold phrases need a model. {error}")
        if isinstance(error, NotFetched) and language.offer(error.download):
            st.rerun()
        return False
    return True


def _open_in_explore(space: Workspace, run: Run, position: int, phrase: str) -> None:
    """With the run's settings, model and collection, so that it ranks as it did there."""
    assert run.settings is not None
    if run.settings.problem:
        raise InputError(f"This run's ranking cannot be made here. {run.settings.problem}")
    with frame.progress_bar():
        dataset = run.data.open()
        space.reference = reference_of(run.data.title, dataset.records)
    record = dataset.records[position]
    editor = SettingsEditor.of(run.settings)
    space.open_record(record, editor.lists)
    space.editor, space.selected = replace(editor, lists=space.editor.lists), phrase or None
    space.models = Models.choose(**run.models, device=space.models.device)
    st.switch_page(frame.EXPLORE)
