"""The controls show what is in force, also after a change of page."""

import random

from playwright.sync_api import expect

from helpers import EMBEDDED, features, phrases, texts
from ukx_core.engine.settings import Settings
from ukx_core.rankers.interface import Slider

TEXT = EMBEDDED.documents[1].text + " Pasted words end here."
RANKERS = ("fusion", "agrank", "joint")


def test_the_text_and_the_sliders_outlast_every_change_of_page(visit):
    app = visit()
    app.paste(TEXT)
    app.choose("Ranker", "agrank")
    for page in ("Graph", "Explore", "Compare", "Collection", "Explore"):
        app.go(page)
        app.shows("Ranker", "agrank")
        expect(app.slider("Phrases shown")).to_have_value("10")
    expect(app.box).to_have_value(TEXT)
    expect(app.slider("Early sentences")).to_have_value("10")
    expect(app.slider("Sentence edge")).to_have_value("60")
    expect(app.ranking).to_have_text(phrases(TEXT, ranker="agrank"))


def test_opening_the_pinned_setting_leaves_it_as_it_is(visit):
    app = visit("Compare?ranker=agrank")
    app.page.locator(".phrase").first.click()
    app.sees("Sentences whose attention")
    for _ in range(2):
        app.click("Change the pinned setting")
        app.shows("Pinned ranker", "joint")
        app.page.keyboard.press("Escape")
        app.slide("Document weight", "ArrowRight")
    app.sees("Pinned: joint")


def test_batch_runs_what_the_form_shows(visit):
    def table(name, count):
        rows = "".join(f"Solar panel {name} works on day {n}.,solar panel\n" for n in range(count))
        app.upload((f"{name}.csv", f"text,keywords\n{rows}".encode()))

    app = visit("Batch", token=None)
    app.choose("Dataset", "your own files")
    app.type("Documents", "3")
    table("first", 5)
    app.press("Run")
    app.sees("first.csv under standard")
    app.wait_for_the_run()
    expect(app.page.locator(".st-key-batch-scores tbody td").nth(1)).to_have_text("3")

    table("second", 4)
    app.tab("Saved runs")
    app.view("saved-runs").get_by_role("cell", name="first.csv").first.click()
    app.press("Run it again")
    app.wait_for_the_run()
    app.sees("Run uses first.csv, with its 3 documents")
    expect(app.page.get_by_text("second.csv")).to_have_count(0)


class Walk:
    """Random steps, with the state that they should lead to."""

    def __init__(self, app, seed):
        self.app, self.random, self.page = app, random.Random(seed), "Explore"
        self.ranker, self.presets, self.chosen = "fusion", {}, {}
        self.features = features(TEXT)

    @property
    def preset(self):
        return self.presets.get(self.ranker)

    @property
    def settings(self):
        return Settings.parse(self.ranker, self.preset, self.chosen.get(self.ranker))

    @property
    def sliders(self):
        return [p for p in self.settings.spec.parameters if p.basic and isinstance(p, Slider)]

    def go(self):
        self.page = self.random.choice(
            [p for p in ("Explore", "Graph", "Compare") if p != self.page]
        )
        self.app.go(self.random.choice(["Collection", self.page]))
        self.app.go(self.page)

    def choose_ranker(self):
        self.ranker = self.random.choice([name for name in RANKERS if name != self.ranker])
        self.app.choose("Ranker", self.ranker)

    def choose_preset(self):
        self.presets[self.ranker] = "inspec" if self.preset == "duc2001" else "duc2001"
        self.chosen.pop(self.ranker, None)
        self.app.choose("Preset", self.preset)

    def slide(self):
        slider = self.random.choice([p for p in self.sliders if not p.widening])
        is_high = self.features.rank(self.settings).values[slider.name] == slider.high
        self.app.slide(slider.title, "Home" if is_high else "End")
        self.chosen.setdefault(self.ranker, {})[slider.name] = (
            slider.low if is_high else slider.high
        )

    def open_popover(self):
        if self.page == "Compare":
            self.app.page.get_by_test_id("stPopoverButton").locator("visible=true").first.click()
            self.app.page.get_by_test_id("stPopoverBody").wait_for()
            self.app.page.keyboard.press("Escape")
            self.app.settle()

    def reload(self):
        self.app.reload()

    def check(self):
        app, settings = self.app, self.settings
        result = self.features.rank(settings)
        if self.page == "Compare":
            app.sees(f"Present: {self.ranker}")
            best = app.page.locator('.st-key-heatmap-Present .phrase[data-rank="1"]').first
            expect(best).to_have_attribute("data-pick", texts(result)[0])
        else:
            expect(app.ranking).to_have_text(texts(result, 10))
        if self.page == "Explore":
            expect(app.box).to_have_value(TEXT)
        app.shows("Ranker", self.ranker)
        app.shows("Preset", self.preset or "by text length")
        for slider in self.sliders:
            assert app.value(slider.title) == result.values[slider.name]
        linked = {name: v for name, v in app.query.items() if name in settings.parameters}
        assert Settings.parse(app.query["ranker"], app.query.get("preset"), linked) == settings


def test_a_random_walk_keeps_the_controls_the_address_and_the_ranking_in_agreement(visit):
    app = visit()
    app.paste(TEXT)
    walk = Walk(app, seed=1)
    steps = [walk.go, walk.choose_ranker, walk.slide] * 3
    steps += [walk.choose_preset, walk.open_popover, walk.reload] * 2
    walk.random.shuffle(steps)
    for step in steps:
        step()
        walk.check()
