"""SAMRank (Kang and Shin, 2023): one attention head's view of the text."""

import numpy as np

from ukx_core.errors import ParameterError
from ukx_core.rankers.interface import Ranker, Scores, Slider, Text
from ukx_core.rankers.maths import Array


class SamRank(Ranker):
    """Kang and Shin 2023. In one attention head, a phrase wins by receiving attention
    and by attending to words that receive it.
    """

    name = "samrank"
    display_name = "SAMRank"
    equations = (
        r"g_j = \sum_i A_{ij} \qquad p_i = \sum_j A_{ij} / g_j",
        r"S(c) = \sum_{t \in c} (g_t + p_t)"
        r"\quad \text{over all occurrences; for one word, its mean}",
    )
    needs = ("head_scores",)
    layer = 5
    parameters = (
        Slider(
            "head", 2, low=1, high=12, basic=True, sweep=range(1, 13),
            help="Which of the layer's attention heads is read.",
        ),
    )  # fmt: skip
    part_help = {
        "global": "The attention that it receives.",
        "proportional": "Its share in the attention that other words receive.",
    }

    def prepare(self, text: Text) -> Array:
        """Return an array of phrases by parts by heads."""
        words = np.concatenate([window["scores"] for window in text.readings("head_scores")])
        is_one_word = [end - start == 1 for start, end in text.phrase_ranges]
        longer = (found for i, found in enumerate(text.occurrences) if not is_one_word[i])
        inside = {word for found in longer for at in found for word in range(*at)}
        totals = []
        for phrase, is_single in enumerate(is_one_word):
            found = text.mentions(phrase)
            if is_single:
                found = {at for at in found if at[0] not in inside} or found
            total = words[[word for at in sorted(found) for word in range(*at)]].sum(axis=0)
            totals.append(total / len(found) if is_single else total)
        return np.array(totals)

    def score(self, text: Text, head: int) -> Scores:
        heads = np.array(text.heads or [head])
        if heads.max() > (count := text.prepared.shape[-1]):
            raise ParameterError(f"head is {heads.max()}, and this model has {count} heads.")
        parts = text.prepared[:, :, heads - 1].sum(axis=-1).T
        inert = {"head": "heads are chosen in its place"} if text.heads else {}
        return Scores(dict(zip(self.part_help, parts, strict=True)), inert=inert)
