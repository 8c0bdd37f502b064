"""SAMRank (Kang and Shin, 2023): one attention head's view of the text."""

import numpy as np

from ukx_core.encoding.readouts import HeadScores
from ukx_core.errors import ParameterError
from ukx_core.rankers.shared.base import Array, Context, Method, Readings, Request, Scores
from ukx_core.rankers.shared.parameters import Number


class SamRank(Method[Array]):
    name = "samrank"
    title = "SAMRank"
    summary = (
        "Kang and Shin 2023. In one of BERT's attention heads, a phrase wins by receiving "
        "attention and by attending to words that receive it."
    )
    equations = (
        r"g_j = \sum_i A_{ij} \qquad p_i = \sum_j A_{ij} / g_j",
        r"S(c) = \sum_{t \in c} (g_t + p_t)"
        r"\quad \text{over all occurrences; for one word, its mean}",
    )
    roles = ("model",)
    parameters = (
        Number(
            name="head", label="Head", basic=True, default=2, low=1, high=12, step=1,
            sweep=tuple(range(1, 13)), help="Which of the layer's attention heads is read.",
        ),
        Number(
            name="layer", label="Layer", structural=True, default=5, low=1, high=12, step=1,
            sweep=tuple(range(1, 13)),
            help="Which of the model's layers is read; a new one runs the model again.",
        ),
    )  # fmt: skip
    part_help = {
        "global": "The attention that it receives.",
        "proportional": "Its share in the attention that other words receive.",
    }

    def requests(self, context: Context) -> dict[str, Request]:
        windows = context.models.encoder("model").split(context.document.words, equal=True)
        return {"windows": Request(windows, HeadScores(context.values["layer"]))}

    def prepare(self, context: Context, readings: Readings) -> Array:
        """Candidates by parts by heads."""
        document, totals = context.document, []
        words = np.concatenate([window["scores"] for window in readings["windows"]])
        longer = (at for c in context.candidates if c.length > 1 for at in c.occurrences)
        inside = {word for at in longer for word in range(*at)}
        for candidate in context.candidates:
            found = {
                *document.locate_stems(document.stem_key(*candidate.words)),
                *candidate.occurrences,
            }
            if candidate.length == 1:
                found = {at for at in found if at[0] not in inside} or found
            total = words[[word for at in sorted(found) for word in range(*at)]].sum(axis=0)
            totals.append(total / len(found) if candidate.length == 1 else total)
        return np.array(totals)

    def score(self, context: Context, prepared: Array) -> Scores:
        head, heads = context.values["head"], prepared.shape[-1]
        if head > heads:
            raise ParameterError(f"head is {head}, and this model has {heads} heads.")
        return Scores(dict(zip(self.part_help, prepared[:, :, head - 1].T, strict=True)))
