"""A random walk through the state. Nothing may be lost, and no result may outlive its inputs."""

from dataclasses import replace

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tab import Tab
from ukx_core.document import Document
from ukx_core.engine.settings import Settings
from ukx_core.profile import Profile
from ukx_core.ui.actions import batch, marks, navigation, texts
from ukx_core.ui.actions import settings as choose
from ukx_core.ui.state import links
from ukx_core.ui.state.app_state import BATCH, MAIN, PINNED, AppState
from ukx_core.ui.state.batch_work import BatchRequest
from ukx_core.ui.state.choices import RankerChoices
from ukx_core.ui.state.results import Result

TEXTS = st.sampled_from(
    [
        "A winter storm closed the harbour. The storm surge flooded the fish market.",
        "Solar panels need clean glass, since desert dust blocks the light of the harbour.",
        "Bees visit apple orchards in spring, when cold rain keeps other insects away.",
    ]
)
PHRASES = st.sampled_from(["harbour", "storm surge", "apple orchards", "not in any text"])
PLACES = st.sampled_from([MAIN, PINNED, BATCH])
SLIDES = st.sampled_from([("joint", "alpha", 2.0), ("joint", "beta", 0.5), ("agrank", "k", 3)])
PROFILE = Profile("Learned.", {"position": 1.0}, {"position": 0.1}, {}, {}, ())


def without_picks(state):
    return replace(state, picks={})


class Walk(RuleBasedStateMachine):
    """It keeps its own account of what the visitor has said, and compares the state with that."""

    def __init__(self):
        super().__init__()
        self.tab = Tab()
        self.gold, self.blocked, self.sliders, self.presets = {}, {}, {}, {}
        self.results, self.has_profile = [], False
        self.tab.do(choose.choose_ranker(MAIN, "firstphrases"))
        self.tab.paste("Tides rise twice a day in the harbour.")

    @property
    def session(self):
        return self.tab.session

    @property
    def state(self):
        return self.session.state

    @rule(text=TEXTS)
    def paste(self, text):
        self.tab.paste(text)

    @rule()
    def edit(self):
        old, was_edited = self.state.text, self.state.draft.is_edited
        new = f"{old} More {self.tab.count}."
        self.tab.do(texts.type_text(old, new), navigation.redraw())
        for said in (self.gold, self.blocked):
            if old in said:
                said[new] = said.pop(old) if was_edited else said[old]

    @precondition(lambda self: len(self.state.texts) > 1)
    @rule(place=st.integers(0, 9))
    def go_back_to_a_text(self, place):
        wanted = self.state.texts[place % len(self.state.texts)]
        self.tab.do(texts.open_text(wanted.key))
        assert self.state.text == wanted.text

    @precondition(lambda self: self.state.labels is None)
    @rule(phrase=PHRASES)
    def type_gold(self, phrase):
        self.tab.type_gold(phrase)
        self.gold[self.state.text] = ((phrase,),)

    @precondition(lambda self: self.state.labels is None)
    @rule(phrase=PHRASES)
    def cross(self, phrase):
        gold, ranker = self.gold.get(self.state.text, ()), self.state.settings.ranker
        self.tab.do(
            choose.choose_ranker(MAIN, "firstphrases"),
            marks.mark(self.state.shown, phrase, "rejected"),
            choose.choose_ranker(MAIN, ranker),
        )
        self.gold[self.state.text] = tuple(entry for entry in gold if entry != (phrase,))

    @rule(phrase=PHRASES)
    def type_a_list(self, phrase):
        self.tab.type_list("blocklist", phrase)
        self.blocked[self.state.text] = (phrase,)

    @rule(place=PLACES, slide=SLIDES)
    def slide(self, place, slide):
        ranker, name, value = slide
        self.tab.do(choose.set_value(place, ranker, name, value))
        self.sliders.setdefault((place, ranker), {})[name] = value

    @rule(place=PLACES, ranker=st.sampled_from(["joint", "agrank", "fusion"]))
    def choose_ranker(self, place, ranker):
        self.tab.do(choose.choose_ranker(place, ranker))

    @rule(place=PLACES, preset=st.sampled_from([None, "inspec"]))
    def choose_preset(self, place, preset):
        self.tab.do(choose.choose_preset(place, preset))
        ranker = self.state.choices_at(place).ranker
        self.sliders.pop((place, ranker), None)
        self.presets[place, ranker] = preset

    @rule()
    def learn(self):
        self.tab.change(AppState.with_choices, MAIN, RankerChoices.with_profile, PROFILE)
        self.has_profile = True

    @rule(text=TEXTS)
    def open_an_error(self, text):
        document = Document("d1", text, ["dataset label"])
        self.tab.change(AppState.opened_error, document, Settings("tfidf"), "harbour")
        self.blocked.pop(text, None)  # The run's own lists apply, and Undo brings the others back.
        assert self.state.marks.gold == (("dataset label",),)

    @rule(name=st.sampled_from(["depth", "errors-of"]), value=st.sampled_from(["Map", 1, ("a",)]))
    def change_tab(self, name, value):
        self.tab.do(navigation.pick(name, value))

    @rule(limit=st.sampled_from([None, 3]), protocol=st.sampled_from(["standard", "repeats"]))
    def fill_batch_form(self, limit, protocol):
        self.tab.do(batch.limit_documents(limit), batch.choose("protocol", protocol))

    @rule()
    def run_batch(self):
        self.results.append((Result(None, BatchRequest.of(self.session).inputs), self.batch()))

    def batch(self):
        choices = self.state.choices_at(BATCH)
        return self.state.batch, [choices.settings(name) for name in self.state.batch.rankers]

    @rule(is_old_address=st.booleans(), unsent=st.none() | PHRASES)
    def reload(self, is_old_address, unsent):
        before = self.session
        link = {"ranker": "yake"} if is_old_address else links.to_query(self.state, before.token)
        self.tab.reload(link, *([navigation.pick("expected", unsent)] if unsent else []))
        if unsent:
            before.pick("expected", unsent)
        assert self.session.history == before.history

    @rule(box=st.sampled_from(["text", "gold", "seeds"]))
    def change_and_undo(self, box):
        before, typed = self.state, "Quite another matter"
        if box == "text":
            self.tab.paste(typed)
        elif box == "gold":
            self.tab.type_gold(typed)
        else:
            self.tab.type_list(box, typed)
        after = self.state
        self.tab.do(navigation.undo())
        assert without_picks(self.state) == without_picks(before)
        self.tab.do(navigation.redo())
        assert self.state == after
        self.tab.do(navigation.undo())

    @invariant()
    def each_text_has_what_was_said_about_it_and_no_more(self):
        for text in {*self.gold, *self.blocked, self.state.text}:
            draft = self.state.draft_of(text)
            assert draft.marks.gold == self.gold.get(text, ())
            assert draft.values.get("blocklist") == self.blocked.get(text)
            assert not {entry[0] for entry in draft.marks.gold} & set(draft.marks.rejected)

    @invariant()
    def every_ranker_keeps_its_sliders_and_the_profile_stays(self):
        for place in (MAIN, PINNED, BATCH):
            for ranker in ("joint", "agrank"):
                kept = self.state.choices_at(place).sliders.get(ranker, {})
                assert kept == self.sliders.get((place, ranker), {})
                preset = self.state.choices_at(place).settings(ranker).preset
                assert preset == self.presets.get((place, ranker))
        assert (self.state.choices_at(MAIN).profile == PROFILE) == self.has_profile

    @invariant()
    def a_result_is_marked_exactly_when_its_inputs_have_changed(self):
        for result, made_with in self.results:
            changed = result.changed_inputs(BatchRequest.of(self.session).inputs)
            assert bool(changed) == (made_with != self.batch())


TestWalk = Walk.TestCase
TestWalk.settings = settings(max_examples=60, stateful_step_count=30)
