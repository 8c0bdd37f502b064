"""Every ranker, by name."""

from typing import Any

from ukx_core.errors import ParameterError
from ukx_core.rankers.agrank import Agrank
from ukx_core.rankers.attentionrank import AttentionRank
from ukx_core.rankers.base import Ranker
from ukx_core.rankers.embedrank import EmbedRank
from ukx_core.rankers.firstphrases import FirstPhrases
from ukx_core.rankers.fusion import Fusion
from ukx_core.rankers.joint import Joint
from ukx_core.rankers.multipartiterank import MultipartiteRank
from ukx_core.rankers.positionrank import PositionRank
from ukx_core.rankers.samrank import SamRank
from ukx_core.rankers.singlerank import SingleRank
from ukx_core.rankers.textrank import TextRank
from ukx_core.rankers.tfidf import TfIdf
from ukx_core.rankers.topicrank import TopicRank

_ALL: tuple[Ranker[Any], ...] = (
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


def find_ranker(name: str) -> Ranker[Any]:
    if name not in RANKERS:
        raise ParameterError(f"Unknown ranker {name!r}. The rankers are {', '.join(RANKERS)}.")
    return RANKERS[name]
