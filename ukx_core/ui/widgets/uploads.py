"""Take files from the visitor, show how they were read, and ask what cannot be known."""

from functools import partial

import streamlit as st

from ukx_core.files.escaping import escape_markdown
from ukx_core.files.read_options import ColumnQuestion
from ukx_core.ui.actions import files
from ukx_core.ui.actions.files import BoxName
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.uploads import Upload, reading_pick
from ukx_core.ui.widgets import inputs, messages, picks
from ukx_core.ui.widgets.table_reading import table_reading


def upload_box(session: Session, name: BoxName, label: str, *, paths: bool = False) -> None:
    source = files.box_of(session, name).latest
    with st.container(horizontal=True, vertical_alignment="bottom"):
        inputs.upload(name, label, files.choose_files(name, False), is_zone=True)
        if paths and session.visitor.is_owner:
            path, message = source.path if source else "", files.choose_path(name)
            inputs.field(
                f"{name}-path", "Or the path of a file or folder", path, message, width=260
            )
    with st.container():
        how_it_is_read(session, name)


def in_use(session: Session, name: BoxName, description: str) -> None:
    """Say which upload a page uses, and offer to add to it and to remove it."""
    box = files.box_of(session, name)
    with st.container(horizontal=True, vertical_alignment="center"):
        messages.caption(description)
        if box.source and box.source.files and not box.unread:
            inputs.upload(f"{name}-more", "Add files", files.choose_files(name, True))
        inputs.button("Remove", files.remove_upload(name), key=f"{name}-remove")


def how_it_is_read(session: Session, name: BoxName) -> None:
    box = files.box_of(session, name)
    with st.container():
        if isinstance(question := box.problem, ColumnQuestion):
            problem = question.problem.removesuffix(" among these")
            st.warning(escape_markdown(f"{problem}. Choose the column below."))
        elif box.problem:
            messages.error(str(box.problem))
        elif box.upload:
            _summarise(box.upload)
    with st.container():
        if box.tables and box.problem:
            table_reading(session, name)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if box.problem:
            inputs.button("Never mind", files.dismiss(name), look="tertiary")
        elif box.source:
            message, label = files.leave_out_references(name), "Leave out the references"
            is_on = not box.source.options.references
            inputs.toggle(f"{name}-references", label, is_on, message, width="content")


def first_rows(session: Session, name: BoxName) -> None:
    """It stands below a page's main button, because a press of that folds it."""
    box = files.box_of(session, name)
    with st.container():
        if box.tables and not box.problem:
            draw = partial(table_reading, session, name)
            picks.section(session, reading_pick(name), "First rows and columns", draw)


def _summarise(upload: Upload) -> None:
    count = len(upload.documents)
    tables = [str(each.table) for each in upload.documents if each.table and not each.error]
    messages.caption(
        " ".join([f"{upload.name}: {count:,} document{'s' * (count > 1)}.", *tables[:3]])
    )
    notes = [note for each in upload.documents for note in (each.error, each.notice) if note]
    if notes:
        more = f" And {len(notes) - 3:,} more." if len(notes) > 3 else ""
        st.warning(escape_markdown(" ".join(notes[:3]) + more))
