"""Extract the keyphrases of an unlabelled collection, and export or correct them."""

import json
from pathlib import Path

import streamlit as st

from ukx_core.document import Document
from ukx_core.encoding import hub
from ukx_core.evaluation import datasets
from ukx_core.files.escaping import escape_html
from ukx_core.files.keyphrase_export import DocumentKeyphrases, keyphrase_table
from ukx_core.files.read_options import ReadOptions
from ukx_core.files.reading import read_uploads
from ukx_core.system.paths import ASSETS
from ukx_core.teaching.marks import corrected
from ukx_core.ui.pages.collection.overview import OverviewTabs
from ukx_core.ui.pages.collection.work import CollectionWork, Extraction, inputs_of
from ukx_core.ui.state.app_state import TOP, AppState
from ukx_core.ui.state.editor import Editor
from ukx_core.ui.state.reference import References
from ukx_core.ui.state.session import Session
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
    slider_stops,
    teaching,
    uploads,
)
from ukx_core.ui.widgets.job_status import job_status
from ukx_core.ui.widgets.uploads import Upload

_UPLOAD = "unlabelled"
_EXTRACT, _TRY, _SURVEY = "Extract keyphrases", "Try it on the samples", "Try a made-up survey"
_AWAITED = "awaited-result"


def collection(session: Session) -> None:
    work, editor = session.visitor.work(CollectionWork), Editor(session)
    label = "Documents, tables or a ZIP archive. No labels are needed."
    with st.container():
        uploads.upload_box(label, _UPLOAD, work.take, paths=True)
        if upload := work.upload:
            uploads.in_use(f"“{_EXTRACT}” reads {upload.name}.", _UPLOAD, work.take)
    with st.sidebar:
        controls.ranker_picker(editor)
        controls.plugin_problems()
        controls.preset_picker(editor)
        controls.view_slider(session, TOP)
        controls.language_picker(editor)
        teaching.profile_box(editor)
        st.caption("The sliders and lists that you have set in Explore apply here too.")
        layout.memory_note()
    was_busy = work.busy
    with st.container(horizontal=True), messages.showing_errors():
        if st.button(_EXTRACT, type="primary", disabled=was_busy or not upload) and upload:
            _start(session, _EXTRACT, upload)
        if st.button(_SURVEY, disabled=was_busy):
            documents = read_uploads({"survey.csv": (ASSETS / "sample_survey.csv").read_bytes()})
            _start(session, _SURVEY, _sample("A made-up student survey", documents))
        if st.button(_TRY, disabled=was_busy):
            documents = list(datasets.load(datasets.EMBEDDED).documents)
            _start(session, _TRY, _sample("The samples", documents))
    with st.container():
        job_status(work.job, was_busy)
        if upload and session.visitor.is_owner and not was_busy:
            download_offers.offer_models_for(upload.languages, [editor.settings], session.models)
        if work.finished and not was_busy:
            present = inputs_of(session, upload or work.finished.value.upload)
            button = _EXTRACT if upload else work.finished.value.button
            messages.warn_if_out_of_date(work.finished, present, button)
    if work.finished:
        _results(session, work.finished.value)


def _sample(name: str, documents: list[Document]) -> Upload:
    return uploads.make_upload(name, documents, ReadOptions(), None)


def _start(session: Session, button: str, upload: Upload) -> None:
    work = session.visitor.work(CollectionWork)
    inputs.page_memory()[_AWAITED] = work.extract(session, upload, button)
    st.rerun()


def _results(session: Session, extraction: Extraction) -> None:
    upload, analysis = extraction.upload, extraction.analysis
    overview = OverviewTabs(session, extraction)
    title = escape_html(f"{upload.name}, by {extraction.settings.describe()}")
    # The browser scrolls to a result once, if the visitor has been waiting for it on this page.
    token = extraction.token if inputs.page_memory().get(_AWAITED) == extraction.token else ""
    display.markup(f'<h3 data-result="{token}">{title}</h3>', "result")
    marks = {draft.text: draft.marks for draft in session.state.drafts}
    extractions = overview.themes.added_to(analysis.extractions)
    documents = [
        corrected(found, each.text, marks[each.text]) if each.text in marks else found
        for found, each in zip(extractions, upload.documents, strict=True)
    ]
    with st.container(horizontal=True):
        name = f"{Path(upload.name).stem}-overview.html"
        display.download("Overview as HTML", name, overview.file)
        _exports(upload, documents)
        if st.button("Use as the reference collection"):
            with messages.showing_errors():
                _use_as_reference(session, upload)
    if failed := sum(bool(document.failure) for document in documents):
        st.warning(f"{failed:,} of {len(documents):,} documents failed. Their rows say why.")
    if model := analysis.missing_model:
        if hub.is_on_disk(model.name):
            st.info(f"The model is here now. Press “{_EXTRACT}” for themes that follow meaning.")
        else:
            download_offers.offer_model(model)
    panels = overview.panels(documents) | {"Mark documents": lambda: _mark(session, upload)}
    picks.tabs(session, "collection-tab", panels)


def _exports(upload: Upload, documents: list[DocumentKeyphrases]) -> None:
    def as_json_lines() -> str:
        return "".join(json.dumps(document.to_object()) + "\n" for document in documents)

    table, name = upload.table, f"{Path(upload.name).stem}-keyphrases"
    display.download_csv("CSV", "keyphrases.csv", lambda: keyphrase_table(documents))
    display.download("JSON Lines", "keyphrases.jsonl", as_json_lines)
    display.download("Your table as XLSX", f"{name}.xlsx", lambda: table.as_xlsx(documents))
    display.download("Your table as CSV", f"{name}.csv", lambda: table.as_csv(documents))


def _use_as_reference(session: Session, upload: Upload) -> None:
    if key := session.visitor.work(References).add(upload.name, upload.documents):
        session.change("the change of collection", AppState.with_fields, reference=key)
        st.toast("Explore now counts document frequency on these documents.")
        st.rerun()
    messages.error("A reference collection needs at least two documents that can be read.")


def _mark(session: Session, upload: Upload) -> None:
    """The text on Explore stays as it is. The marks are shared with it."""
    place = picks.page_of(session, "marking", "Document", len(upload.documents))
    document = upload.documents[place]
    messages.caption(str(document.id))
    if document.error:
        messages.error(document.error)
        return
    space = Workspace(session, "marking", document)
    with messages.progress_bar():
        result = space.rank_present()
    messages.notices(result.notices)
    left, right = st.columns([2, 3], gap="medium")
    with slider_stops.views(space):
        with left:
            ranking_views.table(space, result, takes_marks=True)
            st.caption("Point at a row and tick or cross it, to teach ukx your style.")
            teaching.marks_box(space)
        with right:
            ranking_views.heatmap(space, result, takes_marks=True)
            ranking_views.why(space, result)
