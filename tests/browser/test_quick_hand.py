"""Single ways in which a quick hand can lose work, each with a real hand's timing."""

import csv
import io
import json
import random

import pytest
from playwright.sync_api import expect

from browser.hand import Hand
from browser.impatient import DESKTOP, LIST, PHONE
from helpers import EMBEDDED, SAMPLE, phrases

STORM = "A winter storm closed the harbour. The storm surge flooded the fish market."
BEES = "Bees visit apple orchards in spring."
LONGER = " ".join(document.text for document in EMBEDDED.documents[1:3])
HOLD_THE_LINE = """() => {
  const send = WebSocket.prototype.send, held = [];
  WebSocket.prototype.send = function (message) { held.push([this, message]); };
  window.letThrough = () => {
    WebSocket.prototype.send = send;
    for (const [socket, message] of held) socket.send(message);
  };
}"""


def hand_on(app, device=DESKTOP):
    hand = Hand(app.page, random.Random(0), is_finger=device is PHONE)
    app.settle()
    return hand


def test_texts_are_listed_and_each_keeps_its_gold(visit):
    app = visit("?ranker=firstphrases")
    app.paste(STORM)
    app.tab("Gold")
    app.type("Gold phrases", "storm surge")
    app.paste_at_the_cursor(f" {BEES}")
    app.paste(BEES)
    expect(app.textbox("Gold phrases")).to_have_value("")
    app.page.keyboard.press("ControlOrMeta+Z")
    expect(app.textbox("Gold phrases")).to_have_value("storm surge")
    app.choose(LIST, "Bees visit")
    app.press("Remove")
    expect(app.box).to_have_value(f"{STORM} {BEES}")
    app.paste(f"{STORM}\n")
    expect(app.textbox("Gold phrases")).to_have_value("storm surge")
    app.press("New")
    app.sees("Paste or type a text above")
    expect(app.list(LIST).locator("optgroup").first.locator("option")).to_have_count(3)


def test_the_old_result_fades_as_soon_as_the_box_differs(visit):
    app = visit("?ranker=tfidf")
    table = app.view("ranking").locator("[data-kind=view]")
    app.page.evaluate(HOLD_THE_LINE)
    app.box.press("ControlOrMeta+End")
    app.box.press("x")
    assert float(table.evaluate("view => getComputedStyle(view).opacity")) < 0.5
    app.page.evaluate("letThrough()")
    app.sees_heatmap_of(f"{SAMPLE}x")
    expect(table).to_have_css("opacity", "1")


def test_a_drag_right_after_a_paste_ranks_the_new_text(visit):
    hand = hand_on(app := visit("?ranker=agrank", **DESKTOP))
    app.paste_at_the_cursor(LONGER)
    k = hand.drag(app.slider("Early sentences"))
    expect(app.ranking).to_have_text(phrases(LONGER, ranker="agrank", k=k))
    app.settle()
    assert app.value("Early sentences") == k


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_paste_and_at_once_another_page_make_one_step(visit, device):
    hand = hand_on(app := visit("?ranker=agrank&k=3", **device), device)
    app.paste_at_the_cursor(STORM)
    hand.press(app.page.get_by_role("link", name="See each step"))
    app.sees("How AGRank works")
    expect(app.ranking).to_have_text(phrases(STORM, ranker="agrank", k=3))
    app.press("Undo")
    expect(app.ranking).to_have_text(phrases(SAMPLE, ranker="agrank", k=3))
    assert app.query["k"] == "3"


def test_a_change_of_page_that_lands_while_a_reload_begins_is_kept(visit):
    app = visit("?ranker=tfidf")
    app.go("Compare")
    app.page.evaluate("History.prototype.replaceState.call(history, {ukxPage: 'Explore'}, '', '/')")
    app.reload()
    app.sees("Present: tfidf")


def test_every_quick_tick_and_cross_is_in_a_download_that_follows_at_once(visit):
    hand = hand_on(app := visit("?ranker=tfidf&top=20", **DESKTOP))
    app.tab("Export")
    top, marks = phrases(SAMPLE, ranker="tfidf", top=20), {}
    for verbs in (("Accept", "Reject"), ("Reject", "Accept")):
        for row, phrase in enumerate(top):
            hand.press(app.button(f"{verbs[row % 2]} {phrase}"))
            hand.pause(150)
            marks[phrase] = f"{verbs[row % 2].lower()}ed"
    with app.page.expect_download() as download:
        hand.press(app.button("JSON"))
        hand.press(app.view("navigation").get_by_role("link", name="Batch"))
    assert json.loads(download.value.path().read_bytes())["marks"] == marks
    assert len(json.loads(app.page.evaluate("sessionStorage.ukx"))["history"]["past"]) == 40


def test_collection_stands_still_under_the_pointer_and_takes_a_double_click(visit):
    app = visit("Collection", token=None, **DESKTOP)
    app.press("Try a made-up survey")
    expect(app.page.locator(".chip").first).to_be_in_viewport(timeout=90_000)
    hand, chips = hand_on(app), app.page.locator(".chip").all()[:8]
    places = [chip.bounding_box() for chip in chips]
    for chip, place in zip(chips, places, strict=True):
        app.page.mouse.click(place["x"] + 9, place["y"] + 9, delay=80)
        expect(app.view("selection").locator("b")).to_have_text(chip.get_attribute("data-pick"))
    app.settle()
    assert [chip.bounding_box() for chip in chips] == places

    row = app.view("documents").locator("tbody tr").first
    phrase = row.locator("mark").text_content()
    hand.press(row, twice=True)
    app.settle()
    expect(app.page.locator(".why")).to_contain_text(phrase, ignore_case=True)


def test_the_column_boxes_outlast_a_page_and_the_number_of_themes_stays_with_its_file(visit):
    def extract(name, ending):
        rows = [("abstract", "body"), *(("x", each.text + ending) for each in EMBEDDED.documents)]
        csv.writer(table := io.StringIO()).writerows(rows)
        app.upload((name, table.getvalue().encode()))
        app.choose("Column of the text", "body")
        app.press("Extract keyphrases")
        app.sees(f"{name}, by tfidf")
        app.settle()

    app = visit("Collection?ranker=tfidf", token=None)
    extract("first.csv", "")
    usual = app.value("Number of themes")
    app.slide("Number of themes", "End")
    app.go("Explore")
    app.go("Collection")
    app.click("First rows and columns")
    app.shows("Column of the text", "body")
    assert app.value("Number of themes") > usual
    extract("second.csv", " Yes.")
    assert app.value("Number of themes") == usual


def test_a_fault_of_ukx_is_one_message_and_the_page_goes_on(visit, server):
    app = visit("?ranker=tfidf")
    app.page.evaluate("ukx.send(['settings.use_profile', 'main', 99])")
    app.sees("ukx has met a fault of its own")
    assert "IndexError" in server.new_faults()
    app.paste(STORM)
    expect(app.ranking).to_have_text(phrases(STORM, ranker="tfidf"))
