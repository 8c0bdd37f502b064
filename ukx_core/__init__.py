"""Unsupervised keyphrase extraction.

The names in `__all__` are the public API. Every submodule is private and may change.
"""

import importlib
from typing import TYPE_CHECKING

from ukx_core._version import __version__
from ukx_core.api.explanation import Explanation
from ukx_core.document import Document
from ukx_core.errors import ParameterError, UkxError
from ukx_core.keyphrase import Keyphrase
from ukx_core.notices import Notice, NoticeCode

if TYPE_CHECKING:
    from ukx_core.api.analysis import Analysis, Ranking, analyze, extract, extract_many
    from ukx_core.api.collection_overview import Overview, overview
    from ukx_core.api.comparison import Comparison
    from ukx_core.api.learn_profile import teach
    from ukx_core.api.open_documents import load_dataset, read
    from ukx_core.api.report import Report
    from ukx_core.api.scoring_runs import evaluate
    from ukx_core.api.studies import SweepReport, ablate, sweep, tune
    from ukx_core.evaluation.tuning import Tuned
    from ukx_core.profile import Profile
    from ukx_core.rankers.attention.agrank.ranker import AGRank
    from ukx_core.rankers.embedding.joint.ranker import Joint
    from ukx_core.rankers.interface.parameters import Choice, Preset, Slider, Switch
    from ukx_core.rankers.interface.pictures import Bars, Lines, Links, Matrix, Points
    from ukx_core.rankers.interface.ranker import Ranker
    from ukx_core.rankers.interface.requests import Request
    from ukx_core.rankers.interface.scores import ContextNode, Evidence, Graph, Scores
    from ukx_core.rankers.interface.steps import Experiment, Focus, Step
    from ukx_core.rankers.interface.text import Text
    from ukx_core.rankers.registry import register
    from ukx_core.views.exhibits import Figure, Rows
else:
    _NAMES_BY_MODULE = {
        "api.analysis": ("Analysis", "Ranking", "analyze", "extract", "extract_many"),
        "api.collection_overview": ("Overview", "overview"),
        "api.comparison": ("Comparison",),
        "api.learn_profile": ("teach",),
        "api.open_documents": ("load_dataset", "read"),
        "api.report": ("Report",),
        "api.scoring_runs": ("evaluate",),
        "api.studies": ("SweepReport", "ablate", "sweep", "tune"),
        "evaluation.tuning": ("Tuned",),
        "profile": ("Profile",),
        "rankers.attention.agrank.ranker": ("AGRank",),
        "rankers.embedding.joint.ranker": ("Joint",),
        "rankers.interface.parameters": ("Choice", "Preset", "Slider", "Switch"),
        "rankers.interface.pictures": ("Bars", "Lines", "Links", "Matrix", "Points"),
        "rankers.interface.ranker": ("Ranker",),
        "rankers.interface.requests": ("Request",),
        "rankers.interface.scores": ("ContextNode", "Evidence", "Graph", "Scores"),
        "rankers.interface.steps": ("Experiment", "Focus", "Step"),
        "rankers.interface.text": ("Text",),
        "rankers.registry": ("register",),
        "views.exhibits": ("Figure", "Rows"),
    }

    def __getattr__(name):
        """Import a name on first use, because the engine's libraries take seconds to load."""
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                return getattr(importlib.import_module(f"ukx_core.{module}"), name)
        raise AttributeError(f"module 'ukx_core' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "AGRank",
    "Analysis",
    "Bars",
    "Choice",
    "Comparison",
    "ContextNode",
    "Document",
    "Evidence",
    "Experiment",
    "Explanation",
    "Figure",
    "Focus",
    "Graph",
    "Joint",
    "Keyphrase",
    "Lines",
    "Links",
    "Matrix",
    "Notice",
    "NoticeCode",
    "Overview",
    "ParameterError",
    "Points",
    "Preset",
    "Profile",
    "Ranker",
    "Ranking",
    "Report",
    "Request",
    "Rows",
    "Scores",
    "Slider",
    "Step",
    "SweepReport",
    "Switch",
    "Text",
    "Tuned",
    "UkxError",
    "__version__",
    "ablate",
    "analyze",
    "evaluate",
    "extract",
    "extract_many",
    "load_dataset",
    "overview",
    "read",
    "register",
    "sweep",
    "teach",
    "tune",
]
