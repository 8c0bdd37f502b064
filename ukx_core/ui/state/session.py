"""One browser tab's history on the server. Every change of the state goes through here."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from ukx_core.encoding.models import Models
from ukx_core.errors import InputError, ParameterError
from ukx_core.ui.hosting.visitors import Visitor
from ukx_core.ui.state import links, tab_format
from ukx_core.ui.state.app_state import MAIN, AppState, Pick
from ukx_core.ui.state.history import NEW_TEXT, History
from ukx_core.ui.state.ranking_cache import RankingCache
from ukx_core.ui.state.samples import first_sample

NOT_TRAVELLED = (
    "This link was made from a pasted text, and the text did not travel with it: only the "
    "settings did. Paste the text to see the same ranking."
)


Change = Callable[..., AppState]


@dataclass(frozen=True)
class Typing:
    """What a text box held when the visitor left the page, before it was sent."""

    box: str
    text: str


class Session:
    """It starts from the link that opened the page. Then the browser says what it has saved."""

    def __init__(self, visitor: Visitor, link: links.Query) -> None:
        self.visitor, self.link, self.token = visitor, link, secrets.token_hex(4)
        state, self.link_problems = links.follow(AppState(first_sample()), link, self.token)
        self.history = History(state)
        self.notice = ""
        """It concerns the text that shows on arrival, and goes when the text changes."""
        self.caches: dict[str, RankingCache] = {}
        self.is_restored = False
        self._early_changes: list[Callable[[], None]] = []

    @property
    def state(self) -> AppState:
        return self.history.present

    @property
    def models(self) -> Models:
        """A saved state comes from the browser, so only the owner's may name a model."""
        return Models.choose(**self.state.models) if self.visitor.is_owner else Models.choose()

    def change(self, action: str, change: Change, *args: Any, **fields: Any) -> None:
        """Apply a method of `AppState`. `action` describes the step for Undo."""
        before = self.state
        self.history = self.history.after(action, change(before, *args, **fields))
        if self.state != before:
            self.link_problems = []
        if self.state.text != before.text:
            self.notice = ""
        if not self.is_restored:
            self._early_changes.append(lambda: self.change(action, change, *args, **fields))

    def pick(self, name: str, value: Pick) -> None:
        self.change("", AppState.with_pick, name, value)

    def type(self, box: str, text: str) -> None:
        cache = self.caches.get(MAIN)
        shown = cache.latest if cache and cache.features.text == self.state.text else None
        action = NEW_TEXT if box == "text" else "the typing"
        self.change(action, AppState.with_typing, box, text, shown)

    def fill_in(self, change: Change, *args: Any, **fields: Any) -> None:
        """Set a default that the visitor did not ask for, and so cannot undo."""
        self.history = replace(self.history, present=change(self.state, *args, **fields))

    def undo(self) -> str | None:
        """Return the action that was undone, if there was one."""
        if not self.history.past:
            return None
        self.history = self.history.undone()
        return self.history.future[-1].action

    def redo(self) -> str | None:
        if not self.history.future:
            return None
        self.history = self.history.redone()
        return self.history.past[-1].action

    def save(self) -> str:
        return tab_format.to_json(self.token, self.history)

    def restore(self, saved: str | None, unsent: Typing | None, *, is_return: bool) -> None:
        """Go on from what the browser tab has saved.

        After a reload, Back or Forward (`is_return`) the saved state is newer than the address.
        Any other link is a step on top of it, and so is what the visitor has done since arriving.
        """
        problems, notice, self.is_restored = self.link_problems, "", True
        try:
            tab = tab_format.from_json(saved) if saved else None
        except InputError as error:
            tab, notice = None, str(error)
        if tab:
            self.token, self.history = tab.token, tab.history
        follows_link = not (tab and tab.holds_settings and is_return)
        if tab and follows_link:
            if links.follow(self.state, self.link, self.token)[0].text != self.state.text:
                self.take_unsent(unsent)  # It belongs to the text that the link replaces.
                unsent = None
            self.change("the link", lambda state: links.follow(state, self.link, self.token)[0])
        self.take_unsent(unsent)
        if follows_link and self.link.get(links.OWN_TEXT, self.token) != self.token:
            notice = notice or NOT_TRAVELLED
        self.link_problems, self.notice = problems if follows_link else [], notice
        for repeat in self._early_changes if tab else ():
            repeat()
        self._early_changes = []

    def take_unsent(self, unsent: Typing | None) -> None:
        if unsent:
            with suppress(ParameterError):  # The box may be one that this version lacks.
                self.type(unsent.box, unsent.text)
