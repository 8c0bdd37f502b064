"""One text as a page shows it, with its marks and its rankings."""

from dataclasses import dataclass

from ukx_core.document import Document
from ukx_core.engine.features import Features
from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.settings import Settings
from ukx_core.evaluation.samples import samples
from ukx_core.explain.gold import GoldMatch
from ukx_core.explain.head_map import HeadMap
from ukx_core.explain.slider_map import SliderMap
from ukx_core.rankers.interface import Slider
from ukx_core.teaching.marks import Marks, marks_of
from ukx_core.text.collection import CountsByLanguage
from ukx_core.ui.state.app_state import MAIN, SAMPLE_GOLD
from ukx_core.ui.state.ranking_cache import RankingCache
from ukx_core.ui.state.reference import Reference, References
from ukx_core.ui.state.session import Session


@dataclass
class Workspace:
    """By default the text in the paste box."""

    session: Session
    name: str = MAIN
    """Each workspace has a cache and a selected phrase of its own."""
    document: Document | None = None
    place: str = MAIN
    """The place whose settings rank it."""

    @property
    def text(self) -> str:
        return self.document.text if self.document else self.session.state.text

    @property
    def top(self) -> int:
        return self.session.state.top

    @property
    def marks(self) -> Marks:
        state = self.session.state
        return state.draft_of(self.text).marks if self.document else state.marks

    @property
    def has_sample_gold(self) -> bool:
        """A sample comes with its labels on, until the visitor marks it or switches them off."""
        state = self.session.state
        is_on = state.picks.get(SAMPLE_GOLD, True) and not (self.document or self.marks)
        return bool(is_on and state.sample)

    @property
    def answers(self) -> Marks:
        """The right answers that the lists are checked against."""
        if self.has_sample_gold:
            return marks_of(samples()[str(self.session.state.sample)])
        return self.marks

    @property
    def selection_pick(self) -> str:
        return f"selected-{self.name}"

    @property
    def selected(self) -> str | None:
        phrase = self.session.state.picks.get(self.selection_pick)
        return phrase if isinstance(phrase, str) else None

    @property
    def reference_key(self) -> str | None:
        return self.session.state.reference

    @property
    def reference(self) -> Reference | None:
        return self.session.visitor.work(References).find(self.reference_key)

    @property
    def features(self) -> Features:
        return self._cache.features

    def rank(self, settings: Settings) -> RankedText:
        return self._cache.rank(settings, self._counts(settings))

    def rank_present(self) -> RankedText:
        settings = self.session.state.choices_at(self.place).settings()
        return self._cache.rank_latest(settings, self._counts(settings))

    def before(self, result: RankedText) -> RankedText | None:
        """Return what the table's moves are counted from. Only the present ranking has a past."""
        return self._cache.earlier if result is self._cache.latest else None

    def gold_in(self, result: RankedText) -> GoldMatch:
        return self._cache.gold_in(result, self.answers)

    def head_map(self, result: RankedText, top: int) -> HeadMap:
        return self._cache.head_map(result, top)

    def slider_map(self, result: RankedText, across: Slider, up: Slider) -> SliderMap:
        return self._cache.slider_map(result, across, up, self.top)

    def _counts(self, settings: Settings) -> CountsByLanguage | None:
        reference = self.reference
        return reference.corpus.collection_for(settings) if reference else None

    @property
    def _cache(self) -> RankingCache:
        caches, text, models = self.session.caches, self.text, self.session.models
        if self.name in caches and not caches[self.name].is_for(text, models):
            del caches[self.name]  # This frees the old text's room for the new one.
        if self.name not in caches:
            caches[self.name] = RankingCache(text, models, self.session.visitor.account)
        return caches[self.name]
