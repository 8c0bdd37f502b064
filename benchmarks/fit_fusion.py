"""Choose and fit the weights of `fusion` on the dev splits, and on nothing else.

    python benchmarks/fit_fusion.py [--write]

Writes to docs/results.md the cross-validated F1@10 for the chosen signals, without each, and with
each rejected one. `--write` stores the weights in assets/fusion_weights.json.
"""

import json
import math
import sys
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

import docs_tables
from ukx_core.corpus import Corpus
from ukx_core.encoding.models import Models
from ukx_core.evaluation import datasets, scoring
from ukx_core.paths import ASSETS
from ukx_core.rankers import fusion
from ukx_core.settings import Settings
from ukx_core.text.tagger import tag
from ukx_core.text.words import stem_phrase

FOLDS = 5
OPENING_CHARACTERS = 5000
REDUNDANCY_GRID = np.arange(0, 2.01, 0.25)
CHOSEN = [name for name in fusion.WEIGHTS if name != "redundancy"]
REJECTED = {
    "in the first sentence": lambda d, c: d.sentence_of[c.occurrences[0][0]] == 0,
    "spread": lambda d, c: (c.occurrences[-1][0] - c.occurrences[0][0]) / len(d.words),
    "hyphenated": lambda d, c: "-" in c.text,
    "count in the lead": lambda d, c: math.log1p(sum(at < 400 for at, _ in c.occurrences)),
}


@dataclass
class Example:
    """One document's shortlist."""

    group: str
    longness: float
    signals: dict
    shared: np.ndarray
    correct: np.ndarray
    gold: int


def opening(record):
    """A paper's first pages, with the gold that they hold: no dev split has news-length texts."""
    text = record.text[:OPENING_CHARACTERS].rsplit(". ", 1)[0]
    document = tag(text)
    gold = tuple(entry for entry in record.gold if any(map(document.locate, entry)))
    return replace(record, text=text, gold=gold)


def examples():
    papers = datasets.load("semeval2010", "dev").records
    groups = {
        "abstracts": datasets.load("inspec", "dev").records,
        "openings": [opening(record) for record in papers],
        "papers": papers,
    }
    for group, records in groups.items():
        results = Corpus(records, Models.choose()).rank(Settings("fusion"))
        for number, (record, result) in enumerate(zip(records, results, strict=True)):
            detail, gold = result.scores.detail, scoring.gold_keys(record.gold, record.stemmed)
            candidates = [result.candidates[index] for index in detail.shortlist]
            signals = {name: values[detail.shortlist] for name, values in detail.values.items()}
            for name, signal in REJECTED.items():
                signals[name] = np.array([signal(result.document, c) for c in candidates], float)
            keys = frozenset().union(*gold)
            correct = np.array([stem_phrase(candidate.text) in keys for candidate in candidates])
            longness = fusion.longness(result.document.word_count)
            # A paper and its opening share a fold.
            yield (
                number % FOLDS,
                Example(group, longness, signals, detail.shared, correct, len(gold)),
            )


def design(example, names):
    """Each signal twice: as it counts in a short text, and in a long one."""
    signals = np.column_stack([example.signals[name] for name in names])
    centred = signals - signals.mean(axis=0)
    return np.hstack([(1 - example.longness) * centred, example.longness * centred])


def f1(example, merit, redundancy):
    place = np.argsort(np.argsort(-merit, kind="stable"))
    overlap = (example.shared * (place < place[:, None])).max(axis=1)
    weight = np.interp(example.longness, [0, 1], redundancy)
    top = np.argsort(weight * overlap - merit, kind="stable")[:10]
    return 200 * example.correct[top].sum() / (len(top) + example.gold)


def fit(training, names):
    """Logistic regression for the signals, then a grid for the redundancy deduction."""
    groups = sorted({example.group for example in training})
    sizes = [len(example.correct) for example in training]
    intercepts = np.repeat(
        [[e.group == group for group in groups] for e in training], sizes, axis=0
    )
    inputs = np.hstack([np.vstack([design(example, names) for example in training]), intercepts])
    labels = np.concatenate([example.correct for example in training])

    def loss(weights):
        logits = inputs @ weights
        value = (np.logaddexp(0, logits) - labels * logits).sum() + weights @ weights / 6
        return value, inputs.T @ (expit(logits) - labels) + weights / 3

    bounds = [(0 if name in CHOSEN else None, None) for name in names] * 2
    bounds += [(None, None)] * len(groups)
    fitted = minimize(loss, np.zeros(inputs.shape[1]), jac=True, method="L-BFGS-B", bounds=bounds)
    weights, redundancy = fitted.x[: 2 * len(names)], []
    for group in ("abstracts", "papers"):
        own = [(e, design(e, names) @ weights) for e in training if e.group == group]
        scores = [np.mean([f1(e, merit, (r, r)) for e, merit in own]) for r in REDUNDANCY_GRID]
        redundancy.append(float(REDUNDANCY_GRID[np.argmax(scores)]))
    return weights, redundancy


def cross_validated(folded, names, deduct=True):
    scores = {}
    for held_out in range(FOLDS):
        weights, redundancy = fit([e for fold, e in folded if fold != held_out], names)
        for example in (e for fold, e in folded if fold == held_out):
            score = f1(example, design(example, names) @ weights, redundancy if deduct else (0, 0))
            scores.setdefault(example.group, []).append(score)
    means = {group: float(np.mean(values)) for group, values in scores.items()}
    return means | {"mean": float(np.mean(list(means.values())))}


def main():
    folded = list(examples())
    weights, redundancy = fit([example for _, example in folded], CHOSEN)
    pairs = weights.reshape(2, -1).T.round(2).tolist()
    fitted = dict(zip(CHOSEN, pairs, strict=True)) | {"redundancy": redundancy}
    print(fitted, flush=True)
    if "--write" in sys.argv:
        lines = ",\n".join(f"  {json.dumps(name)}: {pair}" for name, pair in fitted.items())
        (ASSETS / "fusion_weights.json").write_text(f"{{\n{lines}\n}}\n")
    trials = {"all signals": (CHOSEN, True), "without redundancy": (CHOSEN, False)}
    trials |= {f"without {out}": ([n for n in CHOSEN if n != out], True) for out in CHOSEN}
    trials |= {f"with {extra}": ([*CHOSEN, extra], True) for extra in REJECTED}
    rows = [{"signals": name} | cross_validated(folded, *trial) for name, trial in trials.items()]
    docs_tables.write_table("results.md", "fusion-signals", rows)


if __name__ == "__main__":
    main()
