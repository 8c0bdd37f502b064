"""The paste box and the sidebar that Explore, Graph and Compare share."""

import textwrap
from dataclasses import replace
from functools import partial

import streamlit as st

from ukx_core.encoding.models import Models
from ukx_core.engine.ranked_text import RankedText
from ukx_core.errors import UkxError
from ukx_core.evaluation import datasets
from ukx_core.system.downloads import NotFetched
from ukx_core.ui import (
    components,
    controls,
    dataset_offer,
    frame,
    language,
    live,
    teaching,
    visitors,
)
from ukx_core.ui.reference import Reference
from ukx_core.ui.uploads import upload_box
from ukx_core.ui.workspace import TOP, Draft, Workspace, samples

_NO_COLLECTION = "none"


def text_box(space: Workspace) -> None:
    box, side = st.columns([3, 1], vertical_alignment="bottom")
    with box:
        components.bound(
            st.text_area, "Paste your text", "text", space.text, space.edit, height=122
        )
    with side:
        components.bound(
            st.selectbox, "Or try a sample", "sample", space.sample,
            lambda name: space.open(Draft(samples()[name].text)) if name else None,
            options=list(samples()), placeholder="Your own text",
            format_func=lambda name: samples()[name].text.partition("\n")[0],
        )  # fmt: skip
        with st.container(horizontal=True, gap="xsmall"):
            # Clicking anywhere outside the box submits it; the button gives that click a place.
            st.button("Rank", type="primary", width="stretch")
            opener = st.popover("File")
    with opener:
        _file_box(space)
    with st.container(horizontal=True, vertical_alignment="center"):
        if space.replaced:
            st.button("Undo", icon=":material/undo:", on_click=space.undo)
            opening = textwrap.shorten(space.replaced[-1].text[:200], 50, placeholder="…")
            frame.caption(f"Brings back “{opening}”, with its gold and its lists.")


def _file_box(space: Workspace) -> None:
    """A file's text goes into the paste box, where it can be read and edited."""
    upload = upload_box("Text, Markdown, HTML, PDF, DOCX, a table or a ZIP archive", "document")
    if upload is None:
        return
    records, place = upload.records, 0
    if len(records) > 1:
        place = st.selectbox(
            "Document", range(len(records)), format_func=lambda i: str(records[i].id)
        )
    record = records[place]
    if st.session_state.get("opened") is not record and not record.problem:
        st.session_state.opened = record
        space.open_record(record)
        st.rerun()


def rank_with_sidebar(space: Workspace, views: live.Views) -> None:
    """Draw the controls, and the views of the ranking. Without one, a message says why."""

    def show_top(count: int) -> None:
        space.top = count
        live.slider_moved(space, {})

    live.begin_page()
    with st.sidebar:
        controls.ranker_picker(space.editor, "main")
        controls.preset_picker(space.editor, "main")
    result, download = None, None
    with st.container():
        if isinstance(space.reference, str) and not datasets.is_present(space.reference):
            st.info("Document frequency is off, because the reference collection is missing.")
            dataset_offer.offer(space.reference)
        try:
            with frame.progress_bar(), st.spinner("Loading the models and reading the text…"):
                result = space.rank_present()
        except UkxError as error:
            frame.show_error(str(error))
            download = error.download if isinstance(error, NotFetched) else None
        frame.notices(result.notices if result else ())
        if language.offer(result.document.language.download if result else download):
            st.rerun()
    with st.sidebar:
        values = result.values if result else space.editor.settings.values_for(None)
        inert = result.scores.inert if result else {}
        controls.sliders(space.editor, "main", values, inert, partial(live.slider_moved, space))
        components.slider(TOP, space.top, show_top)
        language.picker(space.editor, "main", result.document.language.name if result else "")
        teaching.profile_box(space.editor, "main")
        _collection_picker(space)
        _model_picker(space, result)
    if result and result.order:
        live.draw(space, result, views)


def _collection_picker(space: Workspace) -> None:
    own = space.reference if isinstance(space.reference, Reference) else None
    present = own.name if own else space.reference or _NO_COLLECTION

    def choose(name: str) -> None:
        space.reference = name if name in datasets.BENCHMARKS else None

    with st.expander("Reference collection"):
        components.bound(
            st.selectbox, "Count document frequency on", "collection", present, choose,
            options=dict.fromkeys([_NO_COLLECTION, present, *datasets.BENCHMARKS]),
        )  # fmt: skip
        if isinstance(space.reference, str):
            st.caption(datasets.BENCHMARKS[space.reference].credit)
        elif own is None:
            st.caption("A lone text has no collection, so document frequency filters are off.")
        st.caption("To count on your own documents, upload them on the Collection page.")


def _model_picker(space: Workspace, result: RankedText | None) -> None:
    def change(**fields: str) -> None:
        space.models = replace(space.models, **fields)

    is_english = space.editor.settings.language_code(space.text) == "en"
    roles = space.editor.settings.roles(is_english)

    def choose_model(name: str) -> None:
        change(**{roles[0]: name.strip() or getattr(Models.choose(), roles[0])})

    if visitors.is_owner():
        with st.expander("Model and device"):
            if roles:
                present = getattr(space.models, roles[0])
                components.bound(
                    st.text_input, "Hub name or folder", "model", present, choose_model
                )
            components.bound(
                st.selectbox, "Device", "device", space.models.device,
                lambda name: change(device=name),
                options=dict.fromkeys(["auto", "cpu", "cuda", "mps", space.models.device]),
            )  # fmt: skip
    if result and result.candidates:
        for role in roles:
            frame.caption(space.models.facts(role).description)
