"""Take files from the visitor, and ask what cannot be known about them."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from ukx_core.errors import InputError
from ukx_core.files.options import ColumnQuestion, ReadOptions
from ukx_core.files.own_table import OwnTable
from ukx_core.files.reading import read_path, read_uploads
from ukx_core.files.records import Record
from ukx_core.files.writing import escape_markdown
from ukx_core.ui import frame, memory, visitors


@dataclass(frozen=True, eq=False)
class Upload:
    name: str
    records: list[Record]
    table: OwnTable


def file_box(label: str, key: str, *, generation: int = 0, **options: Any) -> list[UploadedFile]:
    """The files in a box. If one of them did not fit into the visitor's memory, there are none."""
    tab, context = visitors.current_tab(), get_script_run_ctx()
    assert context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager)
    if not tab.visitor.is_owner:
        options["max_upload_size"] = max(1, memory.upload_limit() // memory.MEGABYTE)
    chosen = st.file_uploader(label, key=f"{key}-{generation}", **options)
    files = chosen if isinstance(chosen, list) else [chosen] if chosen else []
    # Streamlit would keep the files of a box that has left the page until the tab closes.
    present = {file.file_id for file in files}
    for gone in st.session_state.get(f"{key}-files", set()) - present:
        context.uploaded_file_mgr.remove_file(context.session_id, gone)
        tab.files.pop(gone, None)
    st.session_state[f"{key}-files"] = present
    for file in files:
        if refusal := tab.files[file.file_id].refusal:
            frame.show_error(refusal)
            return []
    return files


def upload_box(
    label: str,
    key: str,
    *,
    needs: tuple[str, ...] = ("text",),
    paths: bool = False,
    generation: int = 0,
) -> Upload | None:
    """The same object on every rerun, until the files or the answers change.

    Another `generation` empties the box.
    """
    files = file_box(label, key, accept_multiple_files=True, generation=generation)
    path = ""
    if paths and visitors.is_owner():
        path = st.text_input(
            "Or the path of a file or folder", key=f"{key}-path-{generation}"
        ).strip()
    if not (files or path):
        st.session_state.pop(f"{key}-read", None)
        return None
    references = not st.checkbox("Leave out the references", key=f"{key}-references")
    source = (*(file.file_id for file in files), path, references)
    if st.session_state.get(f"{key}-read", [None])[0] != source:
        st.session_state[f"{key}-read"] = (source, {})
    outcomes = st.session_state[f"{key}-read"][1]

    def read(options: ReadOptions) -> Upload | InputError:
        try:
            with frame.progress_bar():
                return _from_files(files, options) if files else _from_path(path, options)
        except InputError as error:
            return error.with_traceback(None)  # Its frames would keep the files in memory.

    def outcome_of(row: int | None, columns: dict[str, str]) -> Upload | InputError:
        if (answers := (row, *sorted(columns.items()))) not in outcomes:
            outcomes[answers] = read(ReadOptions(dict(columns), needs, references, row))
        found: Upload | InputError = outcomes[answers]
        if isinstance(found, memory.NoRoom):  # There may be room next time.
            del outcomes[answers]
        return found

    # Other files are other widgets, which start without the answers given for these.
    return _with_answers(outcome_of, f"{key}-{hash(source[:-1])}", needs)


def _from_path(path: str, options: ReadOptions) -> Upload:
    content = Path(path).read_bytes if Path(path).is_file() else None
    return make_upload(Path(path).name, read_path(path, options), options, content)


def _from_files(files: list[UploadedFile], options: ReadOptions) -> Upload:
    contents = {file.name: file.getvalue() for file in files}
    if len(contents) < len(files):
        raise InputError("Two of the files have the same name. Rename one.")
    with visitors.current().account.reserved(memory.of_reading(sum(file.size for file in files))):
        records = read_uploads(contents, options)
    if len(files) > 1:
        return make_upload(f"{len(files)} files", records, options, None)
    return make_upload(files[0].name, records, options, files[0].getvalue)


def make_upload(
    name: str, records: list[Record], options: ReadOptions, content: Callable[[], bytes] | None
) -> Upload:
    upload = Upload(name, records, OwnTable.of(name, records, options, content))
    visitors.current().account.hold(upload, memory.of_records(records))
    return upload


def _with_answers(
    outcome_of: Callable[[int | None, dict[str, str]], Upload | InputError],
    key: str,
    needs: tuple[str, ...],
) -> Upload | None:
    row = st.session_state.get(f"{key}-row")
    columns: dict[str, str] = {}
    while (
        isinstance(outcome := outcome_of(row, columns), ColumnQuestion)
        and outcome.role not in columns
    ):
        question = escape_markdown(f"{outcome.problem}. Which holds the {outcome.role}?")
        answer = st.selectbox(question, outcome.columns, None, key=f"{key}-{row}-{outcome.role}")
        if answer is None:
            _header_row_box(key)
            return None
        columns[outcome.role] = answer
    tables = (
        [] if isinstance(outcome, InputError) else [r.table for r in outcome.records if r.table]
    )
    if tables or row:
        with st.container(horizontal=True):
            _header_row_box(key)
            for role in [r for r in dict.fromkeys((*needs, "id")) if tables and r not in columns]:
                chosen = st.selectbox(
                    f"Column of the {role}", tables[0].columns, None,
                    key=f"{key}-{row}-other-{role}",
                    placeholder=tables[0].used.get(role, "the row's number"),
                )  # fmt: skip
                columns |= {role: chosen} if chosen else {}
        outcome = outcome_of(row, columns)
    if isinstance(outcome, InputError):
        frame.show_error(str(outcome))
        return None
    _summarise(outcome)
    return outcome


def _header_row_box(key: str) -> None:
    st.number_input("Header row", 1, value=None, placeholder="the first full one", key=f"{key}-row")


def _summarise(upload: Upload) -> None:
    frame.caption(
        f"{upload.name}: {len(upload.records):,} document{'s' * (len(upload.records) > 1)}."
    )
    for table in [record.table for record in upload.records if record.table][:3]:
        frame.caption(str(table))
    notes = [note for record in upload.records for note in (record.problem, record.notice) if note]
    if notes:
        more = f" And {len(notes) - 3:,} more." * (len(notes) > 3)
        st.warning(escape_markdown(" ".join(notes[:3]) + more))
