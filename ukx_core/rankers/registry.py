"""Every ranker, by name."""

from typing import Any

from ukx_core.errors import ParameterError
from ukx_core.rankers.attention.agrank import Agrank
from ukx_core.rankers.attention.attentionrank import AttentionRank
from ukx_core.rankers.attention.samrank import SamRank
from ukx_core.rankers.embedding.embedrank import EmbedRank
from ukx_core.rankers.embedding.joint import Joint
from ukx_core.rankers.fusion.ranker import Fusion
from ukx_core.rankers.graph.multipartiterank import MultipartiteRank
from ukx_core.rankers.graph.positionrank import PositionRank
from ukx_core.rankers.graph.singlerank import SingleRank
from ukx_core.rankers.graph.textrank import TextRank
from ukx_core.rankers.graph.topicrank import TopicRank
from ukx_core.rankers.shared.base import Method
from ukx_core.rankers.statistical.firstphrases import FirstPhrases
from ukx_core.rankers.statistical.tfidf import TfIdf

_ALL: tuple[Method[Any], ...] = (
    Fusion(),
    Agrank(),
    Joint(),
    FirstPhrases(),
    TfIdf(),
    TextRank(),
    SingleRank(),
    PositionRank(),
    TopicRank(),
    MultipartiteRank(),
    EmbedRank(),
    SamRank(),
    AttentionRank(),
)
RANKERS = {ranker.name: ranker for ranker in _ALL}
DEFAULT_RANKER = "fusion"


def find_ranker(name: str) -> Method[Any]:
    if name not in RANKERS:
        raise ParameterError(f"Unknown ranker {name!r}. The rankers are {', '.join(RANKERS)}.")
    return RANKERS[name]
