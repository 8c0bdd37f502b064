"""Choose data and rankers, start a run and follow it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from ukx_core.errors import InputError
from ukx_core.evaluation import datasets, storage
from ukx_core.evaluation.run import Plan
from ukx_core.evaluation.scoring import PROTOCOLS
from ukx_core.files.escaping import escape_markdown
from ukx_core.rankers.registry import all_rankers
from ukx_core.text.collection import counts_for
from ukx_core.ui.state.app_state import BATCH, AppState
from ukx_core.ui.state.batch_form import OWN_FILES, splits_of
from ukx_core.ui.state.batch_work import BatchRequest, BatchWork, with_plan
from ukx_core.ui.state.choices import RankerChoices
from ukx_core.ui.state.editor import Editor
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import (
    controls,
    download_offers,
    inputs,
    layout,
    messages,
    teaching,
    uploads,
)
from ukx_core.ui.widgets.job_status import job_status

_UPLOAD = "labelled"


def _with_data(state: AppState, name: str) -> AppState:
    preset = None if name == OWN_FILES else datasets.BENCHMARKS[name].preset
    chosen = state.with_fields(batch=state.batch.with_data(name))
    if preset == state.choices_at(BATCH).preset:
        return chosen
    return chosen.with_choices(BATCH, RankerChoices.with_preset, preset)


def form(session: Session, work: BatchWork) -> None:
    if BATCH not in session.state.choices:  # A new tab shows the form of the results that it finds.
        session.fill_in(AppState.with_fields, batch=work.last_form[0])
        session.fill_in(AppState.with_choices, BATCH, lambda _: work.last_form[1])
    filled = session.state.batch

    def field(widget: Callable[..., Any], label: str, name: str, **options: Any) -> None:
        def change(new: Any) -> None:
            value = tuple(new) if isinstance(new, list) else new
            session.change(f"the change of “{label}”", AppState.with_batch, **{name: value})

        shown = getattr(filled, name)
        shown = list(shown) if isinstance(shown, tuple) else shown
        inputs.bound(widget, label, name, shown, change, **options)

    data, split, limit, protocol = st.columns([3, 2, 2, 2])
    with data:
        inputs.bound(
            st.selectbox, "Dataset", "dataset", filled.data,
            lambda name: session.change("the change of dataset", _with_data, name),
            options=[*datasets.BENCHMARKS, OWN_FILES],
        )  # fmt: skip
    with split:
        field(st.selectbox, "Split", "split", options=splits_of(filled.data))
    with limit:
        field(st.number_input, "Documents", "limit", min_value=1, step=1, placeholder="all")
    with protocol:
        explained = PROTOCOLS[filled.protocol]
        field(st.selectbox, "Protocol", "protocol", options=list(PROTOCOLS), help=explained)
    with st.container():
        is_ready, languages = _describe_data(session, work)
        if filled.limit:  # Streamlit cannot empty a box that starts with a number.
            st.button(
                f"Use all documents, not only the first {filled.limit:,}", on_click=session.change,
                args=("the change of “Documents”", AppState.with_batch), kwargs={"limit": None},
            )  # fmt: skip
    rankers, meaning, button = st.columns([5, 2, 2], vertical_alignment="bottom")
    with rankers:
        field(st.multiselect, "Rankers", "rankers", options=list(all_rankers()))
    with meaning:
        explained = "Also count how close each prediction is to a gold phrase, by MiniLM."
        field(st.checkbox, "Score by meaning", "semantic", help=explained)
    controls.plugin_problems()
    request = BatchRequest.of(session)
    if session.visitor.is_owner and not work.busy:
        download_offers.offer_models_for(
            languages, request.all_settings, request.models, by_meaning=filled.semantic
        )
    # Not in a callback, which would run before an upload or a number from the same click is taken.
    can_run = is_ready and bool(filled.rankers) and not work.busy
    if button.button("Run", type="primary", width="stretch", disabled=not can_run):
        work.run(request)
        st.rerun()


def _describe_data(session: Session, work: BatchWork) -> tuple[bool, set[str]]:
    """Return whether Run can be pressed for this data, and the data's languages."""
    filled = session.state.batch
    if filled.data == OWN_FILES:
        upload = _own_files(work, filled.limit)
        return True, upload.languages if upload and session.visitor.is_owner else set()
    benchmark = datasets.BENCHMARKS[filled.data]
    st.caption(f"**{benchmark.title}:** {benchmark.credit}")
    if not (is_present := datasets.is_present(filled.data, filled.split)):
        download_offers.offer_dataset(filled.data)
    return is_present, {benchmark.language}


def _own_files(work: BatchWork, limit: int | None) -> uploads.Upload | None:
    def take(upload: uploads.Upload | None) -> None:
        work.own = None
        if upload:
            try:
                work.use_own(datasets.own(upload.name, upload.documents))
            except InputError as error:
                inputs.page_memory()["refused"] = upload, str(error)

    label = "A table or JSON Lines with text and keyphrases, or .txt files with their .key files"
    upload = uploads.upload_box(label, _UPLOAD, take, needs=datasets.LABELLED, paths=True)
    refused, reason = inputs.page_memory().get("refused", (None, ""))
    if upload and upload is refused:
        messages.error(reason)
    if work.own:
        size = len(work.own.documents)
        taken = f"the first {limit:,} of its" if limit and limit < size else "its"
        uploads.in_use(
            f"Run uses {work.own.name}, with {taken} {size:,} document{'s' * (size > 1)}.",
            _UPLOAD, take,
        )  # fmt: skip
    return upload


def sidebar(session: Session, work: BatchWork) -> None:
    editor, rankers = Editor(session, BATCH), session.state.batch.rankers
    with st.sidebar:
        if rankers:
            controls.ranker_picker(editor, "Sliders of", rankers)
            controls.preset_picker(editor)
            settings = editor.settings
            values = settings.values_for(None)
            evaluator = work.evaluator_for(BatchRequest.of(session))
            if evaluator and (first := next(evaluator.corpus.tagged(settings), None)):
                counts = counts_for(first, evaluator.corpus.collection_for(settings))
                values = settings.values_for(first, counts)
            if settings.preset is None:
                st.caption("A slider that you have not moved follows each text's length.")
            controls.sliders(editor, values)
            controls.language_picker(editor)
            teaching.profile_box(editor)
        layout.memory_note()


def status(session: Session, work: BatchWork, was_busy: bool) -> None:
    job_status(work.job, was_busy)
    work.rescore(request := BatchRequest.of(session))
    if work.busy:
        return
    for path in storage.saved_plans() if work.on_disk else ():
        _unfinished(session, work, path)
    if work.scores:
        for failure in work.scores.value.failures:
            messages.error(str(failure))
        if work.scores.inputs:
            messages.warn_if_out_of_date(work.scores, request.inputs, "Run")
        else:
            st.caption("These are saved runs. They do not follow the form above.")


def _unfinished(session: Session, work: BatchWork, path: Path) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        with messages.showing_errors():
            plan = storage.open_plan(path)
            rankers = ", ".join(settings.ranker for settings in plan.settings)
            st.markdown(escape_markdown(f"Unfinished: {rankers} on {plan.data.title}"))
            problem = next(filter(None, (each.problem for each in plan.settings)), "")
            if st.button(
                "Resume", key=f"resume-{path.stem}", disabled=bool(problem),
                help=escape_markdown(problem) or None,
            ):  # fmt: skip
                run_plan(session, work, plan, path)
        st.button("Discard", key=f"discard-{path.stem}", on_click=path.unlink, args=(True,))


def run_plan(session: Session, work: BatchWork, plan: Plan, path: Path | None = None) -> None:
    """Fill the form from a plan and run it. What was encoded before comes from the cache."""
    with messages.progress_bar():
        session.change("the filling of the form", with_plan, plan)
    if not plan.data.split:
        uploads.empty_box(_UPLOAD)
        work.use_own(plan.data.open())
    work.run(BatchRequest.of(session), path)
    st.rerun()
