"""Choose data and rankers, start a run and follow it."""

import streamlit as st

from ukx_core.encoding.models import Models
from ukx_core.evaluation import datasets, storage
from ukx_core.evaluation.scoring import PROTOCOLS
from ukx_core.files.writing import escape_markdown
from ukx_core.rankers.registry import RANKERS
from ukx_core.text.collection import own_collection
from ukx_core.ui import components, controls, frame, language, teaching
from ukx_core.ui.batch.desk import OWN, Desk
from ukx_core.ui.job_status import job_status
from ukx_core.ui.uploads import upload_box


def form(desk: Desk, models: Models) -> None:
    data, split, limit, protocol = st.columns([3, 2, 2, 2])
    benchmark = datasets.BENCHMARKS.get(desk.data)
    with data:
        choices = [*datasets.BENCHMARKS, OWN]
        components.bound(
            st.selectbox, "Dataset", "dataset", desk.data, desk.choose_data, options=choices
        )
    with split:
        components.field(
            st.selectbox,
            "Split",
            desk,
            "split",
            options=list(benchmark.splits if benchmark else ["test"]),
        )
    with limit:
        components.field(
            st.number_input, "Documents", desk, "limit", min_value=1, step=1, placeholder="all"
        )
    with protocol:
        components.field(
            st.selectbox,
            "Protocol",
            desk,
            "protocol",
            options=list(PROTOCOLS),
            help=PROTOCOLS[desk.protocol],
        )
    if benchmark:
        st.caption(f"**{benchmark.title}.** {benchmark.credit}")
    else:
        _own_files(desk)
    rankers, button = st.columns([7, 2], vertical_alignment="bottom")
    with rankers:
        components.field(st.multiselect, "Rankers", desk, "rankers", options=list(RANKERS))
    if not desk.busy:
        own = language.detected_in(desk.own.records) if desk.own and not benchmark else set()
        language.offer_for({benchmark.language} if benchmark else own, desk.all_settings, models)
    # Not in a callback, which would run before an upload or a number from the same click is taken.
    can_run = bool(desk.rankers) and not desk.busy
    if button.button("Run", type="primary", width="stretch", disabled=not can_run):
        desk.run(models)
        st.rerun()


def _own_files(desk: Desk) -> None:
    label = "A table or JSON Lines with text and keyphrases, or .txt files with their .key files"
    upload = upload_box(label, f"labelled-{desk.resumed}", needs=datasets.LABELLED, paths=True)
    if upload and st.session_state.get("labelled-taken") is not upload:
        desk.own = None
        with frame.messages():
            desk.own = datasets.own(upload.name, upload.records)
            st.session_state["labelled-taken"] = upload
    if desk.own:
        size = len(desk.own.records)
        taken = f"the first {desk.limit:,} of its" if desk.limit and desk.limit < size else "its"
        frame.caption(
            f"Run uses {desk.own.name}, with {taken} {size:,} document{'s' * (size > 1)}."
        )


def sidebar(desk: Desk) -> None:
    if not desk.rankers:
        return
    if desk.tuning.ranker not in desk.rankers:
        desk.tuning.ranker = desk.rankers[0]
    with st.sidebar:
        components.field(
            st.selectbox,
            "Sliders of",
            desk.tuning,
            "ranker",
            key="batch-ranker",
            options=desk.rankers,
        )
        controls.preset_picker(desk.tuning, "batch")
        values = desk.tuning.settings.values_for(None)
        if desk.evaluator and desk.is_encoded:
            corpus = desk.evaluator.corpus
            settings = desk.tuning.settings
            if first := next(corpus.documents(settings), None):
                counts = own_collection(first, corpus.collection_for(settings))
                values = settings.values_for(first, counts)
        if desk.tuning.preset is None:
            st.caption("A slider that you have not moved follows each text's length.")
        controls.sliders(desk.tuning, "batch", values, {}, are_live=False)
        language.picker(desk.tuning, "batch")
        teaching.profile_box(desk.tuning, "batch")


def status(desk: Desk) -> None:
    job_status(desk.job)
    for path in storage.saved_plans() if desk.on_disk and not desk.busy else ():
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            with frame.messages():
                plan = storage.open_plan(path)
                rankers = ", ".join(settings.ranker for settings in plan.settings)
                st.markdown(escape_markdown(f"Unfinished: {rankers} on {plan.data.title}"))
                st.button(
                    "Resume", key=f"resume-{path.stem}", on_click=desk.resume, args=(plan, path)
                )
            st.button("Discard", key=f"discard-{path.stem}", on_click=path.unlink, args=(True,))
