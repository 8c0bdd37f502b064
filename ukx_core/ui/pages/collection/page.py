"""Extract the keyphrases of an unlabelled collection, and export or correct them."""

import json
from pathlib import Path

import streamlit as st

from ukx_core.encoding import hub
from ukx_core.files.escaping import escape_html
from ukx_core.files.keyphrase_export import DocumentKeyphrases, keyphrase_table
from ukx_core.teaching.marks import corrected
from ukx_core.ui.actions import collection as actions
from ukx_core.ui.actions.collection import EXTRACT
from ukx_core.ui.actions.marks import MARKING
from ukx_core.ui.pages.collection.overview import OverviewTabs
from ukx_core.ui.state.app_state import COLLECTION, TOP
from ukx_core.ui.state.choices import PHRASE_LISTS
from ukx_core.ui.state.collection_work import CollectionWork, Extraction, inputs_of
from ukx_core.ui.state.drafts import by_text
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.text_edits import bare
from ukx_core.ui.state.uploads import CollectionBox, Upload
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import (
    controls,
    display,
    download_offers,
    inputs,
    layout,
    messages,
    picks,
    ranking_views,
    teaching,
    uploads,
)
from ukx_core.ui.widgets.job_status import job_status


def collection(session: Session) -> None:
    work, box = session.visitor.work(CollectionWork), session.visitor.work(CollectionBox)
    upload, was_busy = box.upload, work.busy
    label = "Documents, tables or a ZIP archive. No labels are needed."
    uploads.upload_box(session, "collection", label, paths=True)
    with st.container(horizontal=True, vertical_alignment="center"):
        inputs.button(EXTRACT, actions.extract(), look="primary", disabled=was_busy or not upload)
        if upload:
            reads = "still reads" if box.problem else "reads"
            uploads.in_use(session, "collection", f"It {reads} {upload.name}.")
        else:
            inputs.button(actions.SURVEY, actions.try_it("survey"), disabled=was_busy)
            inputs.button(actions.SAMPLES, actions.try_it("samples"), disabled=was_busy)
    uploads.first_rows(session, "collection")
    with st.sidebar:
        _sidebar(session)
    with st.container():
        job_status("collection", work.job, was_busy)
        if upload and session.visitor.is_owner and not was_busy:
            settings = session.state.choices_at(COLLECTION).settings()
            download_offers.offer_models_for(upload.languages, [settings], session.models)
        if work.finished and not was_busy:
            present = inputs_of(session, upload or work.finished.value.upload)
            button = work.finished.value.button
            if upload or button != EXTRACT:
                messages.warn_if_out_of_date(work.finished, present, EXTRACT if upload else button)
    if work.finished:
        _results(session, work.finished.value)


def _sidebar(session: Session) -> None:
    state = session.state
    controls.ranker_picker(session, COLLECTION)
    controls.plugin_problems()
    controls.preset_picker(session, COLLECTION)
    controls.view_slider(session, TOP)
    controls.language_picker(session, COLLECTION)
    for parameter in sorted(PHRASE_LISTS.values(), key=lambda each: each.title):
        controls.list_box(session, COLLECTION, parameter)
    st.caption(
        "The sliders that you have set in Explore apply here too. The lists are this page's."
    )
    with st.container():
        if state.collection_values | state.draft.values != state.collection_values:
            inputs.button("Use the lists of Explore's text", actions.take_explores_lists())
    teaching.profile_box(session, COLLECTION)
    layout.memory_note()


def _results(session: Session, extraction: Extraction) -> None:
    upload, analysis = extraction.upload, extraction.analysis
    overview = OverviewTabs(session, extraction)
    title = escape_html(f"{upload.name}, by {extraction.settings.describe()}")
    display.markup(f"<h3>{title}</h3>", "result")
    drafts, documents = by_text(session.state.drafts), []
    extractions = overview.themes.added_to(analysis.extractions)
    for found, each in zip(extractions, upload.documents, strict=True):
        draft = drafts.get(bare(each.text))
        documents.append(corrected(found, each.text, draft.marks) if draft else found)
    with st.container(horizontal=True, gap="xsmall"):
        name = f"{Path(upload.name).stem}-overview.html"
        display.download("Overview as HTML", name, overview.file)
        _exports(upload, documents)
        inputs.button("Use as the reference collection", actions.use_as_reference(extraction.key))
    with st.container():
        if failed := sum(bool(document.failure) for document in documents):
            st.warning(f"{failed:,} of {len(documents):,} documents failed. Their rows say why.")
        if (model := analysis.missing_model) and hub.is_on_disk(model.name):
            st.info(f"The model is here now. Press “{EXTRACT}” for themes that follow meaning.")
        else:
            download_offers.offer_model(model)
    panels = overview.panels(documents) | {"Mark documents": lambda: _mark(session, extraction)}
    picks.tabs(session, "collection-tab", panels)


def _exports(upload: Upload, documents: list[DocumentKeyphrases]) -> None:
    def as_json_lines() -> str:
        return "".join(json.dumps(document.to_object()) + "\n" for document in documents)

    table, name = upload.table, f"{Path(upload.name).stem}-keyphrases"
    display.download_csv("CSV", "keyphrases.csv", lambda: keyphrase_table(documents))
    display.download("JSON Lines", "keyphrases.jsonl", as_json_lines)
    display.download("Your table as XLSX", f"{name}.xlsx", lambda: table.as_xlsx(documents))
    display.download("Your table as CSV", f"{name}.csv", lambda: table.as_csv(documents))


def _mark(session: Session, extraction: Extraction) -> None:
    """The text on Explore stays as it is. The marks are shared with it."""
    documents, pick = extraction.upload.documents, actions.pick_name(extraction.key, MARKING)
    position = picks.page_of(session, pick, "Document", len(documents))
    document, target = documents[position], (extraction.key, position)
    messages.caption(str(document.id))
    if document.error:
        messages.error(document.error)
        return
    space = Workspace(session, MARKING, document, COLLECTION)
    result = space.rank_present()
    with st.container():
        messages.notices(result.notices)
    left, right = st.columns([2, 3], gap="medium")
    with left:
        ranking_views.table(space, result, target=target)
        st.caption("Point at a row and tick or cross it, to teach ukx your style.")
        teaching.marks_box(space, target)
    with right:
        ranking_views.heatmap(space, result, target=target)
        ranking_views.why(space, result)
