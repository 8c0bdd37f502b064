"""Fit all weights of `fusion` on dev data, and on nothing else.

    python benchmarks/fit_fusion.py [--write]

It writes the cross-validated figures to docs/results.md, also without each signal. `--write` stores
the weights in assets/fusion_weights.json, and the texts' hashes in assets/fitted_texts.json.
"""

import json
import sys

import numpy as np

import docs_tables
from fitting import dev_sets, everyday, objective
from fitting.dev_sets import CHINESE, EVERYDAY, EVERYDAY_TERMS, GENERIC, OPENINGS
from ukx_core.evaluation.datasets import BENCHMARKS
from ukx_core.profile import fingerprint
from ukx_core.rankers.fusion.ranker import SIGNALS
from ukx_core.system.paths import ASSETS

NAMES = [name for name in SIGNALS if name != "redundancy"]
TERM_SETS = ("inspec", "semeval2010", OPENINGS)
TOPIC_SETS = ("papyrus", "kpcrowd", "www", "citeulike")
# For each set of weights, how much each dev set counts.
MIXES = {
    "topics": dict.fromkeys(TOPIC_SETS, 1),
    "readers": {
        EVERYDAY: 4, "inspec": 2.5, "semeval2010": 1.7, OPENINGS: 1,
        "papyrus": 1.2, "kpcrowd": 0.7, "www": 2, "citeulike": 1,
    },
    "terms": {"inspec": 5, "semeval2010": 2, OPENINGS: 1, EVERYDAY_TERMS: 1},
    "spaced": {
        "papyrus-fr": 3, f"kpcrowd{GENERIC}": 1, f"{EVERYDAY}{GENERIC}": 1,
        f"semeval2010{GENERIC}": 0.5, f"citeulike{GENERIC}": 0.5,
    },
    "unspaced": {CHINESE: 1},
}  # fmt: skip
FOLDS = 5


def fit(data, mix, names=NAMES, fold=None):
    """Leave out every fifth document of each set, from `fold` on."""
    sets = [
        ([each for at, each in enumerate(data[name]) if at % FOLDS != fold], count)
        for name, count in mix.items()
    ]
    return objective.fit(sets, names)


def cross_validated(data, mix, names=NAMES):
    """Return each set's mean measures. No document is scored by weights that it was fitted on."""
    found = {name: [] for name in mix}
    for fold in range(FOLDS):
        weights = fit(data, mix, names, fold)
        for name, measures in found.items():
            measures += objective.measured(data[name][fold::FOLDS], weights, names)
    return {name: np.mean(measures, axis=0) for name, measures in found.items()}


def summary(measures):
    """Return the everyday measures, and the mean F1@10 of each group of benchmarks."""
    return {
        **dict(zip(everyday.MEASURES, map(float, measures[EVERYDAY]), strict=True)),
        "terms": float(np.mean([measures[name] for name in TERM_SETS])),
        "topics": float(np.mean([measures[name] for name in TOPIC_SETS])),
    }


def write_weights(data):
    blocks = []
    for style, mix in MIXES.items():
        by_signal = zip(SIGNALS, fit(data, mix).T.round(2).tolist(), strict=True)
        lines = ",\n".join(f"    {json.dumps(name)}: {own}" for name, own in by_signal)
        blocks.append(f'  "{style}": {{\n{lines}\n  }}')
    (ASSETS / "fusion_weights.json").write_text("{\n" + ",\n".join(blocks) + "\n}\n")


def write_fitted_texts():
    """List a hash of each text that the fit sees, so that ukx can mark a score on one of them."""
    texts = {EVERYDAY: [each.text for each in everyday.load()]}
    for name in sorted({name for mix in MIXES.values() for name in mix} & BENCHMARKS.keys()):
        documents = dev_sets.labelled(name)[0][: dev_sets.DOCUMENTS]
        texts[f"{name}/dev"] = [document.text for document in documents]
    hashes = {title: " ".join(map(fingerprint, own)) for title, own in texts.items()}
    (ASSETS / "fitted_texts.json").write_text(json.dumps({"fusion": hashes}, indent=2) + "\n")


def write_table(data):
    trials = {"all": NAMES} | {f"without `{out}`": [n for n in NAMES if n != out] for out in NAMES}
    rows = [
        {"signals": label} | summary(cross_validated(data, MIXES["readers"], names))
        for label, names in trials.items()
    ]
    print(docs_tables.markdown(rows))
    docs_tables.write_table("results.md", "fusion-signals", rows[:1])


if __name__ == "__main__":
    needed = dict.fromkeys(name for mix in MIXES.values() for name in mix)
    data = {name: dev_sets.examples(name) for name in needed}
    if "--write" in sys.argv:
        write_weights(data)
        write_fitted_texts()
    write_table(data)
