"""The format `ukx-tab`, in which a visitor's own browser tab keeps their state and its history."""

import json
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from ukx_core import profile as profiles
from ukx_core.errors import InputError
from ukx_core.profile import Profile
from ukx_core.saved_format import Json, SavedFormat
from ukx_core.ui.state import tab_migrations
from ukx_core.ui.state.history import History

_MOST_CHARACTERS = 2_000_000  # A browser keeps about 5 MB, and unsent typing may need the rest.
_HISTORY = TypeAdapter(History)


@dataclass(frozen=True)
class SavedTab:
    token: str
    history: History
    holds_settings: bool


@dataclass(frozen=True)
class _StoredTab:
    token: str
    shared: list[str | Json]
    """The texts and profiles. The states in `history` refer to them by position."""
    history: Json
    holds_settings: bool = True
    """Versions 1 and 2 left the settings to the address."""


_FORMAT = SavedFormat("ukx-tab", _StoredTab, tab_migrations.MIGRATIONS)


def to_json(token: str, history: History) -> str:
    """Spell out a whole history. If it is too long for a browser, its oldest steps are left out."""
    positions: dict[str | Profile, int] = {}
    states = _HISTORY.dump_python(history, context={"shared": positions}, exclude_defaults=True)
    shared = [each if isinstance(each, str) else profiles.to_object(each) for each in positions]
    spelled = json.dumps(_FORMAT.dump(_StoredTab(token, shared, states)), separators=(",", ":"))
    if len(spelled) > _MOST_CHARACTERS and (history.past or history.future):
        newer_half = history.past[(len(history.past) + 1) // 2 :]
        return to_json(token, History(history.present, newer_half))
    return spelled


def from_json(spelled: str) -> SavedTab:
    tab = _FORMAT.parse(spelled, "What this tab has saved")
    shared: list[Any] = [
        each if isinstance(each, str) else profiles.from_object(each, "in this tab")
        for each in tab.shared
    ]
    try:
        history = _HISTORY.validate_python(tab.history, context={"shared": shared})
    except (ValueError, TypeError, LookupError, RecursionError) as error:
        raise InputError("What this tab has saved is damaged, and cannot be read.") from error
    return SavedTab(tab.token, history, tab.holds_settings)
