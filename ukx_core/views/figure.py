"""A picture as HTML: its SVG, its caption, and the buttons that `assets/pictures/` gives life."""

from collections.abc import Iterable, Mapping

from ukx_core.engine.ranked_text import RankedText
from ukx_core.files.escaping import escape_html
from ukx_core.rankers.interface import Bars, Lines, Links, Matrix, Points
from ukx_core.rankers.interface.pictures import Circles, Picture, TaggedWords
from ukx_core.views.svg.bars import draw_bars
from ukx_core.views.svg.canvas import NO_PICKS, WIDTH, Picks
from ukx_core.views.svg.circles import draw_circles
from ukx_core.views.svg.cluster_map import ClusterMap, draw_cluster_map
from ukx_core.views.svg.heat_grid import HeatGrid, draw_heat_grid
from ukx_core.views.svg.links import draw_links
from ukx_core.views.svg.matrix import draw_matrix
from ukx_core.views.svg.paired import GroupedBars, Intervals, draw_grouped_bars, draw_intervals
from ukx_core.views.svg.plots import draw_lines, draw_points
from ukx_core.views.svg.scatter import Scatter, draw_scatter
from ukx_core.views.svg.timelines import Timelines, draw_timelines
from ukx_core.views.svg.words import draw_words

AnyPicture = Picture | HeatGrid | Scatter | GroupedBars | Intervals | ClusterMap | Timelines

_SAVE_BUTTONS = "".join(
    f'<button data-save="{kind.lower()}" title="Save this picture as {kind}">{kind}</button>'
    for kind in ("SVG", "PNG")
)


def phrase_picks(result: RankedText, followed: int | None, correct: Iterable[int] = ()) -> Picks:
    label = None if followed is None else result.candidates[followed].text
    return Picks(result.index_of_text, label, {result.candidates[each].text for each in correct})


def draw(picture: AnyPicture, picks: Picks = NO_PICKS, width: int = WIDTH) -> str:
    match picture:
        case Circles():
            return draw_circles(picture, picks, width)
        case Bars():
            return draw_bars(picture, picks, width)
        case Matrix():
            return draw_matrix(picture, picks, width)
        case Links():
            return draw_links(picture, picks, width)
        case Lines():
            return draw_lines(picture, picks, width)
        case Points():
            return draw_points(picture, picks, width)
        case TaggedWords():
            return draw_words(picture, picks, width)
        case HeatGrid():
            return draw_heat_grid(picture, width)
        case Scatter():
            return draw_scatter(picture, picks, width)
        case GroupedBars():
            return draw_grouped_bars(picture, picks, width)
        case Intervals():
            return draw_intervals(picture, picks, width)
        case ClusterMap():
            return draw_cluster_map(picture, picks, width)
        case Timelines():
            return draw_timelines(picture, picks, width)
    raise TypeError(f"a {type(picture).__name__} is no picture")


def figure(
    name: str, svg: str | Mapping[str, str], caption: str = "", plays: bool = False, links: str = ""
) -> str:
    """`name` is that of a saved file. Of several named pictures one shows at a time."""
    stages = {"": svg} if isinstance(svg, str) else svg
    opening = len(stages) - 1 if plays else 0
    buttons = ["<button data-play>▶ Play</button>"] if plays else []
    drawn = []
    for number, (stage, content) in enumerate(stages.items()):
        drawn.append(f'<div class="stage"{"" if number == opening else " hidden"}>{content}</div>')
        if len(stages) > 1:
            pressed = str(number == opening).lower()
            buttons.append(
                f'<button data-stage aria-pressed="{pressed}">{escape_html(stage)}</button>'
            )
    switch = f'<div class="stages">{"".join(buttons)}</div>' if buttons else ""
    return (
        f'<figure data-name="{escape_html(name)}">{switch}{"".join(drawn)}<figcaption>'
        f"<span>{escape_html(caption)}</span>{_SAVE_BUTTONS}{links}</figcaption></figure>"
    )
