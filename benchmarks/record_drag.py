"""Record the README's animation.

python benchmarks/record_drag.py
"""

import io
import os
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "tests"))
from browser.driver import App, Server  # noqa: E402

SLIDER = "Position"
SHARES = [step / 40 for step in (*range(3, 25), *range(23, 2, -1))]

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        path = os.environ.get("UKX_CHROMIUM") or shutil.which("chromium")
        app = App(playwright.chromium.launch(executable_path=path), server.url, height=720)
        app.grab("Redundancy")  # Its stops are the last to arrive.
        app.page.mouse.up()
        app.page.get_by_test_id("stSidebarContent").evaluate("bar => bar.scrollTo(0, 170)")
        app.grab(SLIDER)
        frames = []
        for share in SHARES:
            app.drag(SLIDER, share)
            frames.append(Image.open(io.BytesIO(app.page.screenshot(animations="disabled"))))
    palette = frames[len(frames) // 2].convert("RGB").quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (f.convert("RGB").quantize(palette=palette, dither=0) for f in frames)
    first.save(
        ROOT / "docs/images/drag.gif", save_all=True, append_images=rest, duration=170, loop=0
    )
