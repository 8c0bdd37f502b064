"""One browser tab's history on the server. Every change of the state goes through here."""

import secrets
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self
from weakref import WeakValueDictionary

from ukx_core.encoding.models import Models
from ukx_core.errors import InputError
from ukx_core.evaluation.samples import first_sample
from ukx_core.profile import Profile
from ukx_core.rankers.prompting.chat import Question
from ukx_core.ui.hosting.visitors import Visitor
from ukx_core.ui.state import page_titles, tab_format
from ukx_core.ui.state.app_state import AppState, Pick
from ukx_core.ui.state.history import History
from ukx_core.ui.state.ranking_cache import RankingCache
from ukx_core.ui.state.results import Result
from ukx_core.ui.state.uploads import ReceivedFile

Change = Callable[..., AppState]

by_secret: "WeakValueDictionary[str, Session]" = WeakValueDictionary()


@dataclass(frozen=True)
class Typing:
    """What a box holds while the visitor is typing in it and doing nothing else."""

    box: str
    text: str
    began_at: History
    number: int
    """That of the latest action that typed."""


@dataclass(frozen=True)
class Toast:
    number: int
    """That of the action which it answers."""
    text: str
    is_error: bool


class Session:
    def __init__(self, visitor: Visitor, secret: str = "", page: str = page_titles.EXPLORE) -> None:
        self.visitor, self.page = visitor, page
        self.secret = secret or secrets.token_hex(16)
        """Only its own browser tab knows this, so it also guards the tab's files."""
        self.token = secrets.token_hex(4)
        """It stands in the address for a text that stays in this tab."""
        self.history = History(AppState.of(first_sample()))
        self.taken = 0
        """The browser numbers its actions, and this is the number of the last one carried out."""
        self.lock = threading.Lock()
        self.saved: str | None = None
        self.is_resumed = False
        self.holds_settings = False
        """Whether the tab had saved its settings, which are then newer than the address."""
        self.link_problems: list[str] = []
        self.notice = ""
        """It concerns the text that shows on arrival, and goes when the text changes."""
        self.toasts: deque[Toast] = deque(maxlen=5)
        self.caches: dict[str, RankingCache] = {}
        self.learned: Result[Profile] | None = None
        self.received: dict[str, ReceivedFile] = {}
        """The files that the browser has sent ahead of the action that uses them."""
        self.upload_refusal = ""
        self.downloads: dict[str, Callable[[], str | bytes]] = {}
        self.unsent: dict[str, Question] = {}
        """What the page's buttons offer to send to a language model."""
        self._typing: Typing | None = None
        by_secret[self.secret] = self

    @property
    def state(self) -> AppState:
        return self.history.present

    @property
    def models(self) -> Models:
        """A saved state comes from the browser, so only the owner's may name a device."""
        return Models.choose(device=self.state.device if self.visitor.is_owner else None)

    def change(self, action: str, change: Change, *args: Any, **fields: Any) -> None:
        """Apply a method of `AppState`. `action` describes the step for Undo."""
        before = self.state
        self.history = self.history.after(action, change(before, *args, **fields))
        if self.state != before:
            self.link_problems = []
        if self.state.text != before.text:
            self.notice = ""

    def pick(self, name: str, value: Pick) -> None:
        self.change("", AppState.with_pick, name, value)

    def fill_in(self, change: Change, *args: Any, **fields: Any) -> None:
        """Set a default that the visitor did not ask for, and so cannot undo."""
        self.history = replace(self.history, present=change(self.state, *args, **fields))

    def say(self, text: str, *, is_error: bool = False) -> None:
        self.toasts.append(Toast(self.taken, text, is_error))

    def typing_in(self, box: str, *, actions_ago: int = 0) -> Typing | None:
        typing = self._typing
        is_live = typing and (typing.box, typing.number) == (box, self.taken - actions_ago)
        return typing if is_live else None

    def type(self, box: str, text: str, action: str, change: Change, *args: Any) -> None:
        """Typing arrives in parts. Each replaces the last, so that Undo sees one step."""
        earlier = self.typing_in(box, actions_ago=1)
        began_at = earlier.began_at if earlier else self.history
        typed = change(began_at.present, *args)
        self.history = began_at
        self.change(action, lambda _: typed)
        self._typing = Typing(box, text, began_at, self.taken)

    def save(self) -> str:
        self.saved = tab_format.to_json(self.token, self.history)
        return self.saved

    def restore(self, saved: str) -> None:
        """Go on from what the browser tab has saved."""
        try:
            tab = tab_format.from_json(saved)
        except InputError as error:
            self.notice = str(error)
            return
        self.token, self.history, self.holds_settings = tab.token, tab.history, tab.holds_settings
        self.is_resumed = True

    def take_over(self, earlier: Self) -> None:
        """Go on from the tab's session before a reload, so that no action is carried out twice."""
        with earlier.lock:
            self.token, self.history = earlier.token, earlier.history
            if earlier.taken > self.taken:  # The address has not heard of the last actions.
                self.page = earlier.page
            self.taken, self._typing, self.learned = earlier.taken, earlier._typing, earlier.learned
            self.is_resumed = self.holds_settings = True
            self.caches, earlier.caches = earlier.caches, {}
            self.received, self.unsent = earlier.received, earlier.unsent
