"""What a slider move costs, as a share of the first analysis."""

import statistics

import ukx_core
from speed.common import WARM_UP, abstracts, empty_cache, median_paper, spelled, timed
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.evaluation.evaluator import Evaluator

SLIDERS = {"fusion": "position", "joint": "beta", "agrank": "delta"}
VALUES = (0.3, 0.45, 0.6, 0.75, 0.9)


def _paper(ranker):
    text, analyses = median_paper(), []

    def rank(**values):
        if not analyses:
            analyses.append(ukx_core.analyze(text))
        return analyses[0].rank(ranker, **values).top(10)

    return rank


def _inspec(ranker):
    evaluator = Evaluator(abstracts().first(100), Models.choose())
    return lambda **values: evaluator.run(Settings(ranker, "inspec", values)).metrics


def rows():
    for data, start in (("a full paper", _paper), ("100 abstracts", _inspec)):
        for ranker, slider in SLIDERS.items():
            with empty_cache():
                ukx_core.extract(WARM_UP, ranker)
                rank = start(ranker)
                first, _ = timed(rank)
                again = statistics.median(timed(rank, **{slider: value})[0] for value in VALUES)
            yield {
                "ranker": f"`{ranker}`, {data}",
                "first": spelled(first),
                "again": spelled(again),
                "share": f"{again / first:.1%}",
            }
