"""The box for the present text, and beside it the list of the visitor's texts and the samples."""

import streamlit as st

from ukx_core.evaluation.samples import samples
from ukx_core.ui.actions import files, marks, texts
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import inputs, picks, uploads

_FILE_HELP = "Text, Markdown, HTML, PDF, DOCX, a table or a ZIP archive"


def paste_box(session: Session) -> None:
    state = session.state
    box, side = st.columns([5, 2], vertical_alignment="bottom")
    with box:
        inputs.text_box(
            texts.TEXT_BOX,
            "Paste your text",
            state.text,
            texts.type_text(),
            height=104,
            on_paste=texts.paste(),
            is_sample=state.draft.is_sample,
        )
    with side, st.container(gap="xsmall"):
        _list_of_texts(session)
        with st.container(horizontal=True, gap="xsmall"):
            inputs.button("New", texts.start_text(), icon="add", help="Start an empty text")
            message = files.choose_files("document", False)
            inputs.upload("document", "File", message, help=_FILE_HELP)
            inputs.button(
                "Remove",
                texts.remove_text(),
                help="Remove this text, with its gold and its lists",
                disabled=state.draft.is_sample,
                once=True,
            )
    with st.container():
        _about_the_file(session)
        if state.labels is not None and state.draft.marks:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.caption("The gold is the dataset's. Your own marks on this text are kept.")
                inputs.button("Show my marks", marks.show_own_marks())


def folded_paste_box(session: Session) -> None:
    picks.section(session, "text", "Text", lambda: paste_box(session))


def _list_of_texts(session: Session) -> None:
    state = session.state
    own = {draft.key: draft.title for draft in state.texts}
    titles = {name: sample.text.partition("\n")[0] for name, sample in samples().items()}
    groups = dict.fromkeys(own, "Your texts") | dict.fromkeys(titles, "Samples")
    shown = state.shown if state.shown in own else state.sample
    label = "Your texts and the samples"
    inputs.select("texts", label, shown, texts.open_text(), own | titles, groups=groups)


def _about_the_file(session: Session) -> None:
    """It shows while the text came from the file, or the file could not be read."""
    box, shown = files.box_of(session, "document"), files.document_shown(session)
    if shown is None and not box.problem:
        return
    uploads.how_it_is_read(session, "document")
    uploads.first_rows(session, "document")
    if box.upload and len(documents := box.upload.documents) > 1 and not box.problem:
        names = {position: str(each.id) for position, each in enumerate(documents)}
        inputs.select("document-shown", "Document", shown, files.open_document(), names, width=420)
