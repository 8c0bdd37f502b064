"""A visitor is told when a limit on memory is reached, and loses nothing."""

import pytest
from playwright.sync_api import expect

from browser.driver import Server


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    limits = {"UKX_VISITOR_LIMIT_MB": "64", "UKX_SERVER_LIMIT_MB": "8"}
    with Server(tmp_path_factory.mktemp("small"), **limits) as server:
        yield server


def test_a_text_past_a_visitors_limit_is_refused_and_stays_in_the_box(visit, small):
    app, text = visit("?ranker=tfidf", at=small, token=None), "Spring tides rise. " * 15_000
    app.paste(text)
    app.sees("limit is 64 MB for each visitor")
    expect(app.box).to_have_value(text)
    app.paste("Spring tides rise.")
    expect(app.ranking).to_have_text(["Spring tides"])


def test_a_full_server_says_so_keeps_the_results_and_has_room_once_the_files_go(visit, small):
    app = visit("Collection?ranker=tfidf", at=small, token=None)
    app.upload(("tides.txt", b"Spring tides rise."))
    app.press("Extract keyphrases")
    app.sees("tides.txt, by tfidf")
    large = [
        {"name": f"{n}.txt", "mimeType": "text/plain", "buffer": b"Tides. " * 270_000}
        for n in range(5)
    ]
    app.upload(*large)
    app.sees("The upload was not kept.")
    app.sees("this server is full: its limit is 8 MB")
    app.sees("tides.txt, by tfidf")

    app.go("Explore")
    app.go("Collection")
    app.upload(("waves.txt", b"Waves. " * 30_000))
    app.sees("waves.txt: 1 document.")
    app.press("Delete my results")
    expect(app.page.get_by_text("tides.txt, by tfidf")).to_have_count(0)
