"""EmbedRank (Bennani-Smires et al., 2018), with a sentence encoder as in KeyBERT."""

from ukx_core.rankers import embedding
from ukx_core.rankers.base import Array, Context, Ranker, Readings, Request, Scores


class EmbedRank(Ranker[tuple[Array, Array]]):
    name = "embedrank"
    title = "EmbedRank"
    summary = (
        "Bennani-Smires et al. 2018, and KeyBERT's method. A phrase wins by being close in meaning "
        "to the whole text."
    )
    equations = (r"S(c) = \cos(e_c, e_d)",)
    roles = (embedding.ROLE,)
    part_help = {"similarity": "The cosine of its vector and the text's."}

    def requests(self, context: Context) -> dict[str, Request]:
        return {
            "phrases": embedding.phrase_request(context, (c.text for c in context.candidates)),
            "text": embedding.passage_request(context, context.document.words),
        }

    def prepare(self, context: Context, readings: Readings) -> tuple[Array, Array]:
        return embedding.vectors(readings["phrases"]), embedding.pooled(readings["text"])

    def score(self, context: Context, prepared: tuple[Array, Array]) -> Scores:
        vectors, whole = prepared
        return Scores({"similarity": vectors @ whole}, vectors=vectors, document_vector=whole)
