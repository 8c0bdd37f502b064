"""Choose data and rankers, start a run and follow it."""

import streamlit as st

from ukx_core.encoding.models import Models
from ukx_core.evaluation import datasets, storage
from ukx_core.evaluation.scoring import PROTOCOLS
from ukx_core.files.writing import escape_markdown
from ukx_core.rankers.registry import all_rankers
from ukx_core.text.collection import counts_for
from ukx_core.ui import components, controls, dataset_offer, frame, language, memory, teaching
from ukx_core.ui.batch.state import OWN, BatchState
from ukx_core.ui.job_status import job_status
from ukx_core.ui.uploads import upload_box


def form(batch: BatchState, models: Models) -> None:
    data, split, limit, protocol = st.columns([3, 2, 2, 2])
    benchmark = datasets.BENCHMARKS.get(batch.data)
    with data:
        choices = [*datasets.BENCHMARKS, OWN]
        components.bound(
            st.selectbox, "Dataset", "dataset", batch.data, batch.choose_data, options=choices
        )
    with split:
        components.field(
            st.selectbox,
            "Split",
            batch,
            "split",
            options=list(benchmark.splits if benchmark else ["test"]),
        )
    with limit:
        components.field(
            st.number_input, "Documents", batch, "limit", min_value=1, step=1, placeholder="all"
        )
    with protocol:
        components.field(
            st.selectbox,
            "Protocol",
            batch,
            "protocol",
            options=list(PROTOCOLS),
            help=PROTOCOLS[batch.protocol],
        )
    is_missing = benchmark is not None and not datasets.is_present(batch.data, batch.split)
    if benchmark:
        st.caption(f"**{benchmark.title}.** {benchmark.credit}")
    else:
        _own_files(batch)
    if is_missing:
        dataset_offer.offer(batch.data)
    rankers, meaning, button = st.columns([5, 2, 2], vertical_alignment="bottom")
    with rankers:
        components.field(st.multiselect, "Rankers", batch, "rankers", options=list(all_rankers()))
    with meaning:
        components.field(
            st.checkbox, "Score by meaning", batch, "semantic",
            help="Also count how close each prediction is to a gold phrase, by MiniLM.",
        )  # fmt: skip
    controls.plugin_problems()
    if not batch.busy:
        own = language.detected_in(batch.own.records) if batch.own and not benchmark else set()
        codes = {benchmark.language} if benchmark else own
        language.offer_for(codes, batch.all_settings, models, by_meaning=batch.semantic)
    # Not in a callback, which would run before an upload or a number from the same click is taken.
    can_run = bool(batch.rankers) and not batch.busy and not is_missing
    if button.button("Run", type="primary", width="stretch", disabled=not can_run):
        batch.run(models)
        st.rerun()


def _own_files(batch: BatchState) -> None:
    label = "A table or JSON Lines with text and keyphrases, or .txt files with their .key files"
    upload = upload_box(
        label, "labelled", needs=datasets.LABELLED, paths=True, generation=batch.resumed
    )
    if upload and st.session_state.get("labelled-taken") is not upload:
        batch.own = None
        with frame.messages():
            own = datasets.own(upload.name, upload.records)
            batch.account.hold(own, memory.of_records(own.records))
            batch.own = own
            st.session_state["labelled-taken"] = upload
    if batch.own:
        size = len(batch.own.records)
        taken = f"the first {batch.limit:,} of its" if batch.limit and batch.limit < size else "its"
        frame.caption(
            f"Run uses {batch.own.name}, with {taken} {size:,} document{'s' * (size > 1)}."
        )


def sidebar(batch: BatchState) -> None:
    if not batch.rankers:
        return
    if batch.editor.ranker not in batch.rankers:
        batch.editor.ranker = batch.rankers[0]
    with st.sidebar:
        components.field(
            st.selectbox,
            "Sliders of",
            batch.editor,
            "ranker",
            key="batch-ranker",
            options=batch.rankers,
        )
        controls.preset_picker(batch.editor, "batch")
        values = batch.editor.settings.values_for(None)
        if batch.evaluator and batch.is_encoded:
            corpus = batch.evaluator.corpus
            settings = batch.editor.settings
            if first := next(corpus.documents(settings), None):
                counts = counts_for(first, corpus.collection_for(settings))
                values = settings.values_for(first, counts)
        if batch.editor.preset is None:
            st.caption("A slider that you have not moved follows each text's length.")
        controls.sliders(batch.editor, "batch", values, {}, are_live=False)
        language.picker(batch.editor, "batch")
        teaching.profile_box(batch.editor, "batch")


def status(batch: BatchState, was_busy: bool) -> None:
    job_status(batch.job, was_busy)
    for failure in () if batch.busy else batch.failures:
        frame.show_error(str(failure))
    for path in storage.saved_plans() if batch.on_disk and not batch.busy else ():
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            with frame.messages():
                plan = storage.open_plan(path)
                rankers = ", ".join(settings.ranker for settings in plan.settings)
                st.markdown(escape_markdown(f"Unfinished: {rankers} on {plan.data.title}"))
                problem = next(filter(None, (each.problem for each in plan.settings)), "")
                st.button(
                    "Resume", key=f"resume-{path.stem}", on_click=batch.resume, args=(plan, path),
                    disabled=bool(problem), help=escape_markdown(problem) or None,
                )  # fmt: skip
            st.button("Discard", key=f"discard-{path.stem}", on_click=path.unlink, args=(True,))
