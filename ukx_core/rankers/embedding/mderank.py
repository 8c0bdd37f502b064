"""MDERank (Zhang et al., 2022)."""

import numpy as np

from ukx_core.rankers.interface import Ranker, Scores, Text
from ukx_core.rankers.maths import Array


class MDERank(Ranker):
    """Zhang et al. 2022. A phrase wins if masking it moves the text's vector far. That takes BERT
    one pass for each phrase, so it is slow.
    """

    name = "mderank"
    needs = ("masked_vectors",)
    equations = (r"S(c) = 1 - \cos(e_d,\ e_{d \text{ with } c \text{ masked}})",)

    def prepare(self, text: Text) -> tuple[Array, int]:
        masked, whole = text.masked_vectors.astype(float), text.unmasked_vector.astype(float)
        lengths = np.linalg.norm(masked, axis=1) * np.linalg.norm(whole)
        return np.asarray(1 - masked @ whole / lengths), text.words_in_first_window

    def score(self, text: Text) -> Scores:
        changes, words_read = text.prepared
        unread = np.flatnonzero(np.isnan(changes)).tolist()
        removed = dict.fromkeys(unread, "it lies past the first window")
        return Scores({"change when masked": changes}, removed=removed, words_read=words_read)
