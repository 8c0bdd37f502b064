"""Term frequency times inverse document frequency (Spärck Jones, 1972)."""

import numpy as np

from ukx_core.rankers.interface import Ranker, Scores, Text


class TfIdf(Ranker):
    """A baseline. A phrase wins by being frequent here and rare in the collection, or without one,
    rare in its language.
    """

    name = "tfidf"
    display_name = "TF-IDF"
    equations = (r"S(c) = \mathrm{tf}(c) \cdot \log_2 \frac{N + 1}{\mathrm{df}(c)}",)
    needs = ("collection",)
    part_help = {"frequency": "How often it occurs here.", "rarity": "How rare it is elsewhere."}

    def score(self, text: Text) -> Scores:
        frequency = np.array([len(found) for found in text.occurrences])
        if text.collection:
            idf = np.log2((text.collection.size + 1) / np.maximum(text.document_frequency, 1))
        else:
            tokens = (text.words[start:end] for start, end in text.phrase_ranges)
            phrases = map(str.split, text.phrases) if text.has_spaces else tokens
            idf = np.array([sum(map(text.rarity, words)) for words in phrases])
        return Scores({"frequency": frequency, "rarity": idf}, product=True)
