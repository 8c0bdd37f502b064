"""A drag in Chromium, against a bare Streamlit page's round trip."""

import shutil
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from speed.common import abstracts, median_paper, spelled

ROOT = Path(__file__).parent.parent.parent
sys.path.append(str(ROOT / "tests"))
from browser.driver import App, Server, launch_chromium  # noqa: E402

MOVES = 40
SLIDERS = {"fusion": "Position", "joint": "Edge threshold", "agrank": "Damping"}
BARE = """import streamlit as st
value = st.slider("Bare", 0, 100, 50)
st.container(key="value").text(value)
"""
# Times an event, up to the end of the first painted frame in which these views have changed.
WATCH = """([type, selectors]) => {
  const roots = selectors.map((selector) => {
    const view = document.querySelector(selector);
    return [...view.querySelectorAll("*")].find((each) => each.shadowRoot)?.shadowRoot ?? view;
  });
  const changes = { subtree: true, childList: true, characterData: true, attributes: true };
  const waiting = new Set(roots);
  for (const root of roots) {
    const watcher = new MutationObserver(() => (waiting.delete(root), watcher.disconnect()));
    watcher.observe(root, changes);
  }
  window.redrawn = new Promise((resolve) => addEventListener(type, ({ timeStamp }) => {
    const painted = new MessageChannel();
    painted.port1.onmessage = () => resolve((performance.now() - timeStamp) / 1000);
    const look = () => (waiting.size ? requestAnimationFrame(look) : painted.port2.postMessage(0));
    requestAnimationFrame(look);
  }, { once: true, capture: true }));
}"""
# From the frame with a new text's heatmap until every slider has its stops.
READY = """text => {
  window.ready = new Promise((resolve) => {
    let painted;
    const look = () => {
      const { views, sliders, boards, tracks, sizes } = window.ukxHub;
      if (views.get("heatmap")?.root.querySelector(".text").textContent === text) painted ??= performance.now();
      const live = [...sliders].filter(({ board, spec }) => boards[board]?.sliders[spec.name]);
      const isWhole = Object.keys(sizes).every((key) => !old.includes(key) && tracks.get(key).items.length === sizes[key]);
      if (painted && isWhole && live.every(({ root }) => "ready" in root.dataset)) resolve((performance.now() - painted) / 1000);
      else requestAnimationFrame(look);
    };
    const old = Object.keys(window.ukxHub.sizes);
    look();
  });
}"""  # noqa: E501


class BarePage(App):
    def settle(self):
        self.slider("Bare").wait_for()


def timed_moves(app, event, views, move, prepare=lambda: None):
    times = []
    for number in range(MOVES):
        prepare()
        app.page.evaluate(WATCH, [event, views])
        move(number)
        times.append(app.page.evaluate("window.redrawn"))
        app.page.wait_for_timeout(50 if event == "pointermove" else 400)
    return float(np.percentile(times, 95))


def round_trip(browser, bare_url):
    """By key, because Streamlit's slider sends nothing while it is held."""
    app = BarePage(browser, bare_url)
    seconds = timed_moves(
        app, "keydown", [".st-key-value"], lambda _: app.slider("Bare").press("ArrowLeft")
    )
    app.page.context.close()
    return seconds


def drag(app, slider, views):
    app.grab(slider)
    app.drag(slider, 1)
    return timed_moves(app, "pointermove", views, lambda n: app.drag(slider, 1 - (n + 1) / MOVES))


def _bare_server(folder):
    """With the app's own Streamlit settings."""
    shutil.copytree(ROOT / ".streamlit", folder / ".streamlit")
    (folder / "bare.py").write_text(BARE)
    return Server(folder).by_streamlit("bare.py")


@contextmanager
def browser_and_servers():
    """Give Chromium, the bare page's address and the app's."""
    with (
        tempfile.TemporaryDirectory() as folder,
        _bare_server(Path(folder)) as bare_server,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        yield launch_chromium(playwright), bare_server.url, server.url


def rows():
    texts = {"an abstract": abstracts().documents[0].text, "a full paper": median_paper()}
    with browser_and_servers() as (browser, bare_url, url):
        for data, text in texts.items():
            for ranker, slider in SLIDERS.items():
                bare = round_trip(browser, bare_url)
                app = App(browser, url, f"?ranker={ranker}", height=900)
                app.page.evaluate(READY, text.replace("\r\n", "\n"))
                app.box.fill(text)
                app.box.blur()
                ready = app.page.evaluate("window.ready")
                ours = drag(app, slider, [".st-key-ranking", ".st-key-heatmap"])
                app.page.context.close()
                yield {
                    "ranker": f"`{ranker}`, {data}",
                    "stops ready": spelled(ready),
                    "a move": spelled(ours),
                    "bare page": spelled(bare),
                    "ratio": f"{ours / bare:.2f}",
                }
