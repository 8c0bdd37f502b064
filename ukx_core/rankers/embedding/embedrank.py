"""EmbedRank (Bennani-Smires et al., 2018), with a sentence encoder as in KeyBERT."""

from ukx_core.rankers.shared import sentence_vectors
from ukx_core.rankers.shared.base import (
    PRESETS,
    Array,
    Context,
    Method,
    Preset,
    Readings,
    Request,
    Scores,
)
from ukx_core.rankers.shared.parameters import Choice


class EmbedRank(Method[tuple[Array, Array, bool]]):
    name = "embedrank"
    title = "EmbedRank"
    summary = (
        "Bennani-Smires et al. 2018, and KeyBERT's method. A phrase wins by being close in meaning "
        "to the whole text."
    )
    equations = (r"S(c) = \cos(e_c, e_d)",)
    roles = (sentence_vectors.ROLE,)
    has_vectors = True
    parameters = (
        Choice(
            name="reach", label="Reach", structural=True, basic=True,
            default="whole", options=("whole", "first"),
            help="Embed the whole text in windows, or only its first window as KeyBERT does.",
        ),
    )  # fmt: skip
    presets = dict.fromkeys(PRESETS, Preset({"reach": "first"}, "As in KeyBERT, for any dataset."))
    part_help = {"similarity": "The cosine of its vector and the text's."}

    def requests(self, context: Context) -> dict[str, Request]:
        words = context.document.words
        return {
            "phrases": sentence_vectors.phrase_request(
                context, (c.text for c in context.candidates)
            ),
            "text": sentence_vectors.passage_request(
                context, words, only_first=context.values["reach"] == "first"
            ),
        }

    def prepare(self, context: Context, readings: Readings) -> tuple[Array, Array, bool]:
        windows = sentence_vectors.passage_request(context, context.document.words).windows
        is_cut = len(readings["text"]) < len(windows)
        return (
            sentence_vectors.vectors(readings["phrases"]),
            sentence_vectors.pooled(readings["text"]),
            is_cut,
        )

    def score(self, context: Context, prepared: tuple[Array, Array, bool]) -> Scores:
        vectors, whole, is_cut = prepared
        notices = (
            "Only the text's first window was embedded. Set reach to whole for all.",
        ) * is_cut
        return Scores(
            {"similarity": vectors @ whole}, notices=notices, vectors=vectors, document_vector=whole
        )
