"""The explorer and the walk-through, each as one self-contained page."""

from collections.abc import Sequence

from ukx_core.engine.features import Features
from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain.gold import NO_GOLD, GoldMatch
from ukx_core.explain.grid import Grid
from ukx_core.explain.walkthrough import LONGEST_LIST, Walkthrough
from ukx_core.teaching.marks import Marks
from ukx_core.views.heatmap import heatmap_page
from ukx_core.views.offline.explorer import Explorer
from ukx_core.views.offline.export import export
from ukx_core.views.offline.lesson import LessonView
from ukx_core.views.page import Html

_EXPLORER_BYTES, _MOST_EXPLORER_FRAMES, _LESSON_FRAMES = 1_200_000, 2_000, 700
# Compressed sizes, as measured.
_BYTES_A_PLACE, _BYTES_A_NUMBER, _BYTES_A_TABLE_ROW = 2, 2.6, 25


def explorer_page(
    features: Features,
    result: RankedText,
    top: int = 10,
    gold: GoldMatch = NO_GOLD,
    *,
    title: str = "",
    notices: Sequence[str] = (),
    marks: Marks | None = None,
) -> Html:
    """The page shows `notices` beside the ranking's own, and `marks` correct its list."""
    if not result.order:
        return heatmap_page(result, notices=notices)
    settings = Grid(features, result, result.main_sliders)
    settings.grow(min(_EXPLORER_BYTES // explorer_bytes(result, top), _MOST_EXPLORER_FRAMES))
    title = " · ".join(filter(None, (title, f"Keyphrases by {result.settings.ranker}")))
    views = [Explorer(result, top, gold, notices, marks)]
    return export(features, result, settings, views, title=title, gold=gold, top=top)


def explorer_bytes(result: RankedText, top: int) -> int:
    """Estimate the size of one frame. Of many parts, few change from one frame to the next."""
    numbers = 1 + min(len(result.scores.parts), 4)
    phrase = _BYTES_A_PLACE + _BYTES_A_NUMBER * numbers
    return round(len(result.candidates) * phrase + _BYTES_A_TABLE_ROW * top)


def walkthrough_page(
    features: Features,
    result: RankedText,
    top: int = 10,
    selected: str | None = None,
    gold: GoldMatch = NO_GOLD,
) -> Html:
    if not result.order:
        return heatmap_page(result)
    walk = Walkthrough.of(features, result, min(top, LONGEST_LIST), selected, gold)
    lesson = LessonView(features, walk)
    lesson.grid.grow(_LESSON_FRAMES)
    title, links = f"How {result.settings.spec.title} works", [("#slide-1", "Present")]
    return export(
        features, result, lesson.grid, [lesson], title=title, gold=gold, top=walk.top, links=links
    )
