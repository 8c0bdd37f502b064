"""Choose data and rankers, start a run and follow it."""

from datetime import timedelta
from pathlib import Path

import streamlit as st

from ukx_core.encoding.models import Models
from ukx_core.engine import Features
from ukx_core.evaluation import datasets, storage
from ukx_core.evaluation.scoring import PROTOCOLS
from ukx_core.files.reading import SUFFIXES, read_files, read_path
from ukx_core.files.writing import escape_markdown
from ukx_core.rankers.registry import RANKERS
from ukx_core.ui import components, controls, frame
from ukx_core.ui.batch.desk import OWN, Desk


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
    button.button(
        "Run", type="primary", width="stretch", disabled=desk.busy or not desk.rankers,
        on_click=desk.run, args=(models,),
    )  # fmt: skip


def _own_files(desk: Desk) -> None:
    def read() -> None:
        files, folder = st.session_state.get("labelled"), st.session_state.get("folder", "").strip()
        desk.own = None
        with frame.messages():
            if files:
                name = files[0].name if len(files) == 1 else f"{len(files)} files"
                desk.own = datasets.own(name, read_files({f.name: f.getvalue() for f in files}))
            elif folder and not frame.is_shared():
                desk.own = datasets.own(Path(folder).name, read_path(folder))

    st.file_uploader(
        "JSON Lines or CSV with text and keyphrases, or .txt files with their .key files",
        SUFFIXES, accept_multiple_files=True, key="labelled", on_change=read,
    )  # fmt: skip
    if not frame.is_shared():
        st.text_input("Or the path of a file or folder", key="folder", on_change=read)
    if desk.own:
        frame.caption(f"{desk.own.name}: {len(desk.own.records):,} documents.")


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
            first = next((f.document for f in corpus.features if isinstance(f, Features)), None)
            values = desk.tuning.settings.values_for(first, corpus.collection)
        if desk.tuning.preset is None:
            st.caption("A slider that you have not moved follows each text's length.")
        controls.sliders(desk.tuning, "batch", values, {})


def status(desk: Desk) -> None:
    if desk.busy:
        _follow(desk)
        return
    if desk.job and desk.job.error:
        frame.show_error(desk.job.error)
    elif desk.job and desk.job.cancelled:
        st.info("Cancelled. What was encoded is kept, so the next run goes on from there.")
    for path in storage.saved_plans() if desk.on_disk else ():
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            with frame.messages():
                plan = storage.open_plan(path)
                rankers = ", ".join(settings.ranker for settings in plan.settings)
                st.markdown(escape_markdown(f"Unfinished: {rankers} on {plan.data.title}"))
                st.button("Resume", key=f"resume-{path.stem}", on_click=desk.resume, args=(plan, path))
            st.button("Discard", key=f"discard-{path.stem}", on_click=path.unlink, args=(True,))


@st.fragment(run_every=1)
def _follow(desk: Desk) -> None:
    job = desk.job
    if job is None or not job.running:
        st.rerun()
    left = job.seconds_left
    estimate = "" if left is None else f" · about {timedelta(seconds=round(left))} left"
    bar, button = st.columns([7, 2], vertical_alignment="bottom")
    bar.progress(
        job.fraction, "Stopping" if job.cancelled else escape_markdown(job.step + estimate)
    )
    button.button("Cancel", width="stretch", on_click=job.cancel)
