"""The named sets of candidate rules."""

from collections.abc import Callable, Iterable

from ukx_core.text.candidates import noun_phrases
from ukx_core.text.document import Document, Span
from ukx_core.text.extended import extended_phrases

SCHEMES: dict[str, Callable[[Document], Iterable[Span]]] = {
    "papers": noun_phrases,
    "extended": extended_phrases,
}
