"""The public types from which every ranker is written. docs/plugins.md is their manual."""

from ukx_core.rankers.interface.parameters import Choice, Preset, Slider, Switch
from ukx_core.rankers.interface.ranker import Ranker
from ukx_core.rankers.interface.requests import Request
from ukx_core.rankers.interface.scores import ContextNode, Evidence, Graph, Plot, Scores
from ukx_core.rankers.interface.text import Text

__all__ = [
    "Choice",
    "ContextNode",
    "Evidence",
    "Graph",
    "Plot",
    "Preset",
    "Ranker",
    "Request",
    "Scores",
    "Slider",
    "Switch",
    "Text",
]
