"""Models, layers and heads as parameters, and the plots that can be explored."""

import re

from playwright.sync_api import expect

import ukx_core
from helpers import SAMPLE, phrases
from ukx_core.encoding.catalog import DEFAULT_SENTENCE_MODEL


def test_a_link_holds_the_model_and_only_the_owner_names_a_new_one(visit):
    app = visit(f"?ranker=joint&model={DEFAULT_SENTENCE_MODEL}&layer=3", token=None)
    expected = phrases(SAMPLE, ranker="joint", model=DEFAULT_SENTENCE_MODEL, layer=3)
    assert expected != phrases(SAMPLE, ranker="joint")
    expect(app.ranking).to_have_text(expected)
    app.click("Model and layer")
    expect(app.page.get_by_label("Hub name or folder")).to_have_count(0)
    app.type("Layer", "9")
    expect(app.page.get_by_test_id("stAlert")).to_contain_text("6 layers")

    other = visit("?ranker=joint&model=someone/else", token=None)
    expect(other.page.get_by_test_id("stAlert")).to_contain_text("owner")


def test_a_click_on_the_map_of_heads_ranks_with_that_head(visit):
    app = visit("How_it_works?ranker=agrank")
    app.click("Every layer and head")
    name = app.click_point(app.page.locator("ukx-plot .hm image"), 0.27, 0.3)
    assert name.startswith("Head 3, Layer 9: ")
    assert (app.query["heads"], app.query["layer"]) == ("3", "9")
    expect(app.ranking).to_have_text(phrases(SAMPLE, ranker="agrank", layer=9, heads=3))


def test_batch_maps_the_heads_and_a_box_lists_its_documents(visit):
    app = visit("Batch", token=None)
    app.type("Documents", "3")
    app.press("Run")
    app.wait_for_the_run()
    app.tab("Documents")
    app.drag_box(app.view("documents").locator("ukx-plot"), 1)
    app.sees("The 3 documents in your box")

    app.choose("Sliders of", "agrank")
    app.tab("Sweeps")
    app.press("Map the layers and heads")
    name = app.click_point(app.view("sweep").locator(".hm image"), 0.3, 0.3)
    head, layer, f1 = map(float, re.findall(r"[\d.]+", name))
    system = {"ranker": "agrank", "layer": int(layer), "heads": int(head)}
    (row,) = ukx_core.evaluate("embedded", [system], limit=3).rows()
    assert abs(row["F1@10"] - f1) <= 0.051


def test_a_phrase_on_the_map_names_itself_and_can_be_followed(visit):
    app = visit("?ranker=joint")
    app.tab("Map")
    plot = app.page.locator("ukx-plot")
    rank, phrase = app.click_point(plot.locator(".point").nth(3)).split(" ", 1)
    assert phrase == phrases(SAMPLE, ranker="joint")[int(rank) - 1]
    app.drag_box(plot, 1)
    expect(app.page.locator("table", has_text="In your box")).to_contain_text(phrase)
