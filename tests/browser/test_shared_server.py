import re

import pytest
from playwright.sync_api import expect

import ukx_core
from browser.driver import Server
from helpers import EMBEDDED, ROOT


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shared")
    server = Server(folder, UKX_CACHE_DIR=str(folder / "cache"))
    with server.by_streamlit(ROOT / "serve.py"):
        yield server


def test_visitors_see_only_their_own_and_nothing_is_written(visit, shared):
    owner = visit(at=shared)
    owner.paste("Secret tides rise.")
    expect(owner.ranking).to_have_text(["Secret tides"])
    expect(owner.page.get_by_text("Device", exact=True)).to_have_count(0)
    owner.go("Batch")
    owner.choose("Dataset", "your own files")
    expect(owner.page.get_by_text("path of a file")).to_have_count(0)
    owner.upload(("secret.csv", b"text,keywords\nSecret tides rise.,tides\n"))
    owner.press("Run")
    owner.sees("secret.csv under standard")
    owner.page.reload()
    owner.sees("secret.csv under standard")

    other = visit("Batch?model=/etc", at=shared)
    expect(other.page).not_to_have_url(re.compile("model"))
    other.tab("Saved runs")
    other.sees("in memory only")
    other.sees("0 saved.")
    assert "secret" not in other.page.content().lower()
    other.go("Explore")
    expect(other.ranking).to_have_count(10)
    assert "secret" not in other.page.content().lower()
    assert [path for path in shared.folder.rglob("*") if path.is_file()] == []


def test_ten_visitors_at_once_get_what_they_would_alone_while_a_batch_runs(visit, shared):
    texts = [record.text for record in EMBEDDED.documents[10:]]
    visitors = [visit(at=shared, height=700) for _ in texts]
    batch = visit("Batch", at=shared)
    batch.press("Run")
    batch.sees("Cancel")
    for app, text in zip(visitors, texts, strict=True):
        box = app.page.get_by_role("textbox", name="Paste your text")
        box.fill(text)
        box.blur()
    for app, text in zip(visitors, texts, strict=True):
        expect(app.ranking).to_have_text([k.text for k in ukx_core.extract(text)])
    visitors[0].slide("Position", "End")
    expect(visitors[0].ranking).to_have_text(
        [k.text for k in ukx_core.extract(texts[0], position=2)]
    )
