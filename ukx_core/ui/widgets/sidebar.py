"""Rank the visitor's text, with the sidebar that all pages for one text share."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.errors import UkxError
from ukx_core.evaluation import datasets
from ukx_core.rankers.prompting.chat import NotSent
from ukx_core.ui.actions import settings as actions
from ukx_core.ui.state.app_state import MAIN, TOP
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import (
    controls,
    download_offers,
    inputs,
    language_model,
    messages,
    picks,
    slider_stops,
    teaching,
)


def rank_with_sidebar(session: Session, views: Callable[[Workspace, RankedText], None]) -> None:
    """Draw the controls, and the views of the ranking. Without one, a message says why."""
    space = Workspace(session)
    with st.sidebar:
        controls.ranker_picker(session, MAIN)
        controls.plugin_problems()
    with st.container():
        result = rank_or_say_why(space)
    with st.sidebar:
        controls.sliders(session, MAIN, result or session.state.settings.values_for(None))
        controls.preset_picker(session, MAIN)
        controls.view_slider(session, TOP)
        controls.language_picker(session, MAIN, result.document.language.name if result else "")
        teaching.profile_box(session, MAIN)
        picks.section(session, "reference", "Reference collection", partial(_reference, space))
        _device_picker(session, result)
    if result and result.order:
        slider_stops.follow(MAIN, space, result)
        views(space, result)


def rank_or_say_why(space: Workspace) -> RankedText | None:
    if not (space.text or space.session.state.draft.is_edited):
        st.info("Paste or type a text above, or open a file.")
        return None
    if (name := space.reference_key) and space.reference is None:
        st.info("Document frequency is off, because the reference collection is missing.")
        if name in datasets.BENCHMARKS:
            download_offers.offer_dataset(name)
    try:
        result = space.rank_present()
    except NotSent as unsent:
        language_model.offer_to_send(space.session, unsent.question, space.place)
        return None
    except UkxError as error:
        messages.error(str(error))
        download_offers.offer_remedy(error)
        return None
    messages.notices(result.notices)
    download_offers.offer_model(result.document.language.download)
    return result


def _reference(space: Workspace) -> None:
    collection_picker(space)
    st.caption("To count on your own documents, upload them on the Collection page.")


def collection_picker(space: Workspace) -> None:
    key, reference = space.reference_key, space.reference
    names = {None: "none"} | {name: name for name in datasets.BENCHMARKS}
    names.setdefault(key, reference.name if reference else "missing")
    label = "Count document frequency on"
    inputs.select("reference-collection", label, key, actions.choose_reference(), names)
    if key in datasets.BENCHMARKS:
        st.caption(datasets.BENCHMARKS[key].credit)
    elif reference is None:
        st.caption("A lone text has no collection, so document frequency filters are off.")


def _device_picker(session: Session, result: RankedText | None) -> None:
    def draw() -> None:
        device = session.models.device
        devices = dict.fromkeys(["auto", "cpu", "cuda", "mps", device])
        inputs.select("device", "Device", device, actions.choose_device(), [*devices])

    if session.visitor.is_owner:
        picks.section(session, "model", "Device", draw)
    if result and result.candidates:
        is_english = result.document.language.is_english
        models = result.settings.models_from(session.models, is_english)
        for role in result.settings.roles(is_english):
            messages.caption(models.facts(role).description)
