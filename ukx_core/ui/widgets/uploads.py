"""Take files from the visitor, show how they were read, and ask what cannot be known."""

import streamlit as st

from ukx_core.files.escaping import escape_markdown
from ukx_core.files.read_options import ColumnQuestion
from ukx_core.ui.actions import files
from ukx_core.ui.actions.files import BoxName
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.uploads import Source, Upload, UploadBox
from ukx_core.ui.widgets import inputs, messages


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
        if box.problem:
            _problem(box, name)
        elif box.upload and "text" in box.needs:
            _summarise(box.upload)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if source := box.latest:
            _reading_options(box, name, source)
        if box.problem:
            inputs.button("Never mind", files.dismiss(name), look="tertiary")


def _problem(box: UploadBox, name: BoxName) -> None:
    if isinstance(question := box.problem, ColumnQuestion):
        label = f"{question.problem}. Which holds the {question.role}?"
        message = files.choose_column(name, question.role)
        inputs.select(
            f"{name}-question", label, "", message, question.columns, placeholder="Choose"
        )
    else:
        messages.error(str(box.problem))


def _reading_options(box: UploadBox, name: BoxName, source: Source) -> None:
    options, documents = source.options, box.upload.documents if box.upload else ()
    if box.columns or options.header_row:
        message = files.choose_header_row(name)
        hint = "the first full one"
        inputs.number(f"{name}-row", "Header row", options.header_row, message, placeholder=hint)
    if box.columns and not isinstance(box.problem, ColumnQuestion):
        tables = [] if box.unread else [each.table for each in documents if each.table]
        used = tables[0].used if tables else {}
        for role in (*box.needs, "id"):
            is_found = role in used and role not in options.columns
            usual = "the row's number" if role == "id" and role not in used else "by its name"
            columns = {None: f"{used[role]} (by its name)" if is_found else usual}
            inputs.select(
                f"{name}-column-{role}",
                f"Column of the {role}",
                options.columns.get(role),
                files.choose_column(name, role),
                columns | {column: column for column in box.columns},
            )
    if "text" in box.needs and not box.problem:
        message, label = files.leave_out_references(name), "Leave out the references"
        inputs.toggle(f"{name}-references", label, not options.references, message, width="content")


def _summarise(upload: Upload) -> None:
    count = len(upload.documents)
    tables = [str(each.table) for each in upload.documents if each.table]
    messages.caption(
        " ".join([f"{upload.name}: {count:,} document{'s' * (count > 1)}.", *tables[:3]])
    )
    notes = [note for each in upload.documents for note in (each.error, each.notice) if note]
    if notes:
        more = f" And {len(notes) - 3:,} more." if len(notes) > 3 else ""
        st.warning(escape_markdown(" ".join(notes[:3]) + more))
