"""Two systems side by side on Batch."""

import csv
import io
import json
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

import ukx_core
from browser.driver import Server
from helpers import EMBEDDED, ROOT

DOCUMENTS = [
    {"id": each.id, "text": each.text, "keyphrases": each.keyphrases, "desk": f"<i>{n % 2}"}
    for n, each in enumerate(EMBEDDED.documents)
]
RANKERS = ["tfidf", "textrank"]


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    """Other tests' runs and notes would show here."""
    with Server(tmp_path_factory.mktemp("errors")) as running:
        yield running


def run_batch(visit, server, tmp_path, **options):
    app = visit("Batch", at=server, height=2400, **options)
    app.choose("Dataset", "your own files")
    (tmp_path / "mine.jsonl").write_text("\n".join(map(json.dumps, DOCUMENTS)))
    app.upload(tmp_path / "mine.jsonl")
    app.sees("mine.jsonl: 20 documents")
    app.set_rankers(*RANKERS)
    press_run(app)
    return app


def press_run(app):
    app.press("Run")
    app.wait_for_the_run()
    app.sees("Gold phrases in the top ten")
    app.settle()


def pick(app, key, title):
    app.view(key).locator(f'[data-pick="{title}"]').first.click()
    app.settle()


def saved(app, key, label):
    with app.page.expect_download() as download:
        app.view(key).get_by_text(label, exact=True).click()
    return Path(download.value.path()).read_bytes()


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_from_a_bar_to_its_examples_and_notes_and_back_from_explore(visit, own_server, tmp_path):
    app, pair = (
        run_batch(visit, own_server, tmp_path),
        ukx_core.evaluate(DOCUMENTS, RANKERS).compare(),
    )
    subject = app.view("example").locator(".subject")
    assert [int(row["gold phrases"]) for row in rows_of(saved(app, "gold", "CSV"))] == [
        row["gold phrases"] for row in pair.gold()
    ]
    assert saved(app, "totals", "LaTeX").decode() == pair.totals().latex()
    assert saved(app, "causes", "PNG").startswith(b"\x89PNG")

    pick(app, "gold", "only by textrank")
    app.press("Next")
    second = (examples := pair.examples("only by textrank"))[1]
    app.sees(f"2 of {len(examples)}")
    expect(subject).to_have_text(f"Document {second['id']} · {second['phrase']} (gold)")
    verdicts = app.view("example").locator(".verdict")
    rank = second["in textrank"].removeprefix("hit, rank ")
    expect(verdicts).to_have_text([re.compile("✕ Missed"), f"✓ Found at rank {rank}."])
    expect(app.view("example").locator(".text:has(.selected):has(.gold)")).to_have_count(2)
    expect(app.view("example").locator(".total")).to_have_count(2)

    app.type("Tags", "<b>long")
    app.textbox("Note").fill("=rare words")
    app.press("Next")  # The note is still being typed, and belongs to the example that is left.
    app.sees(f"3 of {len(examples)}")
    expect(app.textbox("Note")).to_have_value("")
    app.press("Previous")
    app.press("Open in Explore with tfidf")
    app.sees_heatmap_of(next(d["text"] for d in DOCUMENTS if d["id"] == second["id"]))
    app.go("Batch")
    app.sees(f"2 of {len(examples)}")
    expect(app.textbox("Note")).to_have_value("=rare words")

    press_run(app)
    app.tab("Tags")
    assert rows_of(saved(app, "tags", "CSV")) == [
        {"tag": "<b>long", "examples of tfidf": "1", "examples of textrank": "0"}
    ]
    app.click("Signatures and exports")
    (noted,) = [row for row in rows_of(app.download("All phrases")) if row["note"]]
    assert (noted["phrase"], noted["note"]) == (second["phrase"], "'=rare words")
    assert json.loads(app.download("Run 1"))["annotations"][0]["tags"] == ["<b>long"]

    app.tab("Documents")
    expect(subject).to_contain_text(f"Document {pair.documents()[0]['id']} ")
    pointed_at = app.click_point(app.view("documents").locator(".point").last)
    assert pointed_at.partition(":")[0] in [each["id"] for each in DOCUMENTS]
    expect(subject).to_contain_text(f"Document {pointed_at.partition(':')[0]} ")
    app.view("example").locator(".phrase[data-rank='1']").first.click()
    expect(verdicts.first).to_contain_text("at rank 1.")

    app.tab("Slices")
    app.choose("Slice by", "desk")
    pick(app, "slices", "desk: <i>1")
    app.sees("1 of 10")
    expect(subject).to_contain_text(f"Document {pair.examples('desk: <i>1')[0]['id']} ")
    app.reload()
    app.shows("Slice by", "desk")
    assert [row["gold"] for row in rows_of(saved(app, "slices", "CSV"))] == [
        str(row["gold"]) for row in pair.slices() if row["field"] == "desk"
    ]


def test_a_visitor_adds_other_sliders_a_saved_run_and_another_tool(visit, own_server, tmp_path):
    app = run_batch(visit, own_server, tmp_path, token=None)
    app.choose("First system", "textrank")
    app.click("Add a system")
    app.press("Keep textrank as it is, to compare it with other sliders")
    app.choose("Sliders of", "textrank")
    app.slide("Window", "End")
    expect(app.view("totals").locator("td:first-child")).to_have_text(
        ["textrank window=20", "textrank", "their union"]
    )
    app.press("Take out textrank")
    app.choose("A saved run", "textrank")
    app.shows("Second system", "textrank")

    def upload(name, identity):
        listed = {"id": identity, "keyphrases": ["the moon", "coral reefs"]}
        (tmp_path / name).write_text(json.dumps(listed))
        app.upload(tmp_path / name, label="Another tool's predictions")

    upload("wrong.jsonl", "nobody")
    app.sees("wrong.jsonl has the id nobody, which mine.jsonl does not")
    upload("other.jsonl", DOCUMENTS[0]["id"])
    app.shows("Second system", "other")
    app.shows("First system", "textrank window=20")
    pick(app, "causes", "other: unrelated")
    expect(app.view("example")).to_contain_text("ukx has only this tool's phrases")
    tool = app.view("example").locator("section").last
    expect(tool.locator(".phrase").first).to_have_attribute("data-badge", "2")

    app.choose("Second system", "none")
    app.tab("Documents")
    app.sees("Words in the document")


def test_a_paper_needs_its_datasets_and_says_so_first(visit):
    app = visit("Batch")
    app.tab("Papers")
    app.sees("Inspec is not on this machine")
    app.sees("A dataset that is not on this machine is left out")
    expect(app.page.get_by_role("button", name="Reproduce")).to_be_disabled()


def test_a_paper_is_reproduced_on_the_page(visit, tmp_path):
    sources = ROOT.parent / "shared" / "benchmarks" / "sources"
    if not sources.exists():
        pytest.skip("needs the public datasets")
    with Server(tmp_path, UKX_DATA_DIR=str(sources)) as server:
        app = visit("Batch", at=server)
        app.type("Documents", "1")
        app.tab("Papers")
        app.sees("a subset, the first 1 of")
        app.press("Reproduce")
        expect(app.view("reproduction")).to_contain_text("first 1 of 500", timeout=240_000)
        app.settle()
        assert "table-3.tex" in zipfile.ZipFile(io.BytesIO(app.download("All files"))).namelist()


def test_notes_are_saved_as_typed_shared_by_tabs_and_marked_when_they_are_not(
    visit, own_server, tmp_path
):
    app = run_batch(visit, own_server, tmp_path)
    app.tab("Documents")
    other = visit("Batch", at=own_server)
    other.tab("Documents")
    for tag in ("late phrase", "late"):
        app.page.locator("input[list]").fill(tag)
        app.page.keyboard.press("Enter")
        app.press("Next")
    app.press("Previous")
    expect(app.view("example-tags").locator("button")).to_have_text(["late"])
    app.press("Previous")
    app.textbox("Note").press_sequentially("never entered")
    app.reload()
    expect(app.textbox("Note")).to_have_value("never entered")
    other.type("Note", "from another tab")
    expect(other.textbox("Note")).to_have_value("never entered from another tab")

    store = own_server.folder / "runs" / "notes.sqlite"
    store.rename(tmp_path / "away")
    store.mkdir()
    app.type("Tags", "waiting")
    app.sees("Your latest tags and notes are not saved")
    store.rmdir()
    (tmp_path / "away").rename(store)
    app.press("Try again")
    expect(app.view("example-tags").locator("button")).to_have_text(["late phrase", "waiting"])
    expect(app.page.get_by_text("not saved")).to_have_count(0)

    app.press("Run")
    app.wait_for_the_run()
    app.tab("Saved runs")
    app.sees("2 saved.")
    app.view("saved-runs").get_by_role("cell", name="textrank").click()
    app.type("Your name for this run", "<b>mine")
    expect(app.view("saved-runs").get_by_role("row", name="✓")).to_contain_text("<b>mine")
    app.press("Delete…")
    app.press("Delete")
    app.sees("1 saved.")
    assert len(list(own_server.folder.glob("runs/*.json"))) == 1
