"""From a slider's key press to the redrawn page in Chromium, against a bare Streamlit page."""

import os
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from speed.common import abstracts, median_paper, spelled

ROOT = Path(__file__).parent.parent.parent
sys.path.append(str(ROOT / "tests"))
from browser.driver import App, Server  # noqa: E402

MOVES = 15
SLIDERS = {"fusion": "Position", "joint": "Inner phrases", "agrank": "Damping"}
BARE = """import streamlit as st
with st.container(key="navigation"):
    value = st.slider("Bare", 0, 100, 50)
st.container(key="value").text(value)
"""
# Resolves after the first painted frame in which the view has changed.
WATCH = """selector => {
  const mark = () => {
    const view = document.querySelector(selector);
    const root = [...view.querySelectorAll("*")].find((e) => e.shadowRoot)?.shadowRoot ?? view;
    const tips = [...root.querySelectorAll("[data-tip]")].slice(0, 50).map((e) => e.dataset.tip);
    return tips.join() || root.textContent;
  };
  const before = mark();
  window.redrawn = null;
  addEventListener("keydown", ({ timeStamp }) => {
    const look = () => mark() !== before
      ? setTimeout(() => { window.redrawn = performance.now() - timeStamp; })
      : requestAnimationFrame(look);
    look();
  }, { once: true, capture: true });
}"""


def _seconds(app, slider, view):
    """Each move is to a new value, because Streamlit does not send the same view twice."""
    times = []
    app.slide(slider, "End")
    for _ in range(MOVES):
        app.page.evaluate(WATCH, view)
        app.slider(slider).press("ArrowLeft")
        times.append(
            app.page.wait_for_function("window.redrawn", timeout=10_000).json_value() / 1000
        )
        app.settle()
    return statistics.median(times)


def _bare_server(folder):
    """With the app's own Streamlit settings."""
    shutil.copytree(ROOT / ".streamlit", folder / ".streamlit")
    (folder / "bare.py").write_text(BARE)
    server = Server(folder)
    port = server.command[-1]
    server.command = [sys.executable, "-m", "streamlit", "run", "bare.py", "--server.port", port]
    return server


def rows():
    texts = {"an abstract": abstracts().records[0].text, "a full paper": median_paper()}
    with (
        tempfile.TemporaryDirectory() as folder,
        _bare_server(Path(folder)) as bare_server,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        path = os.environ.get("UKX_CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path)
        for data, text in texts.items():
            for ranker, slider in SLIDERS.items():
                app = App(browser, bare_server.url)
                bare = _seconds(app, "Bare", ".st-key-value")
                app.page.context.close()
                app = App(browser, server.url, f"?ranker={ranker}")
                app.paste(text)
                # It is drawn after the table, whose rounded scores may stay as they are.
                ours = _seconds(app, slider, ".st-key-heatmap")
                app.page.context.close()
                yield {
                    "ranker": f"`{ranker}`, {data}",
                    "Explore": spelled(ours),
                    "bare page": spelled(bare),
                    "ratio": f"{ours / bare:.1f}×",
                }
