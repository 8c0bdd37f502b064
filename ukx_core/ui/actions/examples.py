"""Stepping through the examples of an error analysis, and tagging them."""

from dataclasses import astuple
from functools import partial

from ukx_core.error_analysis import annotations
from ukx_core.error_analysis.analysis import Example
from ukx_core.error_analysis.buckets import ALL_DOCUMENTS
from ukx_core.error_analysis.note_store import Change, NoteKey, StoreError
from ukx_core.errors import InputError
from ukx_core.evaluation.run import Annotation
from ukx_core.ui.actions.batch import present_results
from ukx_core.ui.actions.registry import action
from ukx_core.ui.hosting import memory
from ukx_core.ui.state import page_titles
from ukx_core.ui.state.app_state import AppState
from ukx_core.ui.state.batch_work import BatchWork, with_saved_model
from ukx_core.ui.state.error_work import ErrorWork
from ukx_core.ui.state.examples import BOXED, ExamplePlace, View, picks_behind
from ukx_core.ui.state.history import NEW_TEXT
from ukx_core.ui.state.reference import References
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.text_edits import TextEdit

OnScreen = tuple[View, str, tuple[str, str | int, str | None, str]]
"""A view, the picks that had led to its example, and the fields of that example's `NoteKey`."""


def on_screen(session: Session, view: View, key: NoteKey) -> OnScreen:
    return view, picks_behind(session, view), astuple(key)


def _place(session: Session, view: View) -> ExamplePlace:
    present_results(session)
    return ExamplePlace.of(session, view)


def _go_to(session: Session, view: View, group: str, number: int) -> None:
    session.pick(f"{view}-place", (group, str(number)))
    session.pick(f"{view}-phrase", None)


@action
def go_to(session: Session, view: View, group: str, number: int = 0) -> None:
    _go_to(session, view, group, number)


@action
def step(session: Session, view: View, by: int) -> None:
    place = _place(session, view)
    if 0 <= place.number + by < len(place.examples):
        _go_to(session, view, place.group, place.number + by)


@action
def go_to_document(session: Session, position: int) -> None:
    """Stay in a dragged box that holds the document."""
    place = _place(session, "documents")
    for group in (BOXED, ALL_DOCUMENTS) if place.group == BOXED else (ALL_DOCUMENTS,):
        if Example(position) in place.groups[group]:
            _go_to(session, "documents", group, place.groups[group].index(Example(position)))
            return


@action
def box_documents(session: Session, positions: list[int]) -> None:
    data = _place(session, "documents").opened.analysis.runs[0].data
    session.pick(BOXED, (data.fingerprint, *map(str, positions)) if positions else None)
    _go_to(session, "documents", BOXED if positions else ALL_DOCUMENTS, 0)


@action
def pick_phrase(session: Session, view: View, document: str, phrase: str) -> None:
    session.pick(f"{view}-phrase", (document, phrase))


@action
def tag(session: Session, shown: OnScreen, name: str, is_on: bool) -> None:
    _annotate(session, shown, partial(annotations.with_tag, tag=name, is_on=is_on))


@action
def type_note(session: Session, shown: OnScreen, before: str, after: str) -> None:
    def change(annotation: Annotation) -> Annotation:
        note = annotation.note.replace("\n", " ")
        typed = TextEdit(before, after).applied_to(note, " " if note else "")
        return annotations.with_note(annotation, typed)

    _annotate(session, shown, change)


def _annotate(session: Session, shown: OnScreen, change: Change) -> None:
    """Change the example on screen or, if the visitor had pressed on already, the one after it."""
    view, picks, key = shown[0], shown[1], NoteKey(*shown[2])
    if picks != picks_behind(session, view) and (place := _place(session, view)).example:
        key = place.note_key(place.example)
    work = session.visitor.work(ErrorWork)
    if key not in work.annotated:
        session.visitor.account.hold(work, memory.NOTE_BYTES + len(ascii(key)))
        work.annotated.add(key)
    work.unsaved.append((key, change))
    _save_notes(session)


@action
def save_notes(session: Session) -> None:
    _save_notes(session)


def _save_notes(session: Session) -> None:
    """A change that the store cannot take waits, with those after it, for another try."""
    work, store = session.visitor.work(ErrorWork), session.visitor.work(BatchWork).saved.notes
    while work.unsaved:
        waiting = work.unsaved.pop(0)
        try:
            store.change(*waiting)
        except StoreError as error:
            work.unsaved.insert(0, waiting)
            work.problem = str(error)
            return


@action
def open_in_explore(session: Session, view: View, system: int) -> None:
    """Use the run's settings, model and collection, so that the document ranks as it did."""
    place = _place(session, view)
    analysis, example = place.opened.analysis, place.example
    run = analysis.runs[min(system, len(analysis.runs) - 1)]
    if example is None or (settings := run.settings) is None:
        return
    if settings.problem:
        raise InputError(f"This run's ranking cannot be made here. {settings.problem}")
    settings, documents = with_saved_model(settings, run.models), analysis.dataset.documents
    reference = session.visitor.work(References).add(run.data.title, documents)

    def opened(state: AppState) -> AppState:
        shown = state.opened_error(documents[example.position], settings, example.phrase)
        return shown.with_fields(reference=reference)

    session.change(NEW_TEXT, opened)
    session.page = page_titles.EXPLORE
