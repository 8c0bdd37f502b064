"""A random walk through the state. Nothing may be lost, and no result may outlive its inputs."""

from dataclasses import replace

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from ukx_core.document import Document
from ukx_core.engine.settings import Settings
from ukx_core.profile import Profile
from ukx_core.ui.hosting.visitors import Visitor
from ukx_core.ui.state import links
from ukx_core.ui.state.app_state import BATCH, MAIN, PINNED, AppState
from ukx_core.ui.state.batch_work import BatchRequest
from ukx_core.ui.state.editor import Editor
from ukx_core.ui.state.results import Result
from ukx_core.ui.state.session import Session, Typing
from ukx_core.ui.state.workspace import Workspace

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
        self.session = Session(Visitor(is_owner=True), {})
        self.session.restore(None, None, is_return=False)
        self.gold, self.seeds, self.sliders, self.has_profile = {}, {}, {}, False
        self.results = []
        self.session.type("text", "Tides rise twice a day in the harbour.")

    @property
    def state(self):
        return self.session.state

    @rule(text=TEXTS)
    def paste(self, text):
        if not self.state.text.startswith(text):
            self.session.type("text", text)

    @rule()
    def edit(self):
        old, new = self.state.text, f"{self.state.text} More."
        is_named, has_own = self.state.draft.name is not None, self.state.draft_of(new).has_notes
        self.session.type("text", new)
        for said in () if has_own else (self.gold, self.seeds):
            if old in said:
                said[new] = said[old] if is_named else said.pop(old)

    @precondition(lambda self: self.state.labels is None)
    @rule(phrase=PHRASES)
    def type_gold(self, phrase):
        self.session.type("gold", phrase)
        self.gold[self.state.text] = ((phrase,),)

    @precondition(lambda self: self.state.labels is None)
    @rule(phrase=PHRASES)
    def cross(self, phrase):
        space, gold = Workspace(self.session), self.gold.get(self.state.text, ())
        space.mark_phrase(space.rank(Settings("firstphrases")), phrase, "rejected")
        self.gold[self.state.text] = tuple(entry for entry in gold if entry != (phrase,))

    @rule(phrase=PHRASES)
    def type_seeds(self, phrase):
        self.session.type("main--seeds", phrase)
        self.seeds[self.state.text] = (phrase,)

    @rule(place=PLACES, slide=SLIDES)
    def slide(self, place, slide):
        ranker, name, value = slide
        Editor(self.session, place).set({name: value}, ranker)
        self.sliders.setdefault((place, ranker), {})[name] = value

    @rule(place=PLACES, ranker=st.sampled_from(["joint", "agrank", "fusion"]))
    def choose_ranker(self, place, ranker):
        Editor(self.session, place).choose_ranker(ranker)

    @rule(place=PLACES, preset=st.sampled_from([None, "inspec"]))
    def choose_preset(self, place, preset):
        editor = Editor(self.session, place)
        editor.choose_preset(preset)
        self.sliders.pop((place, editor.choices.ranker), None)

    @rule()
    def learn(self):
        Editor(self.session).use_profile(PROFILE)
        self.has_profile = True

    @rule(text=TEXTS)
    def open_an_error(self, text):
        document = Document("d1", text, ["dataset label"])
        self.session.change("", AppState.opened_error, document, Settings("tfidf"), "harbour")
        self.seeds.pop(text, None)  # The run's own lists apply, and Undo brings the others back.
        assert self.state.marks.gold == (("dataset label",),)

    @rule(name=st.sampled_from(["depth", "errors-of"]), value=st.sampled_from(["Map", 1, ("a",)]))
    def change_tab(self, name, value):
        self.session.pick(name, value)

    @rule(limit=st.sampled_from([None, 3]), protocol=st.sampled_from(["standard", "repeats"]))
    def fill_batch_form(self, limit, protocol):
        self.session.change("", AppState.with_batch, limit=limit, protocol=protocol)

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
        self.session = Session(before.visitor, link)
        self.session.restore(before.save(), unsent and Typing("expected", unsent), is_return=True)
        if unsent:
            before.pick("expected", unsent)
        assert self.session.history == before.history

    @rule(change=st.sampled_from(["text", "gold", "main--blocklist"]))
    def change_and_undo(self, change):
        before = self.state
        self.session.type(change, "Quite another matter")
        after = self.state
        self.session.undo()
        assert without_picks(self.state) == without_picks(before)
        self.session.redo()
        assert self.state == after
        self.session.undo()

    @invariant()
    def each_text_has_what_was_said_about_it_and_no_more(self):
        for text in {*self.gold, *self.seeds, self.state.text}:
            draft = self.state.draft_of(text)
            assert draft.marks.gold == self.gold.get(text, ())
            assert draft.values.get("seeds") == self.seeds.get(text)
            assert not {entry[0] for entry in draft.marks.gold} & set(draft.marks.rejected)

    @invariant()
    def every_ranker_keeps_its_sliders_and_the_profile_stays(self):
        for place in (MAIN, PINNED, BATCH):
            for ranker in ("joint", "agrank"):
                kept = self.state.choices_at(place).sliders.get(ranker, {})
                assert kept == self.sliders.get((place, ranker), {})
        assert (self.state.choices_at(MAIN).profile == PROFILE) == self.has_profile

    @invariant()
    def a_result_is_marked_exactly_when_its_inputs_have_changed(self):
        for result, made_with in self.results:
            changed = result.changed_inputs(BatchRequest.of(self.session).inputs)
            assert bool(changed) == (made_with != self.batch())


TestWalk = Walk.TestCase
TestWalk.settings = settings(max_examples=60, stateful_step_count=30)
