"""The visitor's texts, and what they type into boxes."""

from typing import Literal

from ukx_core.evaluation.samples import samples
from ukx_core.text.phrase_lists import check_length, join_entries
from ukx_core.ui.actions.registry import action
from ukx_core.ui.actions.settings import Place
from ukx_core.ui.state.app_state import MAIN, AppState
from ukx_core.ui.state.choices import PHRASE_LISTS, RankerChoices
from ukx_core.ui.state.drafts import Draft, new_key
from ukx_core.ui.state.history import NEW_TEXT
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.text_edits import TextEdit

TEXT_BOX, GOLD_BOX = "text", "gold"


def list_box(place: str, name: str) -> str:
    return f"{place}-{name}"


def spelled_list(state: AppState, place: str, name: str) -> str:
    return PHRASE_LISTS[name].spell(state.choices_at(place).text_values.get(name, ()))


@action
def start_text(session: Session) -> None:
    if session.state.text or session.state.draft.is_edited:
        session.change(NEW_TEXT, AppState.showing, Draft(new_key(), "", is_own=True))


@action
def open_text(session: Session, key: str) -> None:
    """`key` is a draft's, or a sample's name."""
    if draft := session.state.find(key):
        session.change(NEW_TEXT, AppState.showing, draft)
    elif key in samples():
        session.change(NEW_TEXT, AppState.opened, samples()[key].text)


@action
def remove_text(session: Session) -> None:
    if not (draft := session.state.draft).is_sample:
        session.change("the removal of a text", AppState.without_present_text)
        session.say(f"Removed “{draft.title}”. Undo brings it back.")


@action
def type_text(session: Session, before: str, after: str) -> None:
    _edit(session, TextEdit(before, after))


@action
def paste(
    session: Session, before: str, after: str, pasted: str, over: Literal["all", "part", "nothing"]
) -> None:
    """A paste that replaces everything starts a text, and so does a first one into a sample."""
    state = session.state
    is_new = over == "all" or (over == "nothing" and state.draft.is_sample)
    if not pasted.strip() or (state.text.strip() and not is_new):
        _edit(session, TextEdit(before, after))
        return
    typing = session.typing_in(TEXT_BOX, actions_ago=1)
    if typing and not typing.text.strip():  # The old text was only deleted to make room.
        session.history = typing.began_at
    session.change(NEW_TEXT, AppState.with_new_text, pasted)


def _edit(session: Session, edit: TextEdit) -> None:
    text = edit.applied_to(session.state.text, "\n" if session.state.text else "")
    session.type(TEXT_BOX, text, "the edit", AppState.with_edit, text)


@action
def type_gold(session: Session, before: str, after: str) -> None:
    typed = _typed_list(session, GOLD_BOX, join_entries(session.state.marks.gold), before, after)
    cache = session.caches.get(MAIN)
    shown = cache.latest if cache and cache.features.text == session.state.text else None
    session.type(GOLD_BOX, typed, "the typing", AppState.with_gold, typed, shown)


@action
def type_list(session: Session, place: Place, name: str, before: str, after: str) -> None:
    box = list_box(place, name)
    typed = _typed_list(session, box, spelled_list(session.state, place, name), before, after)
    change = AppState.with_choices, place, RankerChoices.with_values, {name: typed}
    session.type(box, typed, "the typing", *change)


def _typed_list(session: Session, box: str, current: str, before: str, after: str) -> str:
    """While the visitor types, a box holds their own spelling of the list, and not the state's."""
    if typing := session.typing_in(box, actions_ago=1):
        current = typing.text
    typed = TextEdit(before, after).applied_to(current, "; " if current else "")
    check_length(typed)
    return typed
