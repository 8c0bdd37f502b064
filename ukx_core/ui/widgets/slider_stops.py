"""Rank at every stop of the main sliders, so that the browser can follow a drag by itself.

The browser asks for what it lacks, and gets it in short slices. It asks over a route of our own,
because a request through a component would run the whole page again.
"""

import hashlib
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

import streamlit as st

from ukx_core.engine.features import Features
from ukx_core.engine.ranked_text import RankedText
from ukx_core.errors import PluginError
from ukx_core.explain.what_if import moved
from ukx_core.rankers.interface import Slider
from ukx_core.saved_format import Json
from ukx_core.system import access
from ukx_core.ui.state.workspace import Workspace
from ukx_core.views.precomputed import Board, pack, standings

MOST_TOKENS = 15_000
_SLICE_SECONDS, _SLOWEST_STOP_SECONDS = 0.3, 0.15
ROUTE = "ukx-stops"


@dataclass(frozen=True)
class _Track:
    """A list that is made one item at a time."""

    inputs: Sequence[Any]
    make: Callable[[Any], Json]


@dataclass
class _Views:
    """The views of one redraw. Its session holds them until the next."""

    tracks: dict[str, _Track] = field(default_factory=dict)
    boards: dict[RankedText, Board] = field(default_factory=dict)
    by_sliders: dict[str, tuple[Workspace, RankedText]] = field(default_factory=dict)


_offers: WeakValueDictionary[str, _Views] = WeakValueDictionary()


def begin() -> None:
    st.session_state.views = _Views()


def follow(sliders: str, space: Workspace, result: RankedText) -> None:
    """The views of `result` follow the group of sliders with this key."""
    st.session_state.views.by_sliders[sliders] = space, result


def described() -> Json:
    """Tell the browser which stops it can ask for, now that the page is drawn."""
    drawn: _Views = st.session_state.views
    boards: dict[str, Json] = {}
    for group, (space, result) in drawn.by_sliders.items():
        boards[group], own = _describe(space, board(space, result))
        drawn.tracks |= own
    _offers[name := secrets.token_hex(16)] = drawn
    sizes = {key: len(track.inputs) for key, track in drawn.tracks.items()}
    return {"boards": boards, "sizes": sizes, "address": f"{ROUTE}/{name}"}


def board(space: Workspace, result: RankedText) -> Board:
    """Return the board on which each view says how it is drawn at another stop."""
    boards: dict[RankedText, Board] = st.session_state.views.boards
    if result not in boards:
        selected = result.find(space.selected) if space.selected else None
        boards[result] = Board(
            result, space.top, space.gold_in(result), sliders=result.main_sliders, selected=selected
        )
    return boards[result]


def _describe(space: Workspace, own: Board) -> tuple[Json, dict[str, _Track]]:
    result, settings = own.result, own.result.settings
    shared = (
        space.text, result.context.models, id(result.context.collections), own.top, space.answers,
        list(own.panels), own.heatmaps, own.inputs, settings.ranker, settings.preset,
    )  # fmt: skip
    layout = _name(shared, settings.rule, len(result.candidates))
    is_too_long = len(result.document.words) > MOST_TOKENS
    sliders = [] if is_too_long else own.sliders
    # A slider's own value is no part of the name, so its stops outlast its release.
    names = {
        slider: _name(layout, sorted((settings.chosen | {slider.name: None}).items()), slider)
        for slider in sliders
        if slider.name not in result.scores.inert
    }
    tracks = {layout: _Track([None], lambda _: own.layout())} if names else {}
    tracks |= {name: _frames(space.features, own, slider) for slider, name in names.items()}
    description = {
        "layout": layout,
        "sliders": {slider.name: name for slider, name in names.items()},
        **(standings(result) if names else {}),
        "selected": own.selected,
        "top": own.top,
        "views": [*own.panels, *own.heatmaps, *own.still],
        "isTooLong": is_too_long,
    }
    return description, tracks


def _frames(features: Features, own: Board, slider: Slider) -> _Track:
    def frame_at(value: float) -> Json:
        return own.frame(moved(features, own.result, slider.name, value), slider.name)

    return _Track(slider.stops, access.carried(frame_at))


def _name(*parts: object) -> str:
    return "k" + hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def reply(offer: str, asked: list[tuple[str, int]]) -> str:
    """Answer the browser. A page that has been redrawn since gets null."""
    drawn = _offers.get(offer)
    return pack(_slice(drawn.tracks, asked) if drawn else None)


def _slice(tracks: dict[str, _Track], asked: list[tuple[str, int]]) -> list[Json]:
    deadline, reply = time.monotonic() + _SLICE_SECONDS, []
    for name, start in asked:
        if name not in tracks or time.monotonic() > deadline:
            continue
        track, items, began = tracks[name], [], time.thread_time()
        try:
            for each in track.inputs[start:]:
                items.append(track.make(each))
                if time.monotonic() > deadline:
                    break
        except PluginError:  # The slider updates on release, and there the page shows the error.
            reply.append(
                {"key": name, "start": start, "items": items, "isTooSlow": True, "hasFailed": True}
            )
            continue
        # Processor time, so that a busy machine is not taken for a long text.
        is_slow = time.thread_time() - began > _SLOWEST_STOP_SECONDS * (len(items) + 1)
        is_whole = start + len(items) == len(track.inputs)
        reply.append(
            {"key": name, "start": start, "items": items, "isTooSlow": is_slow and not is_whole}
        )
    return reply
