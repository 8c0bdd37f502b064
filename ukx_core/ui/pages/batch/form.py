"""Choose data and rankers, start a run and follow it."""

from pathlib import Path

import streamlit as st

from ukx_core.evaluation import datasets, storage
from ukx_core.evaluation.scoring import PROTOCOLS
from ukx_core.files.escaping import escape_markdown
from ukx_core.rankers.prompting import llm
from ukx_core.rankers.registry import all_rankers
from ukx_core.system import endpoint
from ukx_core.text.collection import counts_for
from ukx_core.ui.actions import batch
from ukx_core.ui.state.app_state import BATCH
from ukx_core.ui.state.batch_form import OWN_FILES, splits_of
from ukx_core.ui.state.batch_work import BatchRequest, BatchWork
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.uploads import LabelledBox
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


def form(session: Session, work: BatchWork) -> None:
    filled = session.state.batch
    data, split, limit, protocol = st.columns([3, 2, 2, 2])
    with data:
        names = [*datasets.BENCHMARKS, OWN_FILES]
        inputs.select("dataset", "Dataset", filled.data, batch.choose_data(), names)
    with split:
        inputs.select("split", "Split", filled.split, batch.choose("split"), splits_of(filled.data))
    with limit:
        inputs.number(
            "limit", "Documents", filled.limit, batch.limit_documents(), placeholder="all"
        )
    with protocol:
        message, about = batch.choose("protocol"), PROTOCOLS[filled.protocol]
        inputs.select("protocol", "Protocol", filled.protocol, message, [*PROTOCOLS], help=about)
    with st.container():
        is_ready, languages = _describe_data(session, work)
    request, address = BatchRequest.of(session), ""
    rankers, meaning, button = st.columns([5, 2, 2], vertical_alignment="bottom")
    with rankers:
        inputs.chips("rankers", "Rankers", filled.rankers, batch.include_ranker(), [*all_rankers()])
    with meaning:
        about = "Also count how close each prediction is to a gold phrase, by MiniLM."
        message = batch.score_by_meaning()
        inputs.toggle("semantic", "Score by meaning", filled.semantic, message, help=about)
    with button:
        can_run = is_ready and bool(filled.rankers) and not work.busy
        if request.asked and any(each.spec.asks_endpoint for each in request.all_settings):
            address = request.asked.url
        message = batch.run(address)
        inputs.button("Run", message, look="primary", width="stretch", disabled=not can_run)
    with st.container():
        if is_ready and not work.busy:
            _what_is_sent(request)
    with st.container():
        if filled.data == OWN_FILES:
            uploads.first_rows(session, "labelled")
        controls.plugin_problems()
        if session.visitor.is_owner and not work.busy:
            download_offers.offer_models_for(
                languages, request.all_settings, request.models, by_meaning=filled.semantic
            )


def _what_is_sent(request: BatchRequest) -> None:
    for settings in (each for each in request.all_settings if each.spec.asks_endpoint):
        with messages.showing_errors():
            said = f"{settings.ranker} sends the texts to {endpoint.current()}."
            if settings.ranker == llm.LLM.name and (request.own or request.form.data != OWN_FILES):
                texts = (each.text for each in request.dataset().documents if not each.error)
                said = llm.estimate(texts, settings.values_for(None))
            messages.notices([f"When you press Run, {said}"])


def _describe_data(session: Session, work: BatchWork) -> tuple[bool, set[str]]:
    """Return whether Run can be pressed for this data, and the data's languages."""
    filled = session.state.batch
    if filled.data == OWN_FILES:
        _own_files(session, work)
        upload = session.visitor.work(LabelledBox).upload
        return True, upload.languages if upload and session.visitor.is_owner else set()
    benchmark = datasets.BENCHMARKS[filled.data]
    st.caption(f"**{benchmark.title}:** {benchmark.credit}")
    if not (is_present := datasets.is_present(filled.data, filled.split)):
        download_offers.offer_dataset(filled.data)
    return is_present, {benchmark.language}


def _own_files(session: Session, work: BatchWork) -> None:
    label = "A table or JSON Lines with text and keyphrases, or .txt files with their .key files"
    uploads.upload_box(session, "labelled", label, paths=True)
    if work.own:
        size, limit = len(work.own.documents), session.state.batch.limit
        taken = f"the first {limit:,} of its" if limit and limit < size else "its"
        uses = "still uses" if session.visitor.work(LabelledBox).problem else "uses"
        said = f"Run {uses} {work.own.name}, with {taken} {size:,} document{'s' * (size > 1)}."
        uploads.in_use(session, "labelled", said)


def sidebar(session: Session, work: BatchWork) -> None:
    with st.sidebar:
        if rankers := session.state.batch.rankers:
            controls.ranker_picker(session, BATCH, "Sliders of", rankers)
            controls.preset_picker(session, BATCH)
            settings, first, counts = session.state.choices_at(BATCH).settings(), None, None
            evaluator = work.evaluator_for(BatchRequest.of(session))
            if evaluator and (first := next(evaluator.corpus.tagged(settings.rule), None)):
                counts = counts_for(first, evaluator.corpus.collection_for(settings))
            with st.container():
                if settings.preset is None:
                    st.caption("A slider that you have not moved follows each text's length.")
            values, offered = (
                settings.values_for(first, counts),
                settings.parameters_for(first, counts),
            )
            controls.sliders(session, BATCH, values, offered)
            controls.language_picker(session, BATCH)
            teaching.profile_box(session, BATCH)
        layout.memory_note()


def status(session: Session, work: BatchWork, was_busy: bool) -> None:
    job_status("batch", work.job, was_busy)
    work.rescore(request := BatchRequest.of(session))
    if work.busy:
        return
    for path in storage.saved_plans() if work.saved.on_disk else ():
        _unfinished(path)
    if work.scores:
        for failure in work.scores.value.failures:
            messages.error(str(failure))
        if work.scores.inputs:
            messages.warn_if_out_of_date(work.scores, request.inputs, "Run")
        else:
            st.caption("These are saved runs. They do not follow the form above.")


def _unfinished(path: Path) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        with messages.showing_errors():
            plan = storage.open_plan(path)
            rankers = ", ".join(settings.ranker for settings in plan.settings)
            st.markdown(escape_markdown(f"Unfinished: {rankers} on {plan.data.title}"))
            problem = next(filter(None, (each.problem for each in plan.settings)), None)
            inputs.button("Resume", batch.resume(path.name), disabled=bool(problem), help=problem)
        inputs.button("Discard", batch.discard(path.name), once=True)
