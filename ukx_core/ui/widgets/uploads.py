"""Take files from the visitor, and ask what cannot be known about them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from ukx_core.document import Document
from ukx_core.errors import InputError
from ukx_core.files.escaping import escape_markdown
from ukx_core.files.kept_columns import OwnTable
from ukx_core.files.read_options import ColumnQuestion, ReadOptions
from ukx_core.files.reading import read_path, read_uploads
from ukx_core.text.detection import detect
from ukx_core.ui.hosting import memory, visitors
from ukx_core.ui.widgets import inputs, messages

_FAILED = "failed"


@dataclass(frozen=True, eq=False)
class Upload:
    name: str
    documents: Sequence[Document]
    table: OwnTable

    @cached_property
    def languages(self) -> set[str]:
        return {detect(document.text) for document in self.documents}

    @cached_property
    def fingerprint(self) -> int:
        rows = ((each.id, each.text, *map(str, each.columns.items())) for each in self.documents)
        return hash(tuple(rows))


def file_box(label: str, key: str, **options: Any) -> list[UploadedFile] | None:
    """Return the files in a box, or None if one did not fit into the visitor's memory."""
    tab, context = visitors.current_tab(), get_script_run_ctx()
    assert context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager)
    if not tab.visitor.is_owner:
        options["max_upload_size"] = max(1, memory.upload_limit() // memory.MEGABYTE)
    chosen = st.file_uploader(label, key=f"{key}-{_generation(key)}", **options)
    files = chosen if isinstance(chosen, list) else [chosen] if chosen else []
    # Streamlit would keep the files of a box that has left the page until the tab closes.
    present = {file.file_id for file in files}
    for gone in st.session_state.get(f"{key}-files", set()) - present:
        context.uploaded_file_mgr.remove_file(context.session_id, gone)
        tab.files.pop(gone, None)
    st.session_state[f"{key}-files"] = present
    for file in files:
        if refusal := tab.files[file.file_id].refusal:
            messages.error(refusal)
            return None
    return files


def upload_box(
    label: str,
    key: str,
    on_change: Callable[[Upload | None], None],
    *,
    needs: tuple[str, ...] = ("text",),
    paths: bool = False,
) -> Upload | None:
    """Return what the box holds.

    `on_change` hears of each new upload, and gets None when one fails or is removed. A box starts
    empty on every visit of its page, and that is no removal.
    """
    files, path = file_box(label, key, accept_multiple_files=True), ""
    if paths and visitors.is_owner():
        path_key = f"{key}-path-{_generation(key)}"
        path = st.text_input("Or the path of a file or folder", key=path_key).strip()
    upload = None
    if files or (path and files is not None):
        upload = _read(files, path, key, needs)
    else:
        inputs.page_memory().pop(f"{key}-read", None)
    outcome = upload or (None if files == [] and not path else _FAILED)
    if inputs.page_memory().get(f"{key}-outcome") is not outcome:
        inputs.page_memory()[f"{key}-outcome"] = outcome
        on_change(upload)
    return upload


def in_use(description: str, key: str, on_change: Callable[[None], None]) -> None:
    """Describe an upload that outlasts its box, and offer to remove it."""

    def remove() -> None:
        empty_box(key)
        on_change(None)

    with st.container(horizontal=True, vertical_alignment="center"):
        messages.caption(description)
        st.button("Remove", key=f"{key}-remove", type="tertiary", on_click=remove)


def empty_box(key: str) -> None:
    inputs.page_memory().update({f"{key}-generation": _generation(key) + 1, f"{key}-outcome": None})


def _generation(key: str) -> int:
    """Streamlit cannot empty a box, so another takes its place."""
    return int(inputs.page_memory().get(f"{key}-generation", 0))


def _read(files: list[UploadedFile], path: str, key: str, needs: tuple[str, ...]) -> Upload | None:
    """Return the same object on every redraw, until the files or the answers change."""
    label = "Leave out the references"
    references = "text" not in needs or not st.checkbox(label, key=f"{key}-references")
    source = (*(file.file_id for file in files), path, references)
    if inputs.page_memory().get(f"{key}-read", [None])[0] != source:
        inputs.page_memory()[f"{key}-read"] = (source, {})
    outcomes = inputs.page_memory()[f"{key}-read"][1]

    def read(options: ReadOptions) -> Upload | InputError:
        try:
            with messages.progress_bar():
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
        documents = read_uploads(contents, options)
    if len(files) > 1:
        return make_upload(f"{len(files)} files", documents, options, None)
    return make_upload(files[0].name, documents, options, files[0].getvalue)


def make_upload(
    name: str,
    documents: Sequence[Document],
    options: ReadOptions,
    content: Callable[[], bytes] | None,
) -> Upload:
    upload = Upload(name, documents, OwnTable.of(name, documents, options, content))
    visitors.current().account.hold(upload, memory.of_documents(documents))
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
        [] if isinstance(outcome, InputError) else [r.table for r in outcome.documents if r.table]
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
        messages.error(str(outcome))
        return None
    if "text" in needs:  # Predictions have no texts, and every row would be reported for that.
        _summarise(outcome)
    return outcome


def _header_row_box(key: str) -> None:
    st.number_input("Header row", 1, value=None, placeholder="the first full one", key=f"{key}-row")


def _summarise(upload: Upload) -> None:
    messages.caption(
        f"{upload.name}: {len(upload.documents):,} document{'s' * (len(upload.documents) > 1)}."
    )
    for table in [each.table for each in upload.documents if each.table][:3]:
        messages.caption(str(table))
    notes = [note for each in upload.documents for note in (each.error, each.notice) if note]
    if notes:
        more = f" And {len(notes) - 3:,} more." * (len(notes) > 3)
        st.warning(escape_markdown(" ".join(notes[:3]) + more))
