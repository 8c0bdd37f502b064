"""Who is looking, and what the server keeps for them."""

import gc
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from ukx_core.system import access
from ukx_core.ui.hosting import gate
from ukx_core.ui.hosting.memory import MEGABYTE, Account, Claim, upload_limit

Work = TypeVar("Work")

_WORTH_COLLECTING = 10 * MEGABYTE  # The garbage collector stops every page for a moment.
_VISITOR_SECONDS = 3600
_TAB_SECONDS = 180  # A tab that has only lost its connection comes back within this time.


class Visitor:
    """One browser, or all of the owner's. Its pages' work outlasts a reload."""

    def __init__(self, *, is_owner: bool) -> None:
        self.is_owner = is_owner
        self.account = Account(is_limited=not is_owner)
        self.last_seen = time.monotonic()
        self._work: dict[Callable[[Account], Any], Any] = {}
        self.saved_tab: str | None = None
        """The server saves a tab's state here if the browser refuses to."""
        self._tab_claim: Claim | None = None

    def keep_tab(self, saved: str) -> None:
        self.saved_tab = self._tab_claim = None
        self.account.hold(claim := Claim(), len(saved))
        self.saved_tab, self._tab_claim = saved, claim

    @property
    def upload_limit(self) -> int:
        """Return how many bytes one of this visitor's files may have."""
        anyones = int(st.get_option("server.maxUploadSize")) * MEGABYTE
        return anyones if self.is_owner else min(anyones, upload_limit())

    def work(self, kind: Callable[[Account], Work]) -> Work:
        """Return what this visitor has on the server for one page."""
        if kind not in self._work:
            self._work[kind] = kind(self.account)
        found: Work = self._work[kind]
        return found

    @property
    def is_busy(self) -> bool:
        return any(work.busy for work in list(self._work.values()))

    def delete_results(self) -> None:
        if not self.is_busy:
            self._work.clear()


@dataclass
class Tab:
    """One Streamlit session."""

    session_id: str
    visitor: Visitor
    last_seen: float = field(default_factory=time.monotonic)


_owner = Visitor(is_owner=True)
_by_cookie: dict[str, Visitor] = {}
_tabs: WeakValueDictionary[str, Tab] = WeakValueDictionary()


def current_tab() -> Tab:
    context = get_script_run_ctx()
    assert context is not None
    if (tab := _tabs.get(context.session_id)) is None:
        tab = Tab(context.session_id, _identify())
        _tabs[tab.session_id] = st.session_state.tab = tab
        tab.visitor.last_seen = tab.last_seen
    return tab


def current() -> Visitor:
    return current_tab().visitor


def is_owner() -> bool:
    return current().is_owner


def current_access() -> access.Access:
    """A thread that belongs to no page counts as a visitor's, so that forgetting is safe."""
    is_page = get_script_run_ctx(suppress_warning=True) is not None
    if is_page and is_owner():
        return access.OWNER
    return replace(access.VISITOR, upload_bytes=upload_limit())


def _identify() -> Visitor:
    if gate.is_owner(st.context.cookies, st.context.headers):
        return _owner
    name = st.context.cookies.get(gate.VISITOR_COOKIE) or secrets.token_hex(16)
    return _by_cookie.setdefault(name, Visitor(is_owner=False))


def forget_absent(is_open: Callable[[str], bool], close: Callable[[str], None]) -> None:
    """Free what closed tabs and departed visitors hold. Both functions take a session's id."""
    now, held = time.monotonic(), 0
    for reference in _tabs.valuerefs():
        if (tab := reference()) is None:
            continue
        if is_open(tab.session_id):
            tab.last_seen = tab.visitor.last_seen = now
        elif now - tab.last_seen > _TAB_SECONDS:
            close(tab.session_id)
            _tabs.pop(tab.session_id, None)
            held += tab.visitor.account.held
    for name, visitor in list(_by_cookie.items()):
        if visitor.is_busy:
            visitor.last_seen = now
        elif now - visitor.last_seen > _VISITOR_SECONDS:
            _by_cookie.pop(name).delete_results()
            held += visitor.account.held
    if held > _WORTH_COLLECTING:
        gc.collect()
