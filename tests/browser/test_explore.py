import csv
import io
import json
import re

import networkx as nx
import pytest
from playwright.sync_api import expect

from helpers import EMBEDDED, SAMPLE, phrases

PASTED = EMBEDDED.documents[1].text + " Pasted words end here."
INK = """() => {
  const canvas = document.querySelector("canvas");
  const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
  return pixels.filter((value, at) => at % 4 === 3 && value > 200).length;
}"""


def test_paste_slide_and_see_the_ranking_heatmap_and_graph_follow(visit):
    app = visit()
    expect(app.ranking).to_have_text(phrases(SAMPLE))
    app.paste(PASTED)
    app.choose("Ranker", "agrank")
    before, after = phrases(PASTED, ranker="agrank"), phrases(PASTED, ranker="agrank", alpha_d=500)
    expect(app.ranking).to_have_text(before)

    app.slide("Document weight", "End")
    assert after != before
    expect(app.ranking).to_have_text(after)
    app.sees("▲")
    app.sees_heatmap_of(PASTED)
    best = app.page.locator('.phrase[data-rank="1"]').first
    expect(best).to_have_attribute("data-pick", after[0])
    best.hover()
    expect(app.page.locator(".tip:visible")).to_contain_text("Rank 1 · score")
    assert "Pasted" not in app.page.url

    app.go("Graph")
    expect(app.ranking).to_have_text(after)
    assert app.graph.evaluate(INK) > 2000
    expect(app.graph.locator("footer")).to_contain_text("sentence")
    whole = nx.read_graphml(io.BytesIO(app.download("GraphML")))
    assert after[0] in dict(whole.nodes(data="label")).values()
    app.choose("Ranker", "joint")
    expect(app.page.frame_locator("iframe").locator("footer")).not_to_contain_text("sentence")
    assert app.graph.evaluate(INK) > 2000


def test_a_phrase_picked_in_one_view_is_selected_in_all(visit):
    app = visit("?ranker=agrank")
    first, second, third = phrases(SAMPLE, ranker="agrank")[:3]
    app.page.locator('.phrase[data-rank="2"]').first.click()
    expect(app.page.locator("tr.selected .name")).to_have_text(second)
    app.sees("Sentences whose attention")
    app.ranking.first.click()
    expect(app.page.locator(".phrase.selected").first).to_have_attribute("data-pick", first)

    app.go("Graph")
    graph = app.graph
    graph.wait_for_function("p => nodes.get(network.getSelectedNodes()[0]).phrase === p", arg=first)
    assert graph.evaluate("edges.get().some(edge => edge.hidden)")
    spot = graph.evaluate(
        "p => network.canvasToDOM(network.getPosition(nodes.get().find(n => n.phrase === p).id))",
        third,
    )
    graph.locator("canvas").click(position=spot)
    expect(app.page.locator("tr.selected .name")).to_have_text(third)
    expect(app.page.locator(".why b")).to_have_text(third)


def test_why_not_names_the_cause_and_its_button_works(visit):
    app = visit("?ranker=agrank")
    app.type("A phrase that you expected", "volcano")
    app.sees("Not in the text")
    app.type("A phrase that you expected", "damaged reef")
    app.sees("is tagged VBN")
    near_miss = phrases(SAMPLE, ranker="agrank", top=11)[-1]
    app.type("A phrase that you expected", near_miss)
    app.sees("Ranked 11")
    app.page.get_by_role("button", name="for rank").first.click()
    expect(app.ranking.filter(has_text=near_miss)).to_have_count(1)


def test_a_link_restores_the_settings_and_exports_match(visit, tmp_path):
    first = visit("?ranker=joint&preset=duc2001&sample=sourdough&top=5")
    first.slide("Inner phrases", "Home")
    expect(first.page).to_have_url(re.compile("lambda=0"))
    app = visit("?" + first.page.url.partition("?")[2])
    text = EMBEDDED.documents[3].text
    expected = phrases(text, ranker="joint", preset="duc2001", lambda_=0, top=5)
    expect(app.ranking).to_have_text(expected)

    app.tab("Export")
    rows = csv.DictReader(io.StringIO(app.download("CSV").decode("utf-8-sig")))
    assert [row["text"] for row in rows] == expected
    assert [k["text"] for k in json.loads(app.download("JSON"))["keyphrases"]] == expected
    pages = {label: app.download(label).decode() for label in ("Heatmap", "Graph")}
    app.page.set_content(pages["Heatmap"])
    app.sees_heatmap_of(text)
    app.page.set_content(pages["Graph"])
    app.page.locator("#graph[data-drawn]").wait_for()


@pytest.mark.parametrize(
    ("ranker", "parameters"),
    [
        ("joint", ["Start or end", "Edge threshold"]),
        ("agrank", ["Early sentences", "Sentence edge"]),
    ],
)
def test_each_parameters_plots_and_the_map(visit, ranker, parameters):
    app = visit(f"?ranker={ranker}")
    app.tab("What a slider does")
    for parameter in reversed(parameters):
        app.choose("Parameter", parameter)
        expect(app.page.locator("figure")).to_have_count(2)
        app.sees("now: ")
    app.tab("Map")
    expect(app.page.locator("figure")).to_contain_text(f"1 {app.ranking.first.inner_text()}")


def test_steering_and_a_reference_collection(visit):
    app = visit("?ranker=agrank")
    app.click("More settings")
    app.sees("a lone text has no collection")
    app.click("Reference collection")
    app.choose("Count document frequency on", "embedded")
    expect(app.page.get_by_text("a lone text has no collection")).to_have_count(0)
    best = app.ranking.first.inner_text()
    app.click("Steer and filter")
    app.type("Block list", best)
    expect(app.ranking.first).not_to_have_text(best)


def test_each_problem_gets_one_clear_message(visit):
    app = visit("?ranker=joint&beta=7")
    alerts = app.page.get_by_test_id("stAlert")
    expect(alerts).to_contain_text(["beta must be a number from 0 to 1"])
    app.paste(" ")
    expect(alerts).to_have_text(["The text is empty."])
    app.paste("It is so, and it was.")
    expect(alerts).to_have_text(["The text holds no noun phrase, so there is nothing to rank."])
    app.paste("Solar panels")
    app.click("Model and layer")
    app.type("Hub name or folder", "/no/such/model")
    expect(alerts).to_have_count(1)
    expect(alerts).to_contain_text("/no/such/model is not a folder")


def test_users_text_stays_text(visit):
    hostile = "<img ismap>"
    text = "A plan costs $5 and a *star* costs $9. "
    text += f"Mind {hostile} and </script><b>bold href tags</b><svg onload=alert(1)> here."
    app = visit("?ranker=agrank")
    app.paste(text)
    app.sees_heatmap_of(text)
    app.click("Steer and filter")
    app.type("Your own candidates", f"{hostile}; *star*; $5; plan")
    expect(app.ranking).to_have_count(4)
    assert set(app.ranking.all_inner_texts()) == {hostile, "*star*", "$5", "plan"}
    app.tab("Map")
    expect(app.page.locator("figure")).to_contain_text("$5")
    expect(app.page.locator("figure")).to_contain_text(hostile)
    app.go("How it works")
    expect(app.page.locator(".st-key-picture-2")).to_contain_text(hostile)
    assert app.page.locator("img[ismap]").count() == 0
    app.go("Graph")
    graph = app.graph
    spot = graph.evaluate(
        "network.canvasToDOM(network.getPosition(nodes.get().find(n => n.label === 'S2').id))"
    )
    graph.locator("canvas").hover(position=spot)
    expect(graph.locator(".vis-tooltip")).to_contain_text("<b>bold href tags</b>")
    assert app.page.locator("img[ismap]").count() == graph.locator("img").count() == 0
