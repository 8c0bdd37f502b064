"""Rank the visitor's text, with the sidebar that all pages for one text share."""

from functools import partial

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.errors import UkxError
from ukx_core.evaluation import datasets
from ukx_core.ui.state.app_state import TOP, AppState
from ukx_core.ui.state.editor import Editor
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import (
    controls,
    download_offers,
    inputs,
    messages,
    partial_redraw,
    teaching,
)

_NO_COLLECTION = "none"


def rank_with_sidebar(session: Session, views: partial_redraw.Views) -> None:
    """Draw the controls, and the views of the ranking. Without one, a message says why."""
    space, editor = Workspace(session), Editor(session)
    on_slide = partial(partial_redraw.slider_moved, space)
    partial_redraw.begin_page()
    with st.sidebar:
        controls.ranker_picker(editor)
        controls.plugin_problems()
    with st.container():
        result = rank_or_say_why(space)
    with st.sidebar:
        controls.sliders(editor, result or editor.settings.values_for(None), on_slide)
        controls.preset_picker(editor)
        controls.view_slider(session, TOP, partial(on_slide, {}))
        controls.language_picker(editor, result.document.language.name if result else "")
        teaching.profile_box(editor)
        with st.expander("Reference collection"):
            collection_picker(space)
            st.caption("To count on your own documents, upload them on the Collection page.")
        _model_picker(session, result)
    if result and result.order:
        partial_redraw.draw(space, result, views)


def rank_or_say_why(space: Workspace) -> RankedText | None:
    if (name := space.reference_key) and space.reference is None:
        st.info("Document frequency is off, because the reference collection is missing.")
        if name in datasets.BENCHMARKS:
            download_offers.offer_dataset(name)
    try:
        with messages.progress_bar(), st.spinner("Loading the models and reading the text…"):
            result = space.rank_present()
    except UkxError as error:
        messages.error(str(error))
        download_offers.offer_remedy(error)
        return None
    messages.notices(result.notices)
    download_offers.offer_model(result.document.language.download)
    return result


def collection_picker(space: Workspace) -> None:
    key, reference = space.reference_key or _NO_COLLECTION, space.reference
    names = {name: name for name in (_NO_COLLECTION, *datasets.BENCHMARKS)}
    names.setdefault(key, reference.name if reference else "missing")

    def choose(new: str) -> None:
        chosen = None if new == _NO_COLLECTION else new
        space.session.change("the change of collection", AppState.with_fields, reference=chosen)

    inputs.bound(
        st.selectbox, "Count document frequency on", "collection", key, choose,
        options=list(names), format_func=names.get,
    )  # fmt: skip
    if key in datasets.BENCHMARKS:
        st.caption(datasets.BENCHMARKS[key].credit)
    elif reference is None:
        st.caption("A lone text has no collection, so document frequency filters are off.")


def _model_picker(session: Session, result: RankedText | None) -> None:
    settings, models = session.state.settings, session.models
    roles = settings.roles(settings.language_code(session.state.text) == "en")

    def choose(field: str, name: str) -> None:
        session.change("the change of model", AppState.with_models, {field: name.strip()})

    if session.visitor.is_owner:
        with st.expander("Model and device"):
            for role in roles[:1]:
                present, on_change = getattr(models, role), partial(choose, role)
                inputs.bound(st.text_input, "Hub name or folder", "model", present, on_change)
            inputs.bound(
                st.selectbox, "Device", "device", models.device, partial(choose, "device"),
                options=dict.fromkeys(["auto", "cpu", "cuda", "mps", models.device]),
            )  # fmt: skip
    if result and result.candidates:
        for role in roles:
            messages.caption(models.facts(role).description)
