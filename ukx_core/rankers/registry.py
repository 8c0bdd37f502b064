"""Every ranker, by name."""

from typing import Any

from ukx_core.errors import ParameterError
from ukx_core.rankers.agrank import Agrank
from ukx_core.rankers.base import Ranker
from ukx_core.rankers.joint import Joint

_ALL: tuple[Ranker[Any], ...] = (
    Agrank(),
    Joint(),
)
RANKERS = {ranker.name: ranker for ranker in _ALL}
DEFAULT_RANKER = "agrank"


def find_ranker(name: str) -> Ranker[Any]:
    if name not in RANKERS:
        raise ParameterError(f"Unknown ranker {name!r}. The rankers are {', '.join(RANKERS)}.")
    return RANKERS[name]
