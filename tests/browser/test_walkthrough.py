"""How it works, the two-slider map and saved pictures, on the page and in the exported file."""

from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import ukx_core
from helpers import SAMPLE, phrases

HELD = {
    "joint": ("Edge threshold", "beta", 3),
    "agrank": ("Sentence edge percentile", "p_s", 5),
}


def assert_follows_the_hand(app, ranker, picture):
    """While the slider is held, more is cut at each stop, and the list is Python's."""
    label, name, _ = HELD[ranker]
    app.grab(label)
    kept, cut = [], []
    for share in (0.04, 0.55, 0.98):
        app.drag(label, share)
        expected = phrases(SAMPLE, ranker=ranker, **{name: app.value(label)})
        assert app.ranking.all_text_contents() == expected
        kept.append(int(picture.locator("svg text").first.text_content().split()[0]))
        cut.append(picture.locator('[opacity=".16"][d]').last.get_attribute("d").count("M"))
    assert kept[0] > kept[1] > kept[2] and cut[0] < cut[1] < cut[2]
    app.page.mouse.up()


def saved(app, figure, kind):
    with app.page.expect_download() as download:
        figure.get_by_role("button", name=kind).click()
    return Path(download.value.path()).read_bytes()


@pytest.mark.parametrize("ranker", HELD)
def test_a_held_slider_changes_its_step_and_the_list(visit, ranker):
    app = visit(f"How_it_works?ranker={ranker}", width=1366, height=768)
    _, name, step = HELD[ranker]
    assert_follows_the_hand(app, ranker, app.page.locator(f".st-key-picture-{step}"))
    expect(app.ranking.first).to_be_in_viewport()
    app.page.wait_for_url(f"**{name}=**")
    held = app.ranking.all_text_contents()
    app.go("Explore")
    expect(app.ranking).to_have_text(held)


@pytest.mark.parametrize("ranker", HELD)
def test_the_file_works_from_disk_without_a_network(visit, tmp_path, ranker):
    page = ukx_core.analyze(SAMPLE).rank(ranker).walkthrough()
    assert len(page.encode()) < 2_000_000
    (tmp_path / "steps.html").write_bytes(page.encode())
    app = visit("steps.html", SimpleNamespace(url=tmp_path.as_uri()), offline=True)
    label, name, step = HELD[ranker]
    assert_follows_the_hand(app, ranker, picture := app.page.locator(f"#picture-{step + 1}"))
    assert "NaN" not in app.page.locator("main").inner_text()
    assert saved(app, picture, "PNG").startswith(b"\x89PNG")

    other, title = {"joint": ("alpha", "Start or end"), "agrank": ("k", "Early sentences")}[ranker]
    app.slider(title).press("End")
    values = {name: app.value(label), other: app.value(title)}
    ranking = ukx_core.analyze(SAMPLE).rank(ranker, **values)
    expect(app.ranking).to_have_text([keyphrase.text for keyphrase in ranking.top()])
    app.ranking.nth(1).click()
    expect(app.page.locator(".worked:visible b")).to_have_text([ranking.top()[1].text] * 9)
    score = app.page.locator("tr.selected .score").text_content()
    expect(app.page.locator(".worked:visible").last).to_contain_text(f"Its score is {score}.")

    app.page.locator("[data-experiment]").first.click()
    expect(app.page.locator("#report")).to_contain_text("New in the top 10")
    app.button("Reset sliders").click()
    expect(app.ranking).to_have_text(phrases(SAMPLE, ranker=ranker))


def test_following_a_phrase_the_variant_and_an_experiment(visit):
    app = visit("How_it_works?ranker=joint")
    app.page.locator('.st-key-picture-2 [data-pick="fish calls"]').click()
    expect(app.page.locator(".worked b")).to_have_text(["fish calls"] * 9)
    app.ranking.nth(3).click()
    expect(app.page.locator(".worked b").first).to_have_text(app.ranking.nth(3).inner_text())
    score = app.page.locator("tr.selected .score").text_content()
    expect(app.page.locator(".st-key-worked-7")).to_contain_text(f"= {score}")

    svg = ElementTree.fromstring(saved(app, app.page.locator(".st-key-picture-3"), "SVG"))
    assert "fish calls" in list(svg.itertext())
    app.page.get_by_text("equations", exact=True).last.click()
    expect(app.ranking).to_have_text(phrases(SAMPLE, ranker="joint", variant="equations"))
    app.press("Raise β to 0.7")
    app.sees("With β = 0.7")
    assert (app.value("Edge threshold"), app.query["variant"]) == (0.7, "equations")
    app.slide("Edge threshold", "Home")
    expect(app.page.get_by_text("With β = 0.7")).to_have_count(0)


def test_pagerank_plays_and_a_ranker_without_steps_gets_three(visit):
    app = visit("How_it_works?ranker=agrank")
    picture = app.page.locator(".st-key-picture-6")
    picture.get_by_role("button", name="Play").click()
    for title in ("At the start", "After round 2", "In the end"):
        expect(picture.locator("svg:visible")).to_contain_text(title)
    app.choose("Count document frequency on", "embedded")
    app.sees("df is counted on 20 documents.")
    app.choose("Ranker", "singlerank")
    expect(app.page.locator("[data-step]")).to_have_count(3)
    expect(app.page.locator(".st-key-step-1 math").first).to_be_visible()


def test_a_click_on_the_map_sets_both_sliders(visit):
    app = visit("?ranker=joint")
    app.tab("Gold")
    app.click("The sample's right answers")
    app.tab("Two sliders at once")
    drawing = app.page.locator(".st-key-slider-map")
    expect(drawing).to_contain_text("Phrases that are new in the top 10")
    expect(drawing).to_contain_text("duc2001")
    assert "semeval2017" not in drawing.text_content()  # The paper gives no values for it.
    cell = drawing.locator('[data-pick="20,10"]')
    before, new = app.ranking.all_text_contents(), cell.get_attribute("data-tip").split()[-1]
    cell.click()
    expect(app.ranking).to_have_text(after := phrases(SAMPLE, ranker="joint", alpha=3, beta=0.5))
    assert (app.value("Start or end"), app.value("Edge threshold")) == (3, 0.5)
    assert len(set(after) - set(before)) == int(new) > 0
    app.tab("Gold")
    app.type("Gold phrases", after[0])
    app.tab("Two sliders at once")
    expect(drawing).to_contain_text("F1@10")
    assert cell.get_attribute("data-tip") == "3 and 0.5: 18.2"


@pytest.mark.parametrize(
    ("ranker", "slider"),
    [("agrank", "Sentence edge percentile"), ("joint", "Edge threshold")],
)
def test_the_graph_s_links_follow_the_hand_with_no_new_layout(visit, ranker, slider):
    app = visit(f"Graph?ranker={ranker}")
    graph = app.graph
    places, count = graph.evaluate("[network.getPositions(), edges.length]")
    app.grab(slider)
    app.drag(slider, 0.8)
    graph.wait_for_function("count => edges.length < 0.8 * count", arg=count)
    app.drag(slider, 0)
    graph.wait_for_function("count => edges.length > count", arg=count)
    assert graph.evaluate("network.getPositions()") == places
    app.page.mouse.up()
    app.settle()
    assert "coral reefs" in list(ElementTree.fromstring(saved(app, app.graph, "SVG")).itertext())


def test_the_first_screen_shows_the_essentials_without_scrolling(visit):
    app = visit(width=1366, height=768)
    page = app.page
    essentials = [page.get_by_text("Keyphrase extraction"), app.ranking.last, page.locator(".text")]
    essentials += [page.get_by_role("button", name=n, exact=True) for n in ("Joint", "Fusion")]
    for each in (*essentials, app.slider("Specificity"), app.slider("Redundancy")):
        expect(each).to_be_in_viewport(ratio=1)
    expect(page.locator("[data-mark]").first).to_have_css("opacity", "0")
    app.press("AGRank")
    expect(app.slider("Document weight")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="See each step").click()
    app.sees("How AGRank works")
