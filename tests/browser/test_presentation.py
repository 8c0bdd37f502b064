"""Both presentations by keyboard, in the app and in a site under a sub-path."""

import io
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from helpers import phrases
from ukx_core import cli
from ukx_core.evaluation.samples import SHORT, samples
from ukx_core.views.offline import site

TEXT, SLIDES = samples()[SHORT].text, 14
PROJECTOR = {"width": 1280, "height": 720}
PAPERS = {
    "joint": ("closeness misses", 8, "Edge threshold", "beta"),
    "agrank": ("attention never leaves", 10, "Sentence edge percentile", "p_s"),
}
# The text that is smaller than 16 pixels or out of view, and the boxes that scroll.
FAULTS = """() => {
  const faults = [], footer = document.querySelector("footer, .st-key-slide_footer");
  const look = (root, floor) => {
    for (const each of root.querySelectorAll("*")) {
      const own = footer.contains(each) ? innerHeight : floor, style = getComputedStyle(each);
      if (each.shadowRoot) look(each.shadowRoot, own);
      if (!each.checkVisibility()) continue;
      const scrolls = each === document.documentElement || /auto|scroll/.test(style.overflow);
      const more = [each.scrollHeight - each.clientHeight, each.scrollWidth - each.clientWidth];
      if (scrolls && Math.max(...more) > 1) faults.push(`${each.tagName} scrolls`);
      if (![...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim())) continue;
      const matrix = each.getScreenCTM?.(), box = each.getBoundingClientRect();
      const size = parseFloat(style.fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1);
      if (size < 15.99) faults.push(`${each.textContent}: ${size} pixels`);
      if (box.bottom > own + 1 || box.right > innerWidth) faults.push(each.textContent);
    }
  };
  look(document, footer.getBoundingClientRect().top);
  return faults;
}"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """A host of plain files, with the first two samples' site in a folder."""
    root = tmp_path_factory.mktemp("host")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(site, "_MOST_FRAMES", 0)
        assert cli.main(["site", "--limit", "2", "--output", str(root / "course" / "week")]) == 0
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=root)) as server:
        threading.Thread(target=server.serve_forever).start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}/course/week")
        server.shutdown()


def open_site(visit, host, path):
    app = visit("index.html", host, is_app=False, **PROJECTOR)
    app.page.route(lambda url: not url.startswith(host.url), lambda route: route.abort())
    app.page.locator(f'a[href$="{path}"]').first.click()
    app.settle()
    return app


def go_through(app):
    for number in range(1, SLIDES + 1):
        app.sees(f"{number} / {SLIDES}")
        app.settle()
        assert app.page.url.endswith((f"slide={number}", f"#slide-{number}"))
        assert app.page.evaluate(FAULTS) == [], f"slide {number}"
        yield number
        app.page.keyboard.press("ArrowRight")


def listed(app):
    return app.ranking.filter(visible=True)


@pytest.mark.parametrize("ranker", PAPERS)
@pytest.mark.parametrize("where", ["app", "site"])
def test_a_presentation_by_keyboard(visit, host, where, ranker):
    problem, slide, label, name = PAPERS[ranker]
    if where == "app":
        named = "" if ranker == "joint" else f"&ranker={ranker}"
        app = visit(f"How_it_works?present=1{named}", **PROJECTOR)
    else:
        app = open_site(visit, host, f"{ranker}.html#slide-1")
    for number in go_through(app):
        if number == 2:
            app.sees(problem)
            app.sees("misses the right answer")
        elif number == slide:
            app.sees("This text: F1@5")
            app.sees("Inspec dev: F1@5")
            before = app.value(label)
            app.page.keyboard.press("ArrowUp")
            app.settle()
            assert app.value(label) > before
            expected = phrases(TEXT, ranker=ranker, **{name: app.value(label)})
            expect(listed(app)).to_have_text(expected[:5])
    for button in app.page.get_by_role("button", name="Set ").filter(has_not_text="Reset").all():
        button.press("Enter")
        app.settle()
        app.sees("on this text: the right answers")
        assert app.page.evaluate(FAULTS) == []
    app.page.keyboard.press("ArrowLeft")
    app.sees("The list")
    app.reload()
    app.sees(f"{SLIDES - 1} / {SLIDES}")
    app.page.keyboard.press("Escape")
    app.sees("The whole method at a glance")


@pytest.mark.parametrize("ranker", PAPERS)
def test_the_slides_of_a_longer_text_fit_too(visit, host, ranker):
    app = open_site(visit, host, f"coral-reefs/{ranker}.html#slide-1")
    assert len(list(go_through(app))) == SLIDES


def test_in_the_site_each_control_changes_only_itself(visit, host):
    app = open_site(visit, host, "memory/agrank.html#steps")
    sliders = {"k": "Early sentences", "p_s": "Sentence edge", "alpha_d": "Document weight"}
    sliders["delta"] = "Damping"

    def values():
        return {name: app.value(label) for name, label in sliders.items()}

    app.button("Set pₛ to 100 and α_d to 0").click()
    assert values() == {"k": 10, "p_s": 100, "alpha_d": 0, "delta": 0.85}
    for name, label in sliders.items():
        before = values()
        app.slider(label).press("End" if name == "alpha_d" else "Home")
        assert [n for n, value in values().items() if value != before[n]] == [name]
        expect(listed(app)).to_have_text(phrases(TEXT, ranker="agrank", **values())[:5])
    moved = values()
    app.page.get_by_role("switch", name="Document node").click()
    app.sees("has no effect here: the document node is off")
    expected = phrases(TEXT, ranker="agrank", document_node=False, **moved)[:5]
    expect(listed(app)).to_have_text(expected)
    app.page.get_by_role("link", name="Explorer").click()
    app.sees_heatmap_of(TEXT)
    expect(listed(app)).to_have_text(expected)
    app.page.get_by_role("switch", name="Document node").click()
    assert values() == moved
    app.page.get_by_role("link", name="Graph").click()
    app.page.locator("#graph[data-drawn]").wait_for()


def test_each_stage_leads_to_its_step_and_present_opens_the_short_text(visit):
    app = visit("How_it_works?ranker=joint", width=1366, height=768)
    app.page.locator("[data-step]").filter(has_text="Centrality").click()
    expect(app.page.get_by_text("Centrality: add up the edges")).to_be_in_viewport()
    app.press("Present")
    app.sees("Slow brain waves seem")
    for _ in range(3):
        app.page.keyboard.press("ArrowRight")
    app.page.locator("[data-step]").filter(has_text="Centrality").click()
    app.sees("Centrality: add up the edges")
    assert app.query["slide"] == "10"


def test_on_a_phone_a_held_slider_s_picture_shows_and_can_be_read(visit):
    app = visit("How_it_works?ranker=joint", width=390, height=844, has_touch=True)
    app.slider("Edge threshold").evaluate("input => input.scrollIntoView({block: 'center'})")
    picture = app.page.locator(".st-key-picture-3 svg")
    expect(picture).to_be_in_viewport(ratio=0.9)
    assert 11 * picture.bounding_box()["width"] / 360 > 10.5
    for button in app.view("section_experiments").get_by_role("button").all():
        assert button.evaluate("button => button.scrollWidth <= button.clientWidth")


def test_export_offers_the_site_as_a_zip(visit):
    app = visit()
    app.paste("Solar panels need clean glass.")
    app.tab("Export")
    archive = zipfile.ZipFile(io.BytesIO(app.download("Site")))
    assert b"Solar panels need clean glass." in archive.read("index.html")
    assert len(archive.namelist()) == 8


def test_a_sample_s_answers_are_on_and_an_idle_slider_drops_its_note(visit):
    app = visit("?ranker=joint")
    app.sees("6 of 9 gold")
    note = app.slider("Start or end").locator("xpath=../p[@class='note']")
    expect(note).to_contain_text("F1@10")
    app.slide("Inner phrases", "End")
    expect(note).to_have_text("")


def test_the_graph_takes_the_app_s_theme_and_not_the_system_s(visit):
    app = visit("Graph?ranker=joint&embed_options=light_theme&embed=true", scheme="dark")
    app.graph.wait_for_function("nodes.get().some(node => node.font?.color === '#1b1d22')")
    assert app.graph.evaluate("getComputedStyle(document.documentElement).colorScheme") == "light"
