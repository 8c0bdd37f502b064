"""Unsupervised keyphrase extraction.

The names in `__all__` are the public API. Every submodule is private and may change.
"""

from ukx_core._version import __version__
from ukx_core.api.analysis import Analysis, Ranking, analyze, extract, extract_many
from ukx_core.api.documents import load_dataset, read
from ukx_core.api.evaluation import evaluate
from ukx_core.api.explanation import Explanation
from ukx_core.api.report import Report
from ukx_core.api.teaching import teach
from ukx_core.document import Document
from ukx_core.errors import UkxError
from ukx_core.keyphrase import Keyphrase
from ukx_core.plugin import Ranker, Scores, Slider, Switch, Text, register
from ukx_core.profile import Profile

__all__ = [
    "Analysis",
    "Document",
    "Explanation",
    "Keyphrase",
    "Profile",
    "Ranker",
    "Ranking",
    "Report",
    "Scores",
    "Slider",
    "Switch",
    "Text",
    "UkxError",
    "__version__",
    "analyze",
    "evaluate",
    "extract",
    "extract_many",
    "load_dataset",
    "read",
    "register",
    "teach",
]
