"""The box for the visitor's text, with the samples and a file as other ways to fill it."""

import streamlit as st

from ukx_core.document import Document
from ukx_core.ui.state.app_state import AppState
from ukx_core.ui.state.drafts import opening_of
from ukx_core.ui.state.history import NEW_TEXT
from ukx_core.ui.state.samples import samples
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import inputs, messages, uploads


def paste_box(session: Session) -> None:
    def open_sample(name: str | None) -> None:
        if name:
            session.change(NEW_TEXT, AppState.opened, samples()[name].text)

    box, side = st.columns([3, 1], vertical_alignment="bottom")
    with box:
        inputs.text_box(session, "text", "Paste your text", session.state.text, height=122)
    with side:
        inputs.bound(
            st.selectbox, "Or try a sample", "sample", session.state.sample, open_sample,
            options=list(samples()), placeholder="Your own text",
            format_func=lambda name: samples()[name].text.partition("\n")[0],
        )  # fmt: skip
        with st.container(horizontal=True, gap="xsmall"):
            # Clicking anywhere outside the box submits it; the button gives that click a place.
            st.button("Rank", width="stretch")
            opener = st.popover("File")
    with opener:
        _file_box(session)
    with st.container(horizontal=True, vertical_alignment="center"):
        _what_stayed_behind(session)


def _what_stayed_behind(session: Session) -> None:
    state, past = session.state, session.history.past
    earlier = state.draft_of(past[-1].state.text) if past else state.draft
    if earlier.text != state.text and earlier.has_notes and not earlier.has_edited_copy:
        messages.caption(
            f"The gold, language and lists of “{opening_of(earlier.text)}” stay with that text. "
            "Undo brings it back."
        )
    if state.labels is not None and state.draft.marks:
        st.caption("The gold is the dataset's. Your own marks on this text are kept.")
        st.button(
            "Show my marks", on_click=session.change,
            args=("the change of gold", AppState.with_fields), kwargs={"labels": None},
        )  # fmt: skip


def _file_box(session: Session) -> None:
    """A file's text goes into the paste box, where it can be read and edited."""

    def open_document(document: Document) -> None:
        if not document.error:
            session.change(NEW_TEXT, AppState.opened_document, document)

    def open_what_is_new(upload: uploads.Upload | None) -> None:
        documents, memory = upload.documents if upload else [], inputs.page_memory()
        known = memory.get("known-documents", set())
        memory["known-documents"] = {hash(each.text) for each in documents}
        if new := [each for each in documents if hash(each.text) not in known and not each.error]:
            open_document(new[0])
            st.rerun()

    label = "Text, Markdown, HTML, PDF, DOCX, a table or a ZIP archive"
    upload = uploads.upload_box(label, "document", open_what_is_new)
    if upload and len(documents := upload.documents) > 1:
        shown = next((i for i, d in enumerate(documents) if d.text == session.state.text), None)
        inputs.bound(
            st.selectbox, "Document", "document-shown", shown,
            lambda place: None if place is None else open_document(documents[place]),
            options=range(len(documents)), format_func=lambda place: str(documents[place].id),
        )  # fmt: skip
