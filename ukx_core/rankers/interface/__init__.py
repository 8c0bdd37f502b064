"""The public types from which every ranker is written. docs/plugins.md is their manual."""

from ukx_core.rankers.interface.parameters import Choice, Preset, Slider, Switch
from ukx_core.rankers.interface.pictures import Bars, Lines, Links, Matrix, Points
from ukx_core.rankers.interface.ranker import Ranker
from ukx_core.rankers.interface.requests import Request
from ukx_core.rankers.interface.scores import ContextNode, Evidence, Graph, Scores
from ukx_core.rankers.interface.steps import Experiment, Focus, Step
from ukx_core.rankers.interface.text import Text

__all__ = [
    "Bars",
    "Choice",
    "ContextNode",
    "Evidence",
    "Experiment",
    "Focus",
    "Graph",
    "Lines",
    "Links",
    "Matrix",
    "Points",
    "Preset",
    "Ranker",
    "Request",
    "Scores",
    "Slider",
    "Step",
    "Switch",
    "Text",
]
