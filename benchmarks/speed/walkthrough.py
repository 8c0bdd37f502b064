"""The walk-through: a drag on its page, and the size of its file."""

import ukx_core
from speed import pages
from speed.common import abstracts, spelled, timed
from ukx_core.rankers.interface.steps import MAX_ROWS

# The slider whose step has the largest picture, and that step's place.
HELD = {"fusion": ("Position", 2), "joint": ("Edge threshold", 3), "agrank": ("Sentence edge", 5)}


def _with_most_rows(texts):
    """The largest files come from the texts that only just fit in the pictures."""
    rows = {text: len(ukx_core.extract(text, "firstphrases", top=None)) for text in texts}
    return sorted((text for text in rows if rows[text] <= MAX_ROWS), key=rows.get)[-3:]


def rows():
    texts = [document.text for document in abstracts().documents[:100]]
    largest = _with_most_rows(texts)
    with pages.browser_and_servers() as (browser, bare_url, url):
        for ranker, (slider, step) in HELD.items():
            bare = pages.round_trip(browser, bare_url)
            app = pages.App(browser, url, f"?ranker={ranker}", width=1366, height=768)
            app.paste(texts[0])
            app.go("How it works")
            move = pages.drag(app, slider, [".st-key-ranking", f".st-key-picture-{step}"])
            app.page.context.close()
            made = [timed(ukx_core.analyze(text).rank(ranker).walkthrough) for text in largest]
            yield {
                "ranker": f"`{ranker}`",
                "a move": spelled(move),
                "bare page": spelled(bare),
                "ratio": f"{move / bare:.2f}",
                "largest file": f"{max(len(page.encode()) for _, page in made) / 1e6:.2f} MB",
                "slowest file": spelled(max(seconds for seconds, _ in made)),
            }
