"""A language model on Explore, Compare and Batch. Nothing is sent without a click."""

import pytest
from playwright.sync_api import expect

from browser.driver import Server
from mock_chat import KEY, MockChat

HOSTILE = "<img src=x onerror=alert(1)> *bold*"


@pytest.fixture(scope="module")
def with_model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("llm")
    with (
        MockChat(f"1. coral reefs\n2. marine ecology\n3. {HOSTILE} tag") as mock,
        Server(folder, UKX_CACHE_DIR=str(folder / "cache"), **mock.variables) as server,
    ):
        yield mock, server


def test_the_owner_sends_with_a_click_and_a_visitor_cannot(visit, with_model):
    mock, server = with_model
    send, mock.requests[:] = f"Send the text to {mock.host}", []
    app = visit("?ranker=llm", at=server)
    app.type("Prompt", "Name the topics.\n{text}")
    assert not mock.requests
    app.press(send)
    expect(app.ranking).to_have_text(["coral reefs", "marine ecology", f"{HOSTILE} tag"])
    expect(app.page.locator("table.ranking tr", has_text="not in the text")).to_have_count(2)
    app.click("The raw reply")
    app.sees(f"3. {HOSTILE} tag")
    for tab in ("What a slider does", "Two sliders at once", "Map", "Export"):
        app.tab(tab)
    assert KEY.encode() not in app.download("Explorer") + app.download("Python")
    app.press("Pin the present setting")
    app.press("AGRank")
    app.go("Compare")
    expect(app.view("only-Pinned")).to_contain_text("marine ecology")
    assert [each["messages"][0]["content"][:17] for each in mock.requests] == ["Name the topics.\n"]
    assert KEY not in app.page.url + app.page.evaluate("JSON.stringify(sessionStorage)")

    visitor = visit("?ranker=llm", at=server, token=None)
    visitor.sees("has not opened a language model to visitors")
    expect(visitor.button(send)).to_have_count(0)
    expect(visitor.page.get_by_label("Endpoint", exact=True)).to_have_count(0)

    app = visit("?ranker=llm", at=server)
    with MockChat("") as other:
        app.type("Endpoint", other.url)
        app.press(f"Send the text to {other.host}")
        app.sees("The model's reply is empty.")
        assert KEY not in str(other.requests)
    app.type("Endpoint", "")
    app.sees(send)


def test_batch_says_what_it_sends_and_scores_absent_phrases(visit, with_model):
    mock, server = with_model
    mock.requests.clear()
    app = visit("Batch", at=server)
    app.type("Documents", "3")
    app.set_rankers("llm", "tfidf")
    app.sees("When you press Run, llm sends 3 requests")
    assert not mock.requests
    app.press("Run")
    app.wait_for_the_run()
    expect(app.view("causes")).to_contain_text("not in the text")
    with app.page.expect_download() as download:
        app.view("causes").get_by_role("button", name="PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")

    app.choose("Protocol", "absent")
    expect(app.view("batch-scores")).to_contain_text("F1@O")
    app.click("Signatures and exports")
    app.choose("mark gains over", "tfidf")
    assert b"a gain over tfidf" in app.download("Markdown")
    app.choose("Sliders of", "llm")
    app.type("Prompt", "Name the topics.")
    app.sees("out of date")
    assert len(mock.requests) == 3
