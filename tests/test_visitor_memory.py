import gc
import tomllib
from types import SimpleNamespace
from weakref import WeakValueDictionary

import pytest

from helpers import ROOT
from ukx_core.ui import server
from ukx_core.ui.hosting import visitors
from ukx_core.ui.hosting.memory import MEGABYTE, Account, NoRoom


class Result:
    busy = False

    def __init__(self, account=None):
        self.account = account


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setenv("UKX_VISITOR_LIMIT_MB", "10")
    monkeypatch.setenv("UKX_SERVER_LIMIT_MB", "15")
    gc.collect()


def test_a_visitor_is_refused_past_their_limit_until_something_of_theirs_is_gone():
    account, first, second = Account(is_limited=True), Result(), Result()
    first.cycle = first
    account.hold(first, 6 * MEGABYTE)
    with pytest.raises(NoRoom, match=r"already use 6 MB.*10 MB for each visitor"):
        account.hold(second, 6 * MEGABYTE)
    del first
    account.hold(second, 6 * MEGABYTE)
    assert account.held == 6 * MEGABYTE


def test_a_full_server_refuses_a_newcomer_but_not_the_owner():
    early, late, result = Account(is_limited=True), Account(is_limited=True), Result()
    early.hold(result, 9 * MEGABYTE)
    Account(is_limited=False).hold(result, 900 * MEGABYTE)
    with pytest.raises(NoRoom, match=r"server is full.*15 MB"):
        late.hold(result, 7 * MEGABYTE)
    late.hold(result, 6 * MEGABYTE)
    assert (early.held, late.held) == (9 * MEGABYTE, 6 * MEGABYTE)


@pytest.mark.parametrize(
    ("minutes", "is_open", "is_busy", "is_kept"),
    [
        (59, False, False, True),
        (61, False, False, False),
        (61, True, False, True),
        (61, False, True, True),
    ],
)
def test_results_go_an_hour_after_the_last_tab(monkeypatch, minutes, is_open, is_busy, is_kept):
    visitor, closed = visitors.Visitor(is_owner=False), []
    visitor.account.hold(visitor.work(Result), MEGABYTE)
    visitor.work(Result).busy = is_busy
    tab = visitors.Tab("session", visitor)
    monkeypatch.setattr(visitors, "_by_cookie", {"cookie": visitor})
    monkeypatch.setattr(visitors, "_tabs", WeakValueDictionary(session=tab))
    later = tab.last_seen + 60 * minutes
    monkeypatch.setattr(visitors, "time", SimpleNamespace(monotonic=lambda: later))
    visitors.forget_absent(lambda session: is_open, closed.append)
    assert visitor.account.held == (MEGABYTE if is_kept else 0)
    assert closed == ([] if is_open else ["session"])


def test_streamlit_still_knows_a_closed_tab_when_its_memory_is_freed():
    options = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text("utf-8"))["server"]
    assert options["disconnectedSessionTTL"] > visitors._TAB_SECONDS + server._TIDY_SECONDS
