"""Take files from the visitor, and ask what cannot be known about them."""

from dataclasses import dataclass
from pathlib import Path

import streamlit as st

from ukx_core.errors import InputError
from ukx_core.files.options import ColumnQuestion, ReadOptions
from ukx_core.files.reading import UPLOAD_SUFFIXES, read_path, read_uploads
from ukx_core.files.records import Record
from ukx_core.files.writing import escape_markdown
from ukx_core.ui import frame


@dataclass(frozen=True, eq=False)
class Upload:
    name: str
    records: list[Record]


def upload_box(
    label: str, key: str, *, needs: tuple[str, ...] = ("text",), paths: bool = False
) -> Upload | None:
    """The same object on every rerun, until the files or the answers change."""
    files = st.file_uploader(label, UPLOAD_SUFFIXES, accept_multiple_files=True, key=key)
    path = ""
    if paths and not frame.is_shared():
        path = st.text_input("Or the path of a file or folder", key=f"{key}-path").strip()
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
                if not files:
                    return Upload(Path(path).name, read_path(path, options))
                contents = {file.name: file.getvalue() for file in files}
                if len(contents) < len(files):
                    raise InputError("Two of the files have the same name. Rename one.")
                name = files[0].name if len(files) == 1 else f"{len(files)} files"
                return Upload(name, read_uploads(contents, options))
        except InputError as error:
            return error

    columns: dict[str, str] = {}
    while True:
        if (answers := tuple(columns.items())) not in outcomes:
            outcomes[answers] = read(ReadOptions(dict(columns), needs, references))
        outcome: Upload | InputError = outcomes[answers]
        if isinstance(outcome, Upload):
            _summarise(outcome)
            return outcome
        if not isinstance(outcome, ColumnQuestion) or outcome.role in columns:
            frame.show_error(str(outcome))
            return None
        question = escape_markdown(f"{outcome.problem}. Which holds the {outcome.role}?")
        answer = st.selectbox(question, outcome.columns, None, key=f"{key}-{outcome.role}")
        if answer is None:
            return None
        columns[outcome.role] = answer


def _summarise(upload: Upload) -> None:
    frame.caption(
        f"{upload.name}: {len(upload.records):,} document{'s' * (len(upload.records) > 1)}."
    )
    notes = [note for record in upload.records for note in (record.problem, record.notice) if note]
    if notes:
        more = f" And {len(notes) - 3:,} more." * (len(notes) > 3)
        st.warning(escape_markdown(" ".join(notes[:3]) + more))
