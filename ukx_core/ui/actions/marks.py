"""Ticking and crossing phrases, and learning from that."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from ukx_core.corpus.local import Corpus
from ukx_core.document import Document
from ukx_core.errors import InputError
from ukx_core.evaluation.samples import samples
from ukx_core.teaching.learn import learn, lessons_in
from ukx_core.teaching.marks import ADDED, Marks, whole_words
from ukx_core.text.phrase_lists import join_entries
from ukx_core.ui.actions.registry import action
from ukx_core.ui.actions.settings import change_choices
from ukx_core.ui.hosting import memory
from ukx_core.ui.state.app_state import COLLECTION, MAIN, AppState
from ukx_core.ui.state.choices import RankerChoices
from ukx_core.ui.state.collection_work import CollectionWork
from ukx_core.ui.state.drafts import marked_documents
from ukx_core.ui.state.history import MARK
from ukx_core.ui.state.results import Result
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.workspace import Workspace

Target = str | tuple[str, int]
"""The text whose rows were on screen: a draft's key, or an extraction's key and a position."""

MARKING = "marking"


@action
def mark(
    session: Session, target: Target, phrase: str, kind: Literal["accepted", "rejected", "added"]
) -> None:
    def change(space: Workspace) -> Marks:
        result = space.rank_present()
        words = whole_words(result.document, phrase) if kind == ADDED else phrase
        return space.marks.marked(result, words, kind) if words else space.marks

    _change_marks(session, target, change)


@action
def call_complete(session: Session, target: Target, is_on: bool) -> None:
    _change_marks(session, target, lambda space: replace(space.marks, is_complete=is_on))


def _change_marks(session: Session, target: Target, change: Callable[[Workspace], Marks]) -> None:
    state = session.state
    if target == state.shown:
        session.change(MARK, AppState.with_marks, change(Workspace(session)))
        return
    if isinstance(target, tuple):
        document = session.visitor.work(CollectionWork).document(*target)
        draft = replace(state.draft_of(document.text), name=document.id)
    elif found := state.find(target):
        draft, document = found, Document(target, found.text)
    else:
        raise InputError("That mark was for a text that is no longer among yours.")
    place = COLLECTION if isinstance(target, tuple) else MAIN
    marks = change(Workspace(session, MARKING, document, place))
    session.change(MARK, AppState.with_marks_on, draft, marks)


@action
def use_sample_labels(session: Session) -> None:
    if sample := session.state.sample:
        labelled = session.state.with_gold(join_entries(samples()[sample].gold or ()))
        session.change(MARK, AppState.with_marks, replace(labelled.marks, is_complete=True))


@action
def show_own_marks(session: Session) -> None:
    session.change("the change of gold", AppState.with_fields, labels=None)


@action
def undo_mark(session: Session) -> None:
    if session.history.past and session.history.past[-1].action == MARK:
        session.history = session.history.undone()


@action
def learn_from_marks(session: Session) -> None:
    if not (documents := marked_documents(session.state.drafts)):
        return
    with session.visitor.account.reserved(memory.of_longest(documents, [])):
        learned = learn(lessons_in(Corpus(documents, session.models)))
    session.learned = Result(learned, {"the marks": documents})
    if learned.weights:
        change_choices(session, MAIN, "the change of profile", RankerChoices.with_profile, learned)
