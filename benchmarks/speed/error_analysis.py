"""Clicks in the Errors view on all of Inspec, and the model passes of a large sweep."""

from functools import partial
from unittest import mock

import numpy as np
from playwright.sync_api import expect

import ukx_core
from speed import pages
from speed.common import spelled, timed
from ukx_core.encoding.encoder import Encoder


def _scored_batch_page(browser, url):
    app = pages.App(browser, url, "Batch", width=1366, height=900)
    app.choose("Dataset", "inspec")
    app.press("Remove fusion")
    app.press("Run")
    expect(app.page.get_by_role("button", name="Run", exact=True)).to_be_enabled(timeout=1_800_000)
    app.settle()
    return app


def clicks():
    with pages.browser_and_servers() as (browser, bare_url, url):
        app = _scored_batch_page(browser, url)
        findings = app.page.locator(".st-key-findings [data-pick]")
        following = app.page.get_by_role("button", name="Next", exact=True)
        moves = {
            "the next example": ("Phrases", [], lambda _: following.click()),
            # Its plot is not watched, because two documents can share a point.
            "the next document": ("Documents", [], lambda _: following.click()),
            "another slice": (
                "Slices", [".st-key-slices"],
                lambda n: findings.nth((n + 1) % findings.count()).click(),
            ),
        }  # fmt: skip
        for name, (view, figures, move) in moves.items():
            bare = pages.round_trip(browser, bare_url)
            app.tab(view)
            # Two slices can open with the same example, and then nothing would change.
            prepare = partial(app.press, "Next") if view == "Slices" else app.settle
            ours = pages.timed_moves(app, "pointerup", [".st-key-example", *figures], move, prepare)
            yield {
                "a click for": name,
                "takes": spelled(ours),
                "bare page": spelled(bare),
                "ratio": f"{ours / bare:.2f}",
            }


def sweep():
    ukx_core.evaluate("inspec", "joint")
    values = np.linspace(0, 0.9, 10)
    with mock.patch.object(
        Encoder, "_forward", autospec=True, side_effect=Encoder._forward
    ) as passes:
        seconds, swept = timed(ukx_core.sweep, "inspec", "joint", beta=values, lambda_=values)
    yield {"points": len(swept.rows()), "model passes": passes.call_count, "time": spelled(seconds)}
