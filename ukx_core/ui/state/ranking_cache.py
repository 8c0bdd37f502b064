"""What has been computed for the text on a page. It is derived from the state, and never saved."""

from ukx_core.encoding.models import Models
from ukx_core.engine.features import Features
from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.settings import Settings
from ukx_core.explain.gold import GoldMatch, match_gold
from ukx_core.explain.head_map import HeadMap, head_map
from ukx_core.explain.slider_map import SliderMap, slider_map
from ukx_core.rankers.interface import Slider
from ukx_core.system import endpoint
from ukx_core.teaching.marks import Marks
from ukx_core.text.collection import CountsByLanguage
from ukx_core.ui.hosting import memory


class RankingCache:
    def __init__(self, text: str, models: Models, account: memory.Account) -> None:
        self.features, self._account = Features(text, models), account
        account.hold(self.features, memory.of_prepared(text))
        self.latest: RankedText | None = None
        self.earlier: RankedText | None = None
        """The ranking from before the last change of settings."""
        self._asked: endpoint.Endpoint | None = None
        self._match: tuple[object, GoldMatch] | None = None
        self._heads: tuple[object, HeadMap] | None = None
        self._map: tuple[object, SliderMap] | None = None

    def is_for(self, text: str, models: Models) -> bool:
        return self.features.text == text and self.features.models == models

    def rank(self, settings: Settings, collection: CountsByLanguage | None) -> RankedText:
        features, size = self.features, 0
        if self._account.is_limited and not features.is_prepared(settings):
            size = memory.of_model_output(features.text, [settings])
        with self._account.reserved(size):
            return features.rank(settings, collection)

    def rank_latest(self, settings: Settings, collection: CountsByLanguage | None) -> RankedText:
        """Rank unless `latest` has these inputs already, and remember the ranking before it."""
        last = self.latest
        has_same_counts = last is not None and last.context.collections is collection
        is_read_alike = last is not None and last.document is self.features.document(settings)
        asked, self._asked = self._asked, endpoint.current_or_none()
        if settings.spec.asks_endpoint and asked != self._asked:
            self.latest = last = None
        if last and last.settings == settings and has_same_counts and is_read_alike:
            return last
        self.latest = self.rank(settings, collection)
        if last and not (has_same_counts and last.values == self.latest.values):
            self.earlier = last
        return self.latest

    def gold_in(self, result: RankedText, marks: Marks) -> GoldMatch:
        """The table, the scores, the heatmap and the Gold tab all ask for this in one redraw."""
        asked = (result, marks.gold, marks.stemmed)
        if self._match is None or self._match[0] != asked:
            self._match = asked, match_gold(*asked)
        return self._match[1]

    def head_map(self, result: RankedText, top: int) -> HeadMap:
        others = result.settings.changed({"layer": None, "heads": ()})
        asked = (others, top, result.document, id(result.context.collections))
        if self._heads is None or self._heads[0] != asked:
            with self._account.reserved(memory.of_all_layers(self.features.text)):
                self._heads = asked, head_map(self.features, result, top)
        return self._heads[1]

    def slider_map(self, result: RankedText, across: Slider, up: Slider, top: int) -> SliderMap:
        """The map does not depend on where its own two sliders stand, so a click keeps it."""
        others = result.settings.changed({across.name: across.low, up.name: up.low})
        axes = (across.name, across.high, up.name, up.high)
        asked = (others, axes, top, result.document, id(result.context.collections))
        if self._map is None or self._map[0] != asked:
            self._map = asked, slider_map(self.features, result, across, up, top)
        return self._map[1]
