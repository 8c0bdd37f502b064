"""All that a visitor can do. The browser sends each as a message, and `registry` carries it out.

Every module is imported here, because a message can arrive before any page has been drawn.
"""

from ukx_core.ui.actions import (
    batch,
    collection,
    downloads,
    examples,
    files,
    marks,
    navigation,
    settings,
    studies,
    texts,
)

__all__ = [
    "batch", "collection", "downloads", "examples", "files", "marks", "navigation", "settings",
    "studies", "texts",
]  # fmt: skip
