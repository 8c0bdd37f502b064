"""Choosing files, and saying how they are to be read."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from pydantic import PositiveInt

from ukx_core import profile as profiles
from ukx_core.document import Document
from ukx_core.errors import InputError
from ukx_core.evaluation import datasets
from ukx_core.evaluation.evaluator import score_predictions
from ukx_core.evaluation.predictions import matching, rows
from ukx_core.files.read_options import NO_COLUMN, ReadOptions
from ukx_core.text.layout.references import without_references
from ukx_core.ui.actions.batch import add_system, present_results
from ukx_core.ui.actions.registry import action
from ukx_core.ui.actions.settings import Place, change_choices
from ukx_core.ui.hosting import memory
from ukx_core.ui.state import uploads
from ukx_core.ui.state.app_state import AppState
from ukx_core.ui.state.batch_work import BatchWork
from ukx_core.ui.state.choices import RankerChoices
from ukx_core.ui.state.history import NEW_TEXT
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.text_edits import TextEdit
from ukx_core.ui.state.uploads import ReceivedFile, Source, Upload, UploadBox

BoxName = Literal["document", "collection", "labelled", "predictions"]
Sent = list[tuple[str, str, int]]
"""The key under which each file was sent ahead, its name, and its size in bytes."""


def box_of(session: Session, name: BoxName) -> UploadBox:
    return session.visitor.work(_BOXES[name])


@action
def choose_files(session: Session, name: BoxName, adds: bool, sent: Sent) -> None:
    box = box_of(session, name)
    try:
        files = _received(session, sent)
    except InputError as error:
        box.refuse(error)
        return
    if adds and (earlier := box.latest) and earlier.files:
        _read(session, name, replace(earlier, files=(*earlier.files, *files)))
    else:
        _read(session, name, box.new_source(files))


def _received(session: Session, sent: Sent) -> list[ReceivedFile]:
    arrived = [(session.received.pop(key, None), name, size) for key, name, size in sent]
    refusal, session.upload_refusal = session.upload_refusal, ""
    files, limit = [], session.visitor.upload_limit
    for file, name, size in arrived:
        if size > limit:
            raise InputError(f"{name} is larger than the limit of {limit / 2**20:,.0f} MB.")
        if file is None and refusal:
            raise InputError(f"The upload was not kept. {refusal}")
        if file is None:
            raise InputError(f"The upload of {name} was interrupted. Choose it again.")
        files.append(file)
    return files


@action
def choose_path(session: Session, name: BoxName, path: str) -> None:
    if not session.visitor.is_owner:
        raise InputError("Only this server's owner can name its files.")
    if path.strip():
        _read(session, name, box_of(session, name).new_source(path=path.strip()))


def _choose(
    session: Session, name: BoxName, file: str, change: Callable[[ReadOptions], ReadOptions]
) -> None:
    """Change what the visitor has said about one file, and read all of them again."""
    if source := box_of(session, name).latest:
        own = change(source.options.by_file.get(file, ReadOptions()))
        options = replace(source.options, by_file={**source.options.by_file, file: own})
        _read(session, name, replace(source, options=options))


def _with_column(options: ReadOptions, role: str, column: str) -> ReadOptions:
    """The column gives up any role that it had, but an id can be a title too."""
    others = {
        other: found
        for other, found in options.columns.items()
        if found != column or column == NO_COLUMN or "id" in (role, other)
    }
    return replace(options, columns=others | {role: column})


@action
def choose_column(session: Session, name: BoxName, file: str, role: str, column: str) -> None:
    _choose(session, name, file, partial(_with_column, role=role, column=column))


@action
def choose_header_row(session: Session, name: BoxName, file: str, row: PositiveInt | None) -> None:
    _choose(session, name, file, lambda own: ReadOptions(header_row=row, sheet=own.sheet))


@action
def choose_sheet(session: Session, name: BoxName, file: str, sheet: str | None) -> None:
    _choose(session, name, file, lambda _: ReadOptions(sheet=sheet))


@action
def read_all_alike(session: Session, name: BoxName, file: str) -> None:
    """Give one file's choices to the tables that have the same columns."""
    box = box_of(session, name)
    if (source := box.latest) and (own := source.options.by_file.get(file)):
        alike = dict.fromkeys(box.tables_like(file), own)
        options = replace(source.options, by_file={**source.options.by_file, **alike})
        _read(session, name, replace(source, options=options))


@action
def leave_out_references(session: Session, name: BoxName, is_on: bool) -> None:
    box = box_of(session, name)
    if (source := box.latest) is None:
        return
    source = replace(source, options=replace(source.options, references=not is_on))
    if name == "document" and (shown := document_shown(session)) is not None and box.upload:
        earlier = box.upload.documents[shown].text
        box.read(source, partial(_edit_references, session, shown, earlier, is_on))
    else:
        _read(session, name, source)


def _edit_references(
    session: Session, position: int, earlier: str, leaves_out: bool, upload: Upload
) -> None:
    """The change is made to the text in the paste box, so that the visitor's own edits stay."""
    text = session.state.text
    if leaves_out:
        text = without_references(text)
    else:
        text = TextEdit(earlier, upload.documents[position].text).applied_to(text, "")
    session.change("the change of references", AppState.with_edit, text)


def document_shown(session: Session) -> int | None:
    """Find the text of the paste box among the documents of the file that it came from."""
    upload, name = box_of(session, "document").upload, session.state.draft.name
    documents = enumerate(upload.documents if upload else ())
    return next((position for position, each in documents if each.id == name), None)


@action
def open_document(session: Session, position: int) -> None:
    if upload := box_of(session, "document").upload:
        _open_as_own(session, upload.documents[position])


@action
def dismiss(session: Session, name: BoxName) -> None:
    box_of(session, name).dismiss()


@action
def remove_upload(session: Session, name: BoxName) -> None:
    box_of(session, name).empty()
    if name == "labelled":
        session.visitor.work(BatchWork).own = None


@action
def open_profile(session: Session, place: Place, sent: Sent) -> None:
    for file in _received(session, sent):
        profile = profiles.parse(file.content, file.name)
        change_choices(session, place, "the change of profile", RankerChoices.with_profile, profile)


def _read(session: Session, name: BoxName, source: Source) -> None:
    box = box_of(session, name)
    if name != "predictions":
        box.read(source, partial(_USES[name], session))
        if box.tables:
            session.pick(uploads.reading_pick(name), True)
        return
    try:
        _add_predictions(session, source)
    except InputError as error:
        box.refuse(error, source)
    else:
        box.empty()


def _use_as_text(session: Session, upload: Upload) -> None:
    _use_as_collection(session, upload)
    _open_as_own(session, next(each for each in upload.documents if not each.error))


def _open_as_own(session: Session, document: Document) -> None:
    def opened(state: AppState) -> AppState:
        shown = state.opened_document(document)
        return shown.with_drafts(replace(shown.draft, is_own=True))

    if document.error:
        raise InputError(document.error)
    session.change(NEW_TEXT, opened)


def _use_as_collection(session: Session, upload: Upload) -> None:
    if all(document.error for document in upload.documents):
        raise InputError(str(upload.documents[0].error))
    if upload.is_marks_file:
        session.change("the opening of marks", AppState.with_marks_of, upload.documents)


def _use_as_dataset(session: Session, upload: Upload) -> None:
    session.visitor.work(BatchWork).use_own(datasets.own(upload.name, upload.documents))


def _add_predictions(session: Session, source: Source) -> None:
    """A tool may have read all documents, where the runs have only the first."""
    work = present_results(session)
    like, size = work.runs[0], work.runs[0].data.size
    data = datasets.load(like.data.name, like.data.split) if like.data.split else work.own
    if data is None or data.first(size).fingerprint != like.data.fingerprint:
        data = like.data.open()
    ids = {str(document.id) for document in data.documents}
    for file in source.files:
        with work.account.reserved(memory.of_reading(len(file.content))):
            listed = rows.rows_of_file(file.name, file.content, ids)
            options = source.options.for_file(file.name)
            phrases = matching.matched(file.name, listed, data, size, options)
        tool = Path(file.name).stem
        add_system(session, score_predictions(data, tool, phrases, like.protocol, size))


_BOXES: dict[BoxName, type[UploadBox]] = {
    "document": uploads.DocumentBox,
    "collection": uploads.CollectionBox,
    "labelled": uploads.LabelledBox,
    "predictions": uploads.PredictionsBox,
}
_USES = {"document": _use_as_text, "collection": _use_as_collection, "labelled": _use_as_dataset}
