"""Ten browsers on one shared server, on loopback. Writes the table in docs/deployment.md.

python benchmarks/sessions.py
"""

import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

import docs_tables
import ukx_core
from ukx_core.evaluation import datasets

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from browser.driver import App, Server

MOVES = 10


def slider_seconds(app):
    """The median time from a key press to a table that shows it."""
    times, table = [], app.page.locator("table.ranking")
    for move in range(MOVES):
        before, began = table.inner_html(), time.monotonic()
        app.slider("Position").press("Home" if move % 2 else "End")
        while table.inner_html() == before and time.monotonic() - began < 60:
            time.sleep(0.01)
        times.append(time.monotonic() - began)
        app.settle()
    return f"{statistics.median(times):.2f} s"


def memory(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return f"{int(status.split('VmRSS:')[1].split()[0]) * 1024 / 1e9:.2f} GB"


def measure(browser, server):
    texts = [record.text for record in datasets.load("embedded").records[10:]]
    alone = [[keyphrase.text for keyphrase in ukx_core.extract(text)] for text in texts]
    visitors = [App(browser, server.url, height=900)]
    yield "slider to redrawn table, one visitor", slider_seconds(visitors[0])
    yield "server memory, one visitor", memory(server)

    visitors += [App(browser, server.url, height=900) for _ in texts]
    began = time.monotonic()
    for app, text in zip(visitors[1:], texts, strict=True):
        box = app.page.get_by_role("textbox", name="Paste your text")
        box.fill(text)
        box.blur()
    for app, expected in zip(visitors[1:], alone, strict=True):
        expect(app.ranking).to_have_text(expected, timeout=120_000)
    yield (
        "ten more paste different texts, until each sees its own ranking",
        f"{time.monotonic() - began:.1f} s",
    )
    yield "server memory, eleven visitors", memory(server)

    batch = App(browser, server.url, "Batch")
    batch.choose("Dataset", "inspec")
    batch.press("Run")
    expect(batch.page.get_by_text("Ranking · agrank")).to_be_visible(timeout=600_000)
    yield "slider to redrawn table, while another's batch runs BERT", slider_seconds(visitors[0])
    expect(batch.page.get_by_role("button", name="Cancel")).to_be_visible()


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), UKX_SHARED="1") as running,
        sync_playwright() as playwright,
    ):
        path = os.environ.get("UKX_CHROMIUM") or shutil.which("chromium")
        chromium = playwright.chromium.launch(executable_path=path)
        rows = [{"what": what, "measured": figure} for what, figure in measure(chromium, running)]
    docs_tables.write_table("deployment.md", "sessions", rows)
