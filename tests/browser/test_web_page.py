"""Links, history, the keyboard and a phone's screen."""

from itertools import pairwise

from playwright.sync_api import expect

from helpers import SAMPLE, phrases


def test_back_takes_one_press_and_unknown_parameters_are_ignored(visit):
    app = visit("?utm_source=newsletter")
    expect(app.page.get_by_test_id("stAlert")).to_have_count(0)
    before = app.page.evaluate("history.length")
    assert before == 2  # The blank page that the tab opened with, and this one.
    app.go("Graph")
    for _ in range(3):
        app.slide("Position", "ArrowRight")
    assert app.page.evaluate("history.length") == before + 1
    app.page.go_back()
    expect(app.box).to_be_visible()


def test_a_case_a_pin_and_the_graphs_settings_can_be_linked(visit):
    first = visit("Graph?ranker=joint&alpha=2")
    first.slide("Phrases drawn", "Home")
    first.go("Explore")
    first.press("Pin the present setting")
    first.go("Case studies")
    first.click("AGRank Fig. 5")
    first.slide("Document weight", "End")
    app = visit("Case_studies?" + first.page.url.partition("?")[2])
    expect(app.page.get_by_role("radio", name="AGRank Fig. 5")).to_be_checked()
    assert app.query["case.alpha_d"] == "500.0"
    app.go("Graph")
    expect(app.slider("Phrases drawn")).to_have_value("5")
    app.go("Compare")
    app.sees("Pinned: joint alpha=2.0")


def test_every_row_shows_and_the_focus_survives_a_selection(visit):
    app = visit("?top=25")
    rows = app.page.locator("table.ranking tbody tr")
    expect(rows).to_have_count(25)
    assert rows.last.evaluate("row => !row.closest('.scroll')")
    rows.nth(1).press("Enter")
    expect(app.page.locator(".why b")).to_have_text(phrases(SAMPLE)[1])
    for key in ("Tab", "Tab", "Tab", "Enter"):  # Past the row's tick and cross.
        app.page.keyboard.press(key)
    expect(app.page.locator(".why b")).to_have_text(phrases(SAMPLE)[2])


def test_on_a_phone_the_explanation_opens_in_view_and_labels_can_be_read(visit):
    def apart(labels):
        boxes = [label.bounding_box() for label in labels.all()]
        assert len(boxes) >= 10 and all(0 <= b["x"] <= 400 - b["width"] for b in boxes)
        boxes.sort(key=lambda box: box["y"])
        return all(a["y"] + a["height"] <= b["y"] + 1 for a, b in pairwise(boxes))

    app = visit("?ranker=agrank", width=400, height=700)
    app.ranking.first.click()
    app.press("Why it ranks there")
    expect(app.page.locator(".why")).to_be_in_viewport()
    app.go("Compare")
    for side in ("start", "end"):
        assert apart(app.page.locator(f".st-key-slopes [data-pick] text[text-anchor={side}]"))
    app.go("Graph")
    assert app.graph.evaluate("network.getScale() * LABEL.size") >= 12


def test_selecting_the_document_node_lets_go_of_the_tables_phrase(visit):
    app = visit("Graph?ranker=agrank")
    app.ranking.first.click()
    expect(app.page.locator("tr.selected")).to_have_count(1)
    graph = app.graph
    find = "nodes.get().find(node => node.shape === 'diamond').id"
    graph.locator("canvas").click(
        position=graph.evaluate(f"network.canvasToDOM(network.getPosition({find}))")
    )
    expect(app.page.locator("tr.selected")).to_have_count(0)
    app.settle()
    assert graph.evaluate(f"network.getSelectedNodes()[0] === {find}")


def test_gold_shows_how_it_was_read_and_ties_show_as_ties(visit):
    app = visit("?ranker=joint")
    app.tab("Gold")
    app.type("Gold phrases", "CR=coral reef, storms,\nvolcano, larvae.")
    app.sees("Read as 4 gold phrases")
    app.sees("“CR” or “coral reef”")
    app.slide("Edge threshold", "End")
    app.sees("All phrases have the same score")
    expect(app.page.locator("table.ranking tbody td:first-child")).to_have_text(["=1"] * 10)


def test_case_studies_show_the_rankers_notices(visit):
    app = visit("Case_studies?case=agrank-6")
    app.click("Steer and filter")
    app.type("Your own candidates", "zebra")
    app.choose("Sliders of", "joint")
    app.sees("joint: 1 of your 1 candidates are not in the text")
