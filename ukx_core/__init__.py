"""Unsupervised keyphrase extraction.

The names in `__all__` are the public API. Every submodule is private and may change.
"""

from ukx_core._version import __version__
from ukx_core.api import Analysis, Ranking, analyze, extract
from ukx_core.errors import UkxError
from ukx_core.keyphrase import Keyphrase

__all__ = ["Analysis", "Keyphrase", "Ranking", "UkxError", "__version__", "analyze", "extract"]
