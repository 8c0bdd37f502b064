"""What teaching gains on every English dataset. Writes its tables to docs/results.md.

python benchmarks/learning_curve.py
"""

import sys

import numpy as np

import docs_tables
from measure import FIRST
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.evaluation import datasets, scoring
from ukx_core.evaluation.evaluator import Evaluator
from ukx_core.teaching.learn import learn, lessons_in

SIZES, DRAWS = (5, 10, 20, 50), 5
ENGLISH = [n for n, b in datasets.BENCHMARKS.items() if b.language == "en" and n != "embedded"]


def curve(name):
    """Each draw sets 50 documents aside to learn from, and scores on all the others."""
    evaluator = Evaluator(datasets.load(name).first(FIRST.get(name)), Models.choose())
    lessons = list(lessons_in(evaluator.corpus))
    default = evaluator.tallies(Settings("fusion"), "standard")
    scores = []
    for seed in range(DRAWS):
        order = np.random.default_rng(seed).permutation(len(lessons))
        tallies = [default]
        for size in SIZES:
            profile = learn(lessons[place] for place in order[:size])
            taught = Settings("fusion", None, {"profile": profile})
            tallies.append(evaluator.tallies(taught, "standard") if profile.weights else default)
        others = order[max(SIZES) :]
        scores.append([scoring.measure(t[others], "standard").f1[scoring.MAIN] for t in tallies])
    return np.mean(scores, axis=0)


def row(name, scores):
    gains = {size: f"{f1 - scores[0]:+.2f}" for size, f1 in zip(SIZES, scores[1:], strict=True)}
    return {"documents taught": name, 0: float(scores[0])} | gains


if __name__ == "__main__":
    curves = {}
    for name in ENGLISH:
        curves[name] = curve(name)
        print(row(name, curves[name]), file=sys.stderr, flush=True)
    curves["mean"] = np.mean(list(curves.values()), axis=0)
    docs_tables.write_table("results.md", "teaching", [row(n, own) for n, own in curves.items()])
