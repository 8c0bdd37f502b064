"""Only a browser that has opened the printed link is the owner's."""

import sqlite3
import sys

import pytest
from playwright.sync_api import expect

from browser.driver import Server
from helpers import ROOT

LABELLED = b"text,keywords\nSecret tides rise.,tides\n"


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    """`streamlit run app.py`, with a secret of its own and a browser that only notes its link."""
    folder = tmp_path_factory.mktemp("owner")
    browser = folder / "browser.py"
    browser.write_text("import sys\nopen('opened', 'w').write(sys.argv[1])\n")
    server = Server(
        folder, UKX_TOKEN="", UKX_CACHE_DIR=str(folder / "cache"),
        STREAMLIT_SERVER_HEADLESS="false", BROWSER=f"{sys.executable} {browser} %s",
    )  # fmt: skip
    with server.by_streamlit(ROOT / "app.py"):
        server.secret = server.printed_link().partition("?")[2]
        yield server


def is_owners(app):
    app.go("Collection")
    app.sees("No labels are needed")
    has_path_box = app.page.get_by_text("path of a file").count() == 1
    assert app.page.get_by_text("Visitor", exact=True).first.is_visible() != has_path_box
    return has_path_box


def cached_entries(server):
    path = server.folder / "cache" / "features.sqlite"
    return sqlite3.connect(path).execute("SELECT count(*) FROM entries").fetchone()[0]


def test_the_printed_link_makes_the_owner_and_leaves_the_address(visit, started):
    owner = visit(f"Graph?ranker=tfidf&{started.secret}", at=started, token=None)
    assert owner.page.url.startswith(f"{started.url}/Graph?ranker=tfidf")
    assert "token" not in owner.query
    assert "ukx_owner" not in owner.page.evaluate("document.cookie")
    owner.reload()
    assert is_owners(owner)


@pytest.mark.parametrize("query", ["", "?token=", "?token=wröng"])
def test_any_other_browser_is_a_visitor(visit, started, query):
    assert not is_owners(visit(f"Collection{query}", at=started, token=None))


def test_the_link_on_the_browsers_command_line_works_once(visit, started):
    first = visit("Collection", at=started, token=None)
    link = (started.folder / "opened").read_text()
    assert started.secret not in link
    first.page.goto(link)
    assert is_owners(first)
    assert not is_owners(visit("Collection?" + link.partition("?")[2], at=started, token=None))


def test_only_the_owners_texts_and_runs_reach_the_disk(visit, started):
    def work(app):
        app.paste("Secret tides rise over the causeway.")
        app.go("Batch")
        app.choose("Dataset", "your own files")
        app.upload(("secret.csv", LABELLED))
        app.press("Run")
        app.sees("secret.csv under standard")

    owner = visit(f"?{started.secret}", at=started, token=None)
    before = cached_entries(started)
    work(visit(at=started, token=None))
    assert cached_entries(started) == before
    assert not (started.folder / "runs").exists()

    work(owner)
    assert cached_entries(started) > before
    assert len(list((started.folder / "runs").glob("*.json"))) == 3
    visitor = visit("Batch", at=started, token=None)
    visitor.tab("Saved runs")
    visitor.sees("0 saved.")


def test_under_streamlit_run_the_list_follows_a_slider_that_is_still_held(visit, started):
    app = visit(at=started, token=None)
    expect(app.ranking).to_have_count(10)
    before = app.ranking.all_inner_texts()
    app.grab("Specificity")
    app.drag("Specificity", 0)
    expect(app.ranking).not_to_have_text(before)
    assert "specificity" not in app.query


def test_a_dataset_is_offered_with_its_terms_and_only_to_the_owner(visit, started):
    download = "I accept these terms: download DUC2001"
    for query, buttons in ((started.secret, 1), ("", 0)):
        app = visit(f"?collection=duc2001&{query}", at=started, token=None)
        expect(app.ranking).to_have_count(10)
        for go_on in (lambda app: app.go("Case studies"), choose_duc, lambda app: None):
            app.sees("NIST releases its texts only under signed agreements")
            expect(app.page.get_by_role("button", name=download)).to_have_count(buttons)
            go_on(app)
        expect(app.page.get_by_role("button", name="Run", exact=True)).to_be_disabled()


def choose_duc(app):
    app.go("Batch")
    app.choose("Dataset", "duc2001")
