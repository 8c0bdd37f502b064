"""Rank one document of a run again, because a run keeps too little to draw a heatmap."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ukx_core.corpus.local import Corpus
from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.settings import Settings
from ukx_core.errors import ModelError
from ukx_core.evaluation.run import Run
from ukx_core.evaluation.scoring import DEPTH, TOP
from ukx_core.failures import Failure
from ukx_core.rankers.prompting.chat import NotSent
from ukx_core.system import access

_BY_RANK = "The shades follow the run's list alone"


@dataclass(frozen=True)
class ShownRanking:
    result: RankedText | Failure
    stand_in: str = ""
    """Why the result only mirrors the run's list, and has no real scores or parts."""


@dataclass(frozen=True, eq=False)
class _Listed(RankedText):
    """A listed phrase that the text lacks is no candidate, but it still takes up its rank."""

    ranks: dict[int, int]

    @cached_property
    def place_of(self) -> dict[int, int]:
        return self.ranks


def ranking_of(run: Run, corpus: Corpus, position: int) -> ShownRanking:
    outcome = run.outcomes[position]
    if outcome.failure:
        return ShownRanking(outcome.failure)
    if run.settings is None:
        return _from_list(run, corpus, position, "ukx has only this tool's phrases.")
    if run.settings.problem:
        return _from_list(run, corpus, position, run.settings.problem)
    try:
        with access.sending_to(""):  # Looking at a run must not cost a request.
            result = corpus.rank_one(run.settings, position)
    except NotSent:
        return _from_list(run, corpus, position, "the model's reply is not in the cache.")
    except ModelError as error:
        return _from_list(run, corpus, position, str(error))
    if isinstance(result, RankedText):
        top = tuple(result.candidates[index].text for index in result.order[:TOP])
        if top == (outcome.whole or outcome).predictions[:TOP]:
            return ShownRanking(result)
    return _from_list(run, corpus, position, "this ukx ranks the document otherwise.")


def _from_list(run: Run, corpus: Corpus, position: int, reason: str) -> ShownRanking:
    """Let the simplest ranker find the listed phrases in the text, and put them in their order."""
    outcome = run.outcomes[position]
    listed = (outcome.whole or outcome).predictions[:DEPTH]
    chosen = {"candidate_list": listed, "prose_only": False}
    result = corpus.rank_one(Settings("firstphrases", None, chosen), position)
    if isinstance(result, Failure):
        return ShownRanking(result)
    ranks: dict[int, int] = {}
    for rank, phrase in enumerate(listed, 1):
        if (index := result.find(phrase)) is not None:
            ranks.setdefault(index, rank)
    total = np.zeros(len(result.candidates))
    total[list(ranks)] = [len(listed) + 1 - rank for rank in ranks.values()]
    mirrored = _Listed(result.settings, result.context, result.scores, total, list(ranks), ranks)
    return ShownRanking(mirrored, f"{_BY_RANK}: {reason}")
