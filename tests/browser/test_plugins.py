import pytest
from playwright.sync_api import expect

import ukx_core
from browser.driver import Server
from helpers import EXAMPLE_PLUGIN, SAMPLE, installed_example, phrases
from ukx_core.rankers import registry

FRAGILE = """import ukx_core
class Fragile(ukx_core.Ranker):
    name, parameters = "fragile", [ukx_core.Slider("divisor", 1, 0, 2, 1)]
    def score(self, text, divisor):
        return [len(phrase) / divisor for phrase in text.phrases]
"""


@pytest.fixture
def with_plugins(tmp_path, plugins):
    registry.plugins.load_file(EXAMPLE_PLUGIN / "ukx_echo.py")
    (tmp_path / "fragile.py").write_text(FRAGILE)
    server = Server(tmp_path, **installed_example(tmp_path))
    server.command.append("--plugin=fragile.py")
    with server:
        yield server


def test_an_installed_plugin_has_every_view_and_broken_ones_cost_nothing(visit, with_plugins):
    app = visit("?ranker=echo", with_plugins)
    expect(app.ranking).to_have_text(phrases(SAMPLE, ranker="echo"))
    expect(app.page.get_by_text("No module named 'not_installed'")).to_have_count(1)
    app.grab("Recurrence")
    app.drag("Recurrence", 1)
    expect(app.ranking).to_have_text(phrases(SAMPLE, ranker="echo", recurrence=1))
    app.page.mouse.up()
    app.settle()

    app.choose("Ranker", "fragile")
    app.sees("fails at one of these stops")
    app.slide("Divisor", "Home")
    app.sees("ZeroDivisionError: division by zero (fragile.py, line 5)")

    app.go("Batch")
    app.set_rankers("echo")
    app.click("Score by meaning")
    app.press("Run")
    (row,) = ukx_core.evaluate("embedded", "echo", semantic=True).rows()
    app.sees(f"{row['semantic F1@10']:.2f}")
    app.page.locator('.st-key-causes [data-pick$="unrelated"]').first.click()
    app.settle()
    app.click("These examples as a list")
    app.sees("nearest gold (cosine)")
