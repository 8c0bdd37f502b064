"""The format `ukx-tab`, in which a visitor's own browser tab keeps their state and its history.

Every version that was ever released must stay readable: tests/fixtures has one file of each.
"""

import json
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import BaseModel, Field, TypeAdapter

from ukx_core import profile as profiles
from ukx_core.document import Gold
from ukx_core.errors import InputError
from ukx_core.profile import Profile
from ukx_core.teaching.marks import Marks
from ukx_core.ui.state import links
from ukx_core.ui.state.app_state import MAIN, AppState
from ukx_core.ui.state.choices import RankerChoices, TextValues
from ukx_core.ui.state.drafts import Draft
from ukx_core.ui.state.history import NEW_TEXT, History

_MOST_CHARACTERS = 2_000_000  # A browser keeps about 5 MB, and the paste box may need as much.
_HISTORY = TypeAdapter(History)


@dataclass(frozen=True)
class SavedTab:
    token: str
    """It stands in the address for a text that stays in this tab."""
    history: History
    holds_settings: bool = True
    """Versions 1 and 2 left the settings to the address."""


class _Version3(BaseModel):
    format: Literal["ukx-tab"]
    version: Literal[3]
    token: str
    shared: list[str | dict[str, Any]]
    """The texts and profiles. The states in `history` refer to them by position."""
    history: dict[str, Any]


def to_json(token: str, history: History) -> str:
    """Spell out a whole history. If it is too long for a browser, its oldest steps are left out."""
    positions: dict[str | Profile, int] = {}
    states = _HISTORY.dump_python(history, context={"shared": positions}, exclude_defaults=True)
    shared = [each if isinstance(each, str) else profiles.to_object(each) for each in positions]
    stored = {"format": "ukx-tab", "version": 3, "token": token, "shared": shared}
    spelled = json.dumps(stored | {"history": states}, separators=(",", ":"))
    if len(spelled) > _MOST_CHARACTERS and (history.past or history.future):
        newer_half = history.past[(len(history.past) + 1) // 2 :]
        return to_json(token, History(history.present, newer_half))
    return spelled


def from_json(spelled: str) -> SavedTab:
    try:
        stored = json.loads(spelled)
        if stored["version"] in (1, 2):
            return _from_version_2(_Version2.model_validate(stored))
        tab = _Version3.model_validate(stored)
        shared = [each if isinstance(each, str) else _profile(each) for each in tab.shared]
        return SavedTab(
            tab.token, _HISTORY.validate_python(tab.history, context={"shared": shared})
        )
    except (ValueError, TypeError, LookupError, RecursionError) as error:
        raise InputError(
            "This tab holds a text from another version of ukx, which this one cannot read."
        ) from error


def _profile(stored: dict[str, Any]) -> Profile:
    return profiles.from_object(stored, "in this tab")


class _TextOfVersion2(BaseModel):
    text: str
    id: str | int | None = None
    lists: TextValues = {}
    gold: Gold
    stemmed: bool
    rejected: tuple[str, ...] = ()
    is_complete: bool = False
    is_own: bool = True

    @property
    def marks(self) -> Marks:
        return Marks(self.gold, self.stemmed, self.rejected, self.is_complete, self.is_own)


class _Version2(BaseModel):
    """Version 1 is the same without the fields that have defaults."""

    format: Literal["ukx-tab"]
    token: str
    pin: dict[str, str]
    drafts: list[_TextOfVersion2] = Field(min_length=1)
    """The texts that Undo brought back, and last the one in the paste box."""
    marked: list[_TextOfVersion2] = []
    profile: dict[str, Any] | None = None


def _from_version_2(old: _Version2) -> SavedTab:
    state, _ = links.follow(AppState(old.drafts[0].text), old.pin, old.token)
    for each in old.marked:
        state = state.with_draft(Draft(each.text, each.id, each.marks))
    if old.profile:
        state = state.with_choices(MAIN, RankerChoices.with_profile, _profile(old.profile))
    history = None
    for each in old.drafts:
        state = state.opened(each.text)
        state = state.with_draft(replace(state.draft, values=each.lists))
        if each.marks and not each.is_own:
            state = replace(state, labels=each.marks)
        elif each.marks and not state.marks:
            state = state.with_marks(each.marks)
        history = history.after(NEW_TEXT, state) if history else History(state)
    assert history is not None
    return SavedTab(old.token, history, holds_settings=False)
