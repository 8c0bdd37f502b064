"""The walk-through: a drag on its page, and the sizes of its file and of the samples' site."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import ukx_core
from speed import pages
from speed.common import abstracts, empty_cache, spelled, timed

# The slider whose step has the largest picture, and that step's place.
HELD = {"fusion": ("Position", 2), "joint": ("Edge threshold", 3), "agrank": ("Sentence edge", 5)}


def rows():
    texts = [document.text for document in abstracts().documents[:100]]
    with pages.browser_and_servers() as (browser, bare_url, url):
        for ranker, (slider, step) in HELD.items():
            bare = pages.round_trip(browser, bare_url)
            app = pages.App(browser, url, f"?ranker={ranker}", width=1366, height=768)
            app.paste(texts[0])
            app.go("How it works")
            move = pages.drag(app, slider, [".st-key-ranking", f".st-key-picture-{step}"])
            app.page.context.close()
            made = [timed(ukx_core.analyze(text).rank(ranker).walkthrough) for text in texts[:3]]
            yield {
                "ranker": f"`{ranker}`",
                "a move": spelled(move),
                "bare page": spelled(bare),
                "ratio": f"{move / bare:.2f}",
                "largest file": f"{max(len(page.encode()) for _, page in made) / 1e6:.2f} MB",
                "slowest file": spelled(max(seconds for seconds, _ in made)),
            }


def site():
    with tempfile.TemporaryDirectory() as folder, empty_cache():
        command = [sys.executable, "-m", "ukx_core", "site", "--output", folder]
        seconds, _ = timed(partial(subprocess.run, command, check=True))
        files = [path for path in Path(folder).rglob("*") if path.is_file()]
        size = sum(path.stat().st_size for path in files)
    yield {"files": len(files), "size": f"{size / 1e6:.1f} MB", "time": spelled(seconds)}
