"""The ranking follows a slider that is still held, in the app and in an exported file."""

from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import ukx_core
from helpers import EMBEDDED, SAMPLE, features, rank, texts
from ukx_core.engine.settings import parameters_of
from ukx_core.views.heatmap import heatmap

SHADES = """phrases => phrases.map((each) =>
  [each.textContent, each.dataset.pick, each.dataset.badge ?? null, each.style.getPropertyValue("--heat")])"""  # noqa: E501
PLACES = "[network.getPositions(), nodes.get().map((node) => node.size)]"
HOSTILE = "</script><script>alert(1)</script> <img src=x onerror=alert(2)> R&D 😀 <|> <!--\r\n\r\n"


def assert_shows(app, result, table=None, text=None, selected=None):
    """The table and the heatmap are those that Python draws."""
    assert (table or app.ranking).all_text_contents() == texts(result, 10)
    drawing = heatmap(result, selected=selected)
    page = BeautifulSoup(drawing, "html.parser", preserve_whitespace_tags=["div"])
    drawn = [
        [each.get_text(), each["data-pick"], each.get("data-badge"), each["style"][-4:]]
        for each in page.select(".phrase")
    ]
    text = text or app.page.locator(".text")
    assert text.locator(".phrase").evaluate_all(SHADES) == drawn
    assert text.text_content() == result.document.text


def test_every_stop_of_a_held_slider_shows_python_s_ranking(visit, either, sample):
    app = visit(browser=either)
    app.grab("Specificity")
    tops = set()
    for stop in parameters_of("fusion")["specificity"].stops:
        app.drag("Specificity", stop)
        result = rank(sample, "fusion", specificity=stop)
        assert_shows(app, result)
        assert app.value("Similarity") == result.values["similarity"]
        tops.add(tuple(texts(result, 10)))
    assert "specificity" not in app.query
    marks = app.slider("Specificity").locator("xpath=..").locator(".marks path")
    assert marks.count() >= len(tops) - 1 > 3

    app.page.mouse.up()
    app.page.wait_for_url("**specificity=1**")
    app.settle()
    assert_shows(app, result)
    app.grab("Position")  # Its stops must be new, since specificity has moved the weights.
    app.drag("Position", 0.5)
    assert_shows(app, rank(sample, "fusion", specificity=1, position=1))


def test_the_graph_compare_and_case_studies_follow_the_hand(visit, sample):
    app = visit("Graph?ranker=agrank")
    graph = app.graph
    places, sizes = graph.evaluate(PLACES)
    app.grab("Document weight")
    app.drag("Document weight", 1)
    result = rank(sample, "agrank", alpha_d=500)
    assert app.ranking.all_text_contents() == texts(result, 10)
    graph.wait_for_function(f"sizes => String({PLACES}[1]) !== String(sizes)", arg=sizes)
    assert graph.evaluate(PLACES)[0] == places
    app.page.mouse.up()

    app.go("Compare")
    app.grab("Early sentences")
    app.drag("Early sentences", 0)
    for name, expected in (
        ("Present", rank(sample, "agrank", alpha_d=500, k=0)),
        ("Pinned", rank(sample, "joint")),
    ):
        table = app.page.locator(f".st-key-ranking-{name} .name")
        assert_shows(app, expected, table, app.page.locator(f".st-key-heatmap-{name} .text"))
    app.page.mouse.up()

    app.go("Case studies")
    tops = app.page.locator(".st-key-tops tbody")
    before = tops.text_content()
    app.grab("Inner phrases")
    app.drag("Inner phrases", 0)
    held = tops.text_content(), app.ranking.all_text_contents()
    assert held[0] != before
    app.page.mouse.up()
    app.page.wait_for_url("**lambda=0**")
    app.settle()
    assert (tops.text_content(), app.ranking.all_text_contents()) == held
    assert b'id="sliders"' in app.download("Explorer with joint")


def test_f1_along_a_slider_a_sweep_and_a_touch(visit, sample):
    app = visit(has_touch=True, reduced_motion="reduce")
    app.tab("Gold")
    app.type("Gold phrases", "soundscape")
    slider = app.slider("Specificity").locator("xpath=..")
    expect(slider.locator(".note")).to_have_text("F1@10 0.0–18.2, best at 0")
    app.page.get_by_role("button", name="Play: Specificity").click()
    expect(app.page.locator(".st-key-scores")).to_contain_text("1 of 1 gold")
    assert app.ranking.first.evaluate("name => name.getRootNode().getAnimations().length") == 0
    expect(app.page.get_by_role("button", name="Play: Specificity")).to_be_visible()
    assert (app.value("Specificity"), app.query.get("specificity")) == (0.7, None)
    assert_shows(app, rank(sample, "fusion"))

    app.slider("Position").tap()
    app.page.wait_for_url("**position=1**")
    expect(app.ranking).to_have_text(texts(rank(sample, "fusion", position=1), 10))


def test_a_text_too_long_to_rank_ahead_updates_on_release(visit):
    text = "\n\n".join(record.text for record in EMBEDDED.documents * 8)
    app = visit()
    app.paste(text)
    app.sees("Updates on release")
    app.slide("Position", "End")
    expect(app.ranking).to_have_text(texts(rank(text, "fusion", position=2), 10))


@pytest.mark.parametrize(
    ("ranker", "names"), [("fusion", ("specificity", "position")), ("joint", ("beta", "lambda"))]
)
def test_the_exported_explorer_works_from_disk(visit, either, tmp_path, ranker, names):
    text, page = HOSTILE + SAMPLE, tmp_path / "explorer.html"
    page.write_bytes(ukx_core.analyze(text).rank(ranker).explorer().encode())
    # Firefox cannot be put offline from here. `visit` fails on any outside request in both.
    offline = {"offline": True} if either.browser_type.name == "chromium" else {}
    app = visit(page.name, SimpleNamespace(url=tmp_path.as_uri()), either, **offline)
    app.sees("fewer stops than the app's")
    app.ranking.first.click()
    prepared, chosen = features(text), {}
    phrase = texts(rank(prepared, ranker))[0]
    for slider in map(parameters_of(ranker).get, names):
        app.grab(slider.title)
        seen = set()
        for share in (1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0):
            app.drag(slider.title, share)
            seen.add(app.value(slider.title))
            result = rank(prepared, ranker, **chosen, **{slider.name: app.value(slider.title)})
            assert_shows(app, result, selected=result.find(phrase))
            parts = [part[result.find(phrase)] for part in result.scores.parts.values()]
            shown = map(float, app.page.locator("#parts .part").all_text_contents())
            assert list(shown) == pytest.approx(parts, rel=1e-3)
        app.page.mouse.up()
        chosen[slider.name] = 0
        assert len(seen) > 2
    app.slider(slider.title).press("ArrowRight")
    assert app.value(slider.title) > 0
    app.page.get_by_role("button", name="Reset sliders").click()
    assert_shows(app, rank(prepared, ranker), selected=result.find(phrase))
