"""A class of 30 on one server, while one more visitor submits the worst that the limits allow.

python benchmarks/sessions.py          prints a row for each input
python benchmarks/sessions.py WORD     prints only the rows whose name holds that word

All of it runs on loopback. It needs Linux, and the datasets inspec and semeval2010.
"""

import itertools
import json
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

import docs_tables
from growth import text as slow
from speed.common import gigabytes
from ukx_core.evaluation import datasets
from ukx_core.text.tagger import MAX_CHARACTERS, MAX_WORDS
from ukx_core.ui.hosting.memory import upload_limit

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from browser.driver import App, Server, launch_chromium

VISITORS, LONGEST_SECONDS = 30, 240
# The table follows a slider without the server, so this waits for the server's own answer.
WATCH_RELEASE = """() => {
  window.answered = new Promise((resolve) => addEventListener("keydown", ({ timeStamp }) => {
    addEventListener("ukx-drawn", () => resolve((performance.now() - timeStamp) / 1000));
  }, { once: true, capture: true }));
}"""


@contextmanager
def shared_server():
    """Yield a browser and a server with the default limits."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), UKX_SHARED="1") as server,
        sync_playwright() as playwright,
    ):
        yield launch_chromium(playwright), server


def prose(words):
    papers = " ".join(document.text for document in datasets.load("semeval2010", "dev").documents)
    return " ".join(papers.split()[:words])


def pasting(write, query=""):
    def submit(browser, server, folder):
        app = App(browser, server.url, query, height=600)
        app.box.fill(write())
        app.box.blur()
        return app

    return submit


def send_file(app, path):
    app.page.locator("[data-testid=stMain] input[type=file]").set_input_files(path)


def uploading(name, part, before="", after=""):
    def submit(browser, server, folder):
        count = int(0.95 * upload_limit()) // len(part)
        (folder / name).write_text(before + part * count + after)
        send_file(app := App(browser, server.url, "Collection", height=600), folder / name)
        return app

    return submit


def extracting(write, query=""):
    """Through Collection, because the browser itself is slow to show such a text."""

    def submit(browser, server, folder):
        (folder / "a.txt").write_text(write()[:MAX_CHARACTERS], "utf-8")
        send_file(app := App(browser, server.url, f"Collection{query}"), folder / "a.txt")
        app.page.get_by_role("button", name="Extract keyphrases").click()
        return app

    return submit


SENTENCE = "Spring tides cover the salt marsh twice a month. "
WORST = {
    "200,000 words of papers": pasting(lambda: prose(MAX_WORDS)),
    "45,000 words of papers, by `joint`": pasting(lambda: prose(45_000), "?ranker=joint"),
    "2,000,000 combining marks": extracting(lambda: slow.marks(MAX_CHARACTERS)),
    "200,000 words split at a line's end": extracting(lambda: slow.SPLIT_WORDS(MAX_WORDS)),
    "110,000 words with a full stop inside": extracting(lambda: slow.DOTTED_WORDS(110_000)),
    "340,000 Chinese characters": extracting(
        lambda: slow.distinct(slow.han)(340_000), "?language=zh"
    ),
    "“running” 200,000 times": extracting(lambda: "running " * MAX_WORDS),
    "25,000 defined acronyms": extracting(lambda: slow.distinct(slow.defined_acronym)(25_000)),
    "the largest JSON": uploading("a.json", "[],", "[", json.dumps(SENTENCE) + "]"),
    "the largest CSV": uploading("a.csv", f"{SENTENCE * 2},a,b,c\n", "text,x,y,z\n"),
    "the largest HTML": uploading("a.html", f"<p><b>{SENTENCE}</b></p>"),
    "the largest Markdown": uploading("a.md", "a <select> "),
}


def release_seconds(app):
    app.page.evaluate(WATCH_RELEASE)
    app.slider("Position").press("Home" if app.value("Position") > 1 else "End")
    return app.page.evaluate("window.answered")


def is_working(app):
    running = app.page.locator("html:not([data-ukx=ready])")
    return running.or_(app.page.get_by_role("button", name="Cancel")).count() > 0


def row(name, visitors, server, busy=None):
    """The visitors take turns, one a second: one round, and more while `busy` waits."""
    times, began = [], time.monotonic()
    for app in itertools.cycle(visitors):
        times.append(release_seconds(app))
        time.sleep(max(0, 1 - times[-1]))
        is_over = not (busy and is_working(busy)) or time.monotonic() - began > LONGEST_SECONDS
        if is_over and len(times) >= len(visitors):
            break
    found = {
        "one more visitor submits": name,
        "releases": len(times),
        "median, s": statistics.median(times),
        "slowest, s": max(times),
        "server, GB": gigabytes("VmRSS", server.process.pid),
    }
    messages = busy.page.get_by_test_id("stAlert").all_inner_texts() if busy else []
    print(found, messages, "unfinished" if busy and is_working(busy) else "", flush=True)
    return found


def measure(browser, server, word):
    visitors = []
    for document in datasets.load("inspec", "dev").documents[:VISITORS]:
        visitors.append(app := App(browser, server.url, height=600))
        app.paste(document.text)
        expect(app.page.locator("div.text")).to_contain_text(document.text[:20], timeout=60_000)
    yield row("nothing", visitors, server)
    for name, submit in WORST.items():
        if word in name:
            busy = submit(browser, server, server.folder)
            yield row(name, visitors, server, busy)
            busy.page.context.close()


if __name__ == "__main__":
    with shared_server() as (chromium, running):
        rows = list(measure(chromium, running, " ".join(sys.argv[1:])))
    if len(sys.argv) == 1:
        print(docs_tables.markdown(rows))
