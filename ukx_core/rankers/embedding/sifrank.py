"""SIFRank and SIFRank+ (Sun et al., 2020), with BERT in place of ELMo."""

import numpy as np

from ukx_core.rankers import maths
from ukx_core.rankers.interface import Ranker, Scores, Switch, Text
from ukx_core.rankers.maths import Array

_SMOOTHING, _PLACE_OFFSET = 2.7e-4, 3.4


def position_weight(text: Text) -> Array:
    everywhere = np.sort([start for found in text.occurrences for start, _ in found])
    place = np.searchsorted(everywhere, [found[0][0] for found in text.occurrences]) + 1
    weights = np.exp(1 / (place + _PLACE_OFFSET))
    relative: Array = weights / weights.mean()
    return relative


class SIFRank(Ranker):
    """A variant of Sun et al. 2020, with BERT in place of ELMo. A phrase wins by being close to
    the text, where rare words weigh most in both.
    """

    name = "sifrank"
    needs = ("word_vectors",)
    layer = 1  # On Inspec's dev split the first six are alike, and the last is worse.
    parameters = (Switch("plus", False, "SIFRank+, which favours early phrases in a long text."),)
    equations = (
        r"e_x = \sum_{w \in x} \frac{a}{a + p(w)}\, e_w \qquad a = 2.7 \cdot 10^{-4}",
        r"S(c) = \operatorname{mean}_{o \in c} \frac{1 + \cos(e_o, e_d)}{2}"
        r"\cdot \underbrace{q_c / \bar q}_{\text{plus only}}"
        r"\qquad q = \operatorname{softmax} \frac{1}{r + 3.4}",
    )

    def prepare(self, text: Text) -> Array:
        weights = (_SMOOTHING / (_SMOOTHING + text.frequencies)).astype(np.float32)
        weighted = weights[:, None] * text.word_vectors
        counted = np.isin(text.tags, ("noun", "name", "adjective", "gerund"))
        whole = maths.unit(weighted[counted].sum(axis=0))
        cosines = (
            maths.unit(np.array([weighted[start:end].sum(axis=0) for start, end in found])) @ whole
            for found in text.occurrences
        )
        return np.array([(1 + own.mean()) / 2 for own in cosines])

    def score(self, text: Text, plus: bool) -> Scores:
        position = {"position": position_weight(text)} if plus else {}
        return Scores({"similarity": text.prepared} | position, product=True)
