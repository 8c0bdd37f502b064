"""A short walk of an impatient visitor. `benchmarks/impatient_walk.py` takes a long one."""

import pytest

from browser.impatient import DESKTOP, PAGES, PHONE, ImpatientVisitor


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_screen_is_what_the_actions_imply(visit, device):
    visitor = ImpatientVisitor(visit(token=None, **device), seed=1, is_phone=device is PHONE)
    visitor.walk(30)
    assert {page for move, page in visitor.done if move == "go"} == set(PAGES)
