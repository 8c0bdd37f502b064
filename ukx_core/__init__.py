"""Unsupervised keyphrase extraction.

The names in `__all__` are the public API. Every submodule is private and may change.
"""

from ukx_core._version import __version__
from ukx_core.api.analysis import Analysis, Ranking, analyze, extract, teach
from ukx_core.errors import UkxError
from ukx_core.keyphrase import Keyphrase
from ukx_core.profile import Profile

__all__ = [
    "Analysis",
    "Keyphrase",
    "Profile",
    "Ranking",
    "UkxError",
    "__version__",
    "analyze",
    "extract",
    "teach",
]
