"""The walk-through as one self-contained page, on which the main sliders work without a server."""

from ukx_core.engine.features import Features
from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain import grid
from ukx_core.explain.experiments import carry_out, experiments_of
from ukx_core.explain.walkthrough import Walkthrough
from ukx_core.files.escaping import escape_html
from ukx_core.rankers.interface import Slider, Step
from ukx_core.saved_format import Json
from ukx_core.system.paths import asset, script_module
from ukx_core.views import steps
from ukx_core.views.page import Html, page, paragraphs
from ukx_core.views.precomputed import pack, slider_spec, slider_values
from ukx_core.views.ranking_table import ranked_table
from ukx_core.views.variants import Variants

_STOPS_OF_ONE_SLIDER, _COMBINATIONS = 26, 260
_ABOUT_STOPS = (
    "This file holds its rankings ready-made. Each slider has fine steps while the others are "
    "untouched, and coarser ones once several have moved."
)


def walkthrough_page(
    features: Features, result: RankedText, top: int = 10, selected: str | None = None
) -> Html:
    title = f"How {result.settings.spec.title} works"
    heading = f"<h1>{escape_html(title)}</h1>"
    if not result.order:
        return page(title, heading + paragraphs(result.notices))
    walk = Walkthrough.of(features, result, top, selected)
    told = [walk.step(number, result) for number in range(len(walk))]
    step_of = {
        slider: number
        for slider in result.main_sliders
        for number, step in reversed(list(enumerate(told)))
        if slider.name in step.parameters and slider.name not in result.scores.inert
    }
    sections = []
    for number, step in enumerate(told):
        numbers, drawn = _changing_parts(walk, step, result)
        sliders = (s for s, own in step_of.items() if own == number)
        controls = "".join(f'<div data-slider="{escape_html(s.name)}"></div>' for s in sliders)
        sections.append(
            f"<section><div>{steps.explanation(number, step, result)}{controls}"
            f'<div id="worked-{number}">{numbers}</div></div>'
            f'<div id="picture-{number}">{drawn}</div></section>'
        )
    data = _data(features, walk, list(step_of), min(step_of.values(), default=len(walk)))
    said = [result.settings.spec.summary, "Click any phrase to follow it through the steps."]
    said += [walk.remark, "Only those can be followed here." if walk.remark else ""]
    said += [_ABOUT_STOPS if len(step_of) > 1 else ""]
    body = (
        f'{heading}<p class="muted">{escape_html(" ".join(filter(None, said)))}</p>'
        f"{paragraphs(result.notices)}<main><div>{''.join(sections)}{_experiments(result)}</div>"
        f'<aside><div id="list">{ranked_table(result, top)}</div>'
        '<button id="reset">Reset sliders</button></aside></main>'
        f'<script id="data" type="text/plain">{pack(data, 9)}</script>'
        f'<script type="module">{script_module("pictures/walkthrough_file.js")}</script>'
    )
    style = "".join(map(asset, ("live/slider.css", "pictures/walkthrough_file.css")))
    return page(title, body, style, asset("live/slider.js") + asset("live/frames.js"))


def _changing_parts(walk: Walkthrough, step: Step, at: RankedText) -> tuple[str, str]:
    return steps.worked(walk, step, at, walk.focus.phrases), steps.picture(walk, step, at)


def _experiments(result: RankedText) -> str:
    buttons = [
        f"<p><button data-experiment>{escape_html(each.title)}</button></p>"
        for each in experiments_of(result)
    ]
    report = '<p id="report" class="worked followed" hidden></p>'
    return f"<h3>Experiments</h3>{''.join(buttons)}{report}" if buttons else ""


def _choices(sliders: list[Slider]) -> list[grid.Combination]:
    """List every combination of a few stops, and many stops of each slider alone."""
    coarse = grid.axes(sliders, _COMBINATIONS)
    untouched = (None,) * len(sliders)
    fine = (
        (*untouched[:place], value, *untouched[place + 1 :])
        for place, slider in enumerate(sliders)
        for value in grid.spread(slider.stops, _STOPS_OF_ONE_SLIDER)
    )
    return list(dict.fromkeys([*grid.combinations_of(coarse), *fine]))


def _data(features: Features, walk: Walkthrough, sliders: list[Slider], first_step: int) -> Json:
    """No slider changes a step before `first_step`."""
    result, variants = walk.result, dict[str, Variants]()

    def frame(at: RankedText) -> Json:
        parts = {"list": ranked_table(at, walk.top)}
        for number in range(first_step, len(walk)):
            own = _changing_parts(walk, walk.step(number, at), at)
            parts[f"worked-{number}"], parts[f"picture-{number}"] = own
        places = [variants.setdefault(n, Variants()).add(html) for n, html in parts.items()]
        return {"values": slider_values(at), "order": at.order[: walk.top], "places": places}

    choices = _choices(sliders)
    rankings = grid.rankings(features, result, sliders, choices)
    frames = [frame(at) | {"choices": own} for own, at in zip(choices, rankings, strict=True)]
    outcomes = [carry_out(features, result, each, walk.top) for each in experiments_of(result)]
    return {
        "top": walk.top,
        "followed": result.candidates[walk.followed].text,
        "followable": walk.focus.labels,
        "sliders": list(map(slider_spec, sliders)),
        "frames": frames,
        "experiments": [frame(each.result) | {"report": each.report} for each in outcomes],
        "parts": {name: own.packed() for name, own in variants.items()},
    }
