"""EmbedRank (Bennani-Smires et al., 2018), with a sentence encoder as in KeyBERT."""

from ukx_core.notices import Notice, NoticeCode
from ukx_core.rankers.interface import Choice, Preset, Ranker, Request, Scores, Text
from ukx_core.rankers.interface.parameters import DATASET_PRESETS

_FIRST_WINDOW = Preset({"reach": "first"}, "As in KeyBERT, for any dataset.")
_CUT = "Only the text's first window was embedded. Set reach to whole for all."


class EmbedRank(Ranker):
    """Bennani-Smires et al. 2018, and KeyBERT's method. A phrase wins by being close in meaning to
    the whole text.
    """

    name = "embedrank"
    equations = (r"S(c) = \cos(e_c, e_d)",)
    needs = ("phrase_vectors",)
    parameters = (
        Choice(
            "reach", "whole", ("whole", "first"), structural=True,
            help="Embed the whole text in windows, or only its first window as KeyBERT does.",
        ),
    )  # fmt: skip
    dataset_presets = dict.fromkeys(DATASET_PRESETS, _FIRST_WINDOW)
    part_help = {"similarity": "The cosine of its vector and the text's."}

    def model_requests(self, text: Text, reach: str) -> dict[str, Request]:
        return {"phrase_vectors": Request("phrase_vectors", first_window=reach == "first")}

    def prepare(self, text: Text, reach: str) -> Scores:
        is_cut = reach == "first" and text.was_cut("phrase_vectors")
        return Scores(
            {"similarity": text.phrase_vectors @ text.vector},
            notices=[Notice(NoticeCode.PARTLY_READ, _CUT)] if is_cut else [],
            vectors=text.phrase_vectors,
            document_vector=text.vector,
        )

    def score(self, text: Text, reach: str) -> Scores:
        scores: Scores = text.prepared
        return scores
