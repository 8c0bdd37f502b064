"""Take the pictures of the README and the guide.

python benchmarks/docs_pictures.py
"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
IMAGES = ROOT / "docs" / "images"
sys.path.append(str(ROOT / "tests"))
from browser.driver import App, Server, launch_chromium  # noqa: E402

BETAS = [step / 20 for step in (*range(4, 13), *range(11, -1, -1), *range(1, 4))]


def screen(app):
    return Image.open(io.BytesIO(app.page.screenshot(animations="disabled"))).convert("RGB")


def save(app, name):
    screen(app).quantize(256, dither=0).save(IMAGES / f"{name}.png", optimize=True)


def scroll_to(app, key):
    app.page.locator(f".st-key-{key}").evaluate("view => view.scrollIntoView()")
    app.page.get_by_test_id("stMain").evaluate("main => main.scrollBy(0, -20)")


def record_beta(app):
    scroll_to(app, "step-3")
    app.grab("Edge threshold")
    frames = []
    for beta in BETAS:
        app.drag("Edge threshold", beta)
        frames.append(screen(app))
    palette = frames[0].quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=0) for frame in frames)
    first.save(IMAGES / "walkthrough.gif", save_all=True, append_images=rest, duration=350, loop=0)


def take_all(visit):
    record_beta(visit("How_it_works?ranker=joint"))
    app = visit("How_it_works?present=1&slide=8")
    app.sees("This text: F1")
    save(app, "slide")
    app = visit("?ranker=joint")
    app.grab("Inner phrases")  # Its marks are the last to arrive.
    app.page.mouse.up()
    save(app, "explore")
    app.tab("Two sliders at once")
    scroll_to(app, "slider-map")
    save(app, "two_sliders")
    app = visit("Graph?ranker=agrank")
    app.graph.wait_for_timeout(500)
    save(app, "graph")
    save(app := visit("Compare?ranker=agrank"), "compare")
    app.go("Batch")
    app.press("Run")
    app.page.locator(".st-key-judged tbody").wait_for(timeout=300_000)
    app.settle()
    scroll_to(app, "gold")
    save(app, "batch")
    app = visit("?ranker=fusion")
    app.go("Collection")
    app.press("Try a made-up survey")
    app.page.locator("table.themes").wait_for(timeout=300_000)
    app.settle()
    scroll_to(app, "result")
    app.page.mouse.move(0, 0)
    save(app, "collection")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = launch_chromium(playwright)

        def visit(page):
            app = App(browser, server.url, page, width=1366, height=768)
            app.ranking.first.wait_for()
            app.settle()
            return app

        take_all(visit)
