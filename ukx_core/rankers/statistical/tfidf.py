"""Term frequency times inverse document frequency (Spärck Jones, 1972)."""

from collections.abc import Sequence

import numpy as np

from ukx_core.rankers.shared.base import Context, Method, Scores
from ukx_core.rankers.shared.common import document_frequency
from ukx_core.text.candidates import Candidate


def _words(context: Context, candidate: Candidate) -> Sequence[str]:
    if context.document.language.has_spaces:
        return candidate.text.split()
    return context.document.words[slice(*candidate.words)]


class TfIdf(Method[None]):
    name = "tfidf"
    title = "TF-IDF"
    summary = (
        "A baseline. A phrase wins by being frequent here and rare in the collection, or without "
        "one, rare in its language."
    )
    equations = (r"S(c) = \mathrm{tf}(c) \cdot \log_2 \frac{N + 1}{\mathrm{df}(c)}",)
    uses_collection = True
    part_help = {"frequency": "How often it occurs here.", "rarity": "How rare it is elsewhere."}

    def score(self, context: Context, prepared: None) -> Scores:
        frequency = np.array([len(candidate.occurrences) for candidate in context.candidates])
        if context.collection:
            found = np.maximum(document_frequency(context), 1)
            idf = np.log2((context.collection.size + 1) / found)
        else:
            rarity = context.document.language.rarity
            idf = np.array([sum(map(rarity, _words(context, c))) for c in context.candidates])
        return Scores({"frequency": frequency, "rarity": idf}, "product")
