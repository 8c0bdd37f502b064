"""An impatient visitor, who keeps their own account of what their actions imply.

They act on every page, 0 to 300 ms apart. They wait only until the thing to press is on screen.
"""

import csv
import io
import random
import re
from collections import Counter
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from playwright.sync_api import expect

import ukx_core
from browser.hand import Hand
from helpers import phrases

DESKTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 760, "has_touch": True, "is_mobile": True}
# No two share a noun, so a row says which text it belongs to.
TEXTS = [
    "A gale closed the harbour. The pier lost its lantern. A trawler waited in the bay.",
    "Bees visit the orchard. The keeper sells honey. A hive needs a queen. Pollen feeds the brood.",
    "The glacier carved a valley. Its moraine holds a lake. A marmot guards the ridge. "
    "An avalanche buried the hut. The guide found a crevasse. A rope saved the climber.",
    "The violin has a bridge. A bow needs rosin. The conductor raised his baton.",
]
FAULTS = {"roof": "leaky", "door": "stuck", "staff": "rude", "fee": "high"}
DOCUMENTS = [
    f"The {subject} of the {place} was {verdict} in the autumn."
    for place in ("library", "canteen", "laboratory")
    for subject, verdict in FAULTS.items()
]
RANKERS = {"Fusion": "fusion", "Joint": "joint", "AGRank": "agrank"}
SLIDERS = {
    "fusion": {"Specificity": "specificity"},
    "joint": {"Edge threshold": "beta", "Inner phrases": "lambda"},
    "agrank": {"Early sentences": "k", "Damping": "delta"},
}
DEFAULTS = {"specificity": 0.7, "beta": 0.2, "lambda": 0.9, "k": 10, "delta": 0.85}
CASES = ("AGRank Fig. 5", "AGRank Fig. 6", "Liang")
PAGES = ("Explore", "How it works", "Graph", "Compare", "Case studies", "Batch", "Collection")
SYSTEMS, EXAMPLES = ("tfidf", "textrank"), 20
LIST = "Your texts and the samples"
UNKNOWN = object()


@dataclass
class Text:
    text: str
    gold: list[str] = field(default_factory=list)
    crossed: set[str] = field(default_factory=set)

    def mark(self, verb, phrase):
        was_gold, was_crossed = phrase in self.gold, phrase in self.crossed
        self.gold = [each for each in self.gold if each != phrase]
        self.crossed.discard(phrase)
        if verb == "Accept" and not was_gold:
            self.gold.append(phrase)
        if verb == "Reject" and not was_crossed:
            self.crossed.add(phrase)


class ImpatientVisitor:
    def __init__(self, app, seed, *, is_phone):
        self.app, self.page, self.is_phone = app, app.page, is_phone
        self.random, self.done = random.Random(seed), []
        self.texts, self.shown, self.selected, self.removed = {}, None, None, set()
        self.ranker, self.values, self.place, self.case = "fusion", {}, "Explore", None
        self.example, self.notes, self.tags = 0, [""] * EXAMPLES, [[] for _ in range(EXAMPLES)]
        self.listed, self.themes, self.has_odd_rows = None, None, True
        self.downloads, self.wanted_downloads = [], 0
        self.page.on("download", lambda download: self.downloads.append(download))
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.prepare()
        self.hand = Hand(self.page, self.random, is_finger=is_phone)
        self.paste()

    def prepare(self):
        """Batch and Collection need results, which no hand can hurry."""
        app = self.app
        app.go("Batch")
        app.set_rankers(*SYSTEMS)
        app.press("Run")
        app.tab("Documents")
        app.go("Collection")
        app.upload(("places.csv", "\n".join(["text", *DOCUMENTS]).encode()))
        app.press("Extract keyphrases")
        app.sees("places.csv, by fusion")
        app.go("Explore")
        app.tab("Gold")

    def walk(self, count):
        """Go round all pages until `count` actions are done, and check the screen now and then."""
        try:
            self._walk(count)
        except Exception as error:
            error.add_note(f"At {self.page.url}, after {len(self.done)}: {self.done[-20:]}")
            error.add_note(self.page.evaluate("sessionStorage['ukx-outbox']"))
            raise

    def _walk(self, count):
        pages = []
        while pages or len(self.done) < count:
            pages = pages or self.random.sample([*PAGES, "Explore", "Explore", "Batch"], 10)
            self.act(self.go, pages.pop())
            for _ in range(self.random.randint(1, 7)):
                self.act(self.random.choice(self.moves()))
            if self.random.random() < 0.3:
                self.check_this_page()
        self.check_everything()

    def moves(self):
        sliders = [] if self.is_phone else [self.drag]  # A phone's sidebar is closed.
        own = {
            "Explore": [
                self.paste, self.paste, self.edit, self.type_gold, self.mark, self.mark, self.mark,
                self.mark_and_undo, self.select, self.choose_ranker, self.choose_text,
                self.start_text, self.remove_text, *sliders * 2,
            ],
            "How it works": [self.drag, self.drag, self.choose_ranker],
            "Graph": [self.select, self.select, *sliders],
            "Compare": [self.type_gold, self.select, *sliders],
            "Case studies": [self.choose_case] * 3,
            "Batch": [self.step, self.step, self.type_note, self.type_tag],
            "Collection": [self.list_documents] * 2 + [self.drag_themes, self.download, self.open],
        }[self.place]  # fmt: skip
        return own * (12 // len(own) + 1) + [self.reload, self.back]

    def act(self, move, *arguments):
        self.hand.pause()
        # A move that does not apply just now returns None, and is not counted.
        if (said := move(*arguments)) is not None:
            self.done.append((move.__name__, said))

    @property
    def counts(self):
        return Counter(name for name, _ in self.done)

    def on_this_page(self, locator):
        """Nobody goes on using a page that they have left, though it may still be on screen."""
        self.page.locator(f".st-key-page-{self.place.replace(' ', '-')}").wait_for()
        return locator

    def button(self, name):
        return self.on_this_page(self.app.button(name))

    def go(self, place):
        self.hand.press(self.app.view("navigation").get_by_role("link", name=place))
        self.place = place
        return place

    def reload(self):
        if len(self.downloads) < self.wanted_downloads:
            return None  # On any site, a reload ends a download that has not begun.
        self.page.reload(wait_until="commit")
        return ""

    def back(self):
        self.app.view("navigation").wait_for()
        if not self.page.evaluate("window.wentBackTo = undefined; navigation.canGoBack"):
            return None
        self.page.evaluate("history.back()")
        path = self.page.wait_for_function("window.wentBackTo").json_value()
        self.place = path.strip("/").replace("_", " ") or "Explore"
        return self.place

    def show(self, origin):
        self.selected = self.selected if origin == self.shown else None
        self.shown = origin
        self.texts.setdefault(origin, Text(origin))

    def paste(self):
        unedited = [text for text in TEXTS if self.texts.get(text, Text(text)).text == text]
        if not unedited:
            return None
        text = self.random.choice(unedited)
        self.hand.press(self.on_this_page(self.app.box))
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("ControlOrMeta+A")
        self.page.keyboard.press("ControlOrMeta+V")
        self.show(text)
        return text[:12]

    def start_text(self):
        if (text := next((text for text in TEXTS if text not in self.texts), None)) is None:
            return None
        self.hand.press(self.button("New"))
        self.hand.pause()
        self.hand.press(self.app.box)
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("ControlOrMeta+V")
        self.show(text)
        return text[:12]

    def edit(self):
        if self.shown not in TEXTS:
            return None
        typed = self.random.choice([" So it is.", " Ah!", " It was."])
        self.hand.type_at_the_end(self.on_this_page(self.app.box), typed)
        self.texts[self.shown].text += typed
        return typed

    def choose_text(self):
        """A list sends nothing for the option that it shows already, so another is taken."""
        listed = self.on_this_page(self.app.list(LIST))
        choose = """(list, openings) => {
          const option = [...list.options].find((each) =>
            !each.selected && openings.some((opening) => each.text.startsWith(opening)));
          if (!option) return null;
          list.value = option.value;
          list.dispatchEvent(new Event("change"));
          return option.text;
        }"""
        own = [text for text in self.texts if text in TEXTS and text not in self.removed]
        if label := listed.evaluate(
            choose, [text[:12] for text in self.random.sample(own, len(own))[:2]]
        ):
            self.show(next(text for text in own if label.startswith(text[:12])))
        return label

    def remove_text(self):
        if self.shown not in TEXTS or sum(text in TEXTS for text in self.texts) < 3:
            return None
        self.hand.pause(600, 500)  # Any sooner, it could be the second half of a double click.
        self.hand.press(self.button("Remove"))
        del self.texts[self.shown]
        self.removed.add(self.shown)
        self.has_odd_rows = True
        self.shown = self.selected = None
        self.hand.pause()
        return self.paste()

    def type_gold(self):
        word = f"q{len(self.done)}"
        self.hand.type_at_the_end(self.on_this_page(self.app.textbox("Gold phrases")), f"; {word}")
        self.texts[self.shown].gold.append(word)
        return word

    def row(self):
        return self.on_this_page(self.page.locator("table.ranking tbody tr")).nth(
            self.random.randrange(3)
        )

    def can_mark(self):
        """The rows on screen must not be those of a removed text, or of one of the documents."""
        if self.has_odd_rows:
            self.check_this_page()
        return self.shown in TEXTS

    def mark(self):
        if not self.can_mark():
            return None
        for _ in range(self.random.randint(1, 4)):
            button = self.row().locator("[data-mark]").nth(self.random.randrange(2))
            verb, _, phrase = self.hand.press(button).partition(" ")
            (owner,) = (text for origin, text in self.texts.items() if phrase in origin)
            owner.mark(verb, phrase)
            self.hand.pause(250, 100)
        return verb, phrase

    def mark_and_undo(self):
        if not self.can_mark():
            return None
        said = self.hand.press(self.row().locator("[data-mark]").first)
        self.hand.pause()
        self.hand.press(self.button("Undo"))
        return said

    def select(self):
        for _ in range(self.random.choice([1, 2])):
            phrase = self.hand.press(self.row().locator(".name"))
            if self.selected is not UNKNOWN:
                self.selected = None if phrase == self.selected else phrase
            self.hand.pause(250, 100)
        return phrase

    def choose_ranker(self):
        title = self.random.choice(list(RANKERS))
        self.hand.press(self.button(title), twice=self.random.random() < 0.3)
        self.ranker = RANKERS[title]
        return title

    def drag(self):
        label, name = self.random.choice(list(SLIDERS[self.ranker].items()))
        area = "stMain" if self.place == "How it works" else "stSidebar"
        own = self.page.get_by_test_id(area).locator(f"[class*=st-key-slider-main-{self.ranker}]")
        self.values[name] = self.hand.drag(
            self.on_this_page(own.get_by_role("slider", name=label).first)
        )
        return name, self.values[name]

    def choose_case(self):
        self.case = self.random.choice(CASES)
        self.hand.press(self.on_this_page(self.page.get_by_role("radio", name=self.case)))
        return self.case

    def step(self):
        label, by = self.random.choice([("Next", 1), ("Next", 1), ("Previous", -1)])
        for _ in range(count := self.random.randint(1, 3)):
            self.hand.press(self.button(label))
            self.example = min(max(self.example + by, 0), EXAMPLES - 1)
            self.hand.pause(200)
        return label, count

    def type_note(self):
        word = f" n{len(self.done)}"
        self.hand.type_at_the_end(self.on_this_page(self.app.textbox("Note")), word)
        self.notes[self.example] += word
        return word

    def type_tag(self):
        tag = self.random.choice(["late phrase", "late", "rare"])
        self.hand.type_at_the_end(self.on_this_page(self.page.locator("input[list]")), tag)
        if self.random.random() < 0.7:
            self.page.keyboard.press("Enter")
        else:
            self.act(self.reload)
            self.page.keyboard.press("Tab")
        if tag not in self.tags[self.example]:
            self.tags[self.example].append(tag)
        return tag

    def list_documents(self):
        self.listed = self.hand.press(self.on_this_page(self.page.locator(".chip")))
        return self.listed

    def drag_themes(self):
        self.themes = self.hand.drag(self.on_this_page(self.app.slider("Number of themes")))
        self.listed = UNKNOWN  # The phrase may be in no theme any more.
        return self.themes

    def download(self):
        self.hand.pause(600, 500)
        self.hand.press(self.button("CSV"))
        self.wanted_downloads += 1
        return ""

    def open(self):
        row = self.on_this_page(self.app.view("documents").locator("tbody tr"))
        position = int(self.hand.press(row, twice=True).split()[0])
        self.show(DOCUMENTS[position])
        self.place, self.selected, self.has_odd_rows = "Explore", UNKNOWN, True
        return position

    def check_this_page(self):
        app, place = self.app, self.place
        app.settle()
        self.removed.clear()
        self.has_odd_rows = self.shown not in TEXTS
        assert urlsplit(self.page.url).path.strip("/").replace("_", " ") in place
        expect(app.view("navigation").locator("[aria-current]")).to_have_text(place)
        expect(self.page.locator(".ukx-toasts [role=alert]")).to_have_count(0)
        if place == "Batch":
            app.sees(f"{self.example + 1} of {EXAMPLES}")
            assert app.textbox("Note").input_value().split() == self.notes[self.example].split()
            expect(app.view("example-tags").locator("button")).to_have_text(self.tags[self.example])
        elif place == "Collection":
            assert self.themes in (None, app.value("Number of themes"))
            if self.listed not in (None, UNKNOWN) and self.themes is None:
                expect(app.view("selection").locator("b")).to_have_text(self.listed)
        elif place == "Case studies":
            chosen = self.page.get_by_role("radio", name=self.case or CASES[-1]).first
            expect(chosen).to_be_checked()
        else:
            self.check_the_text()

    def check_the_text(self):
        app, text = self.app, self.texts[self.shown]
        values = {
            name: self.values.get(name, DEFAULTS[name]) for name in SLIDERS[self.ranker].values()
        }
        assert app.query["ranker"] == self.ranker
        assert {name: float(app.query.get(name, DEFAULTS[name])) for name in values} == values
        table = app.view("ranking-Present" if self.place == "Compare" else "ranking")
        top = phrases(text.text, ranker=self.ranker, **values)
        if (
            self.place == "How it works"
            and len(phrases(text.text, ranker=self.ranker, top=None)) <= 15
        ):
            top = top[:5]
        expect(table.locator(".name")).to_have_text(top)
        if self.place in ("Explore", "Compare"):
            expect(app.textbox("Gold phrases")).to_have_value(listing(text.gold))
        if self.place != "Explore":
            return
        expect(app.box).to_have_value(text.text)
        crossed = table.locator("tr:has([data-mark=rejected][aria-pressed=true]) .name")
        assert set(crossed.all_text_contents()) == text.crossed.intersection(top)
        if self.selected is None or self.selected in top:
            expect(table.locator("tr.selected .name")).to_have_text(
                [self.selected] * bool(self.selected)
            )

    def check_everything(self):
        """Look at every page, every text and every note, this time without hurry."""
        app = self.app
        self.check_this_page()
        for self.place in PAGES[::-1]:
            app.go(self.place)
            self.check_this_page()
        for origin in [text for text in self.texts if text in TEXTS]:
            app.choose(LIST, origin[:12])
            self.show(origin)
            self.check_this_page()
        own = app.list(LIST).locator("optgroup[label='Your texts'] option").all_text_contents()
        assert sum(label[:12] in text for label in own for text in TEXTS) == sum(
            text in TEXTS for text in self.texts
        )
        assert len(self.downloads) == self.wanted_downloads
        assert not any(download.failure() for download in self.downloads)
        app.go("Batch")
        app.press("Signatures and exports")
        rows = csv.DictReader(io.StringIO(app.download("All documents").decode("utf-8-sig")))
        self.wanted_downloads += 1
        app.press("Signatures and exports")
        self.place = "Batch"
        said = {row["id"]: (row["note"].split(), row["tags"]) for row in rows}
        order = ukx_core.evaluate("embedded", list(SYSTEMS)).compare().documents()
        assert [said[row["id"]] for row in order] == [
            (note.split(), "; ".join(tags))
            for note, tags in zip(self.notes, self.tags, strict=True)
        ]


def listing(gold):
    """Right after typing, the box has the visitor's own spelling of the list."""
    return re.compile("^[; ]*" + "[; ]+".join(map(re.escape, gold)) + "$")
