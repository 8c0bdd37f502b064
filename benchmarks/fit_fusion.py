"""Fit the weights of `fusion` on the six dev splits, and on nothing else.

    python benchmarks/fit_fusion.py [--write]

Writes to docs/results.md the default's F1@10 on each set when that set is left out of the fit, and
the same without each signal. `--write` stores the weights in assets/fusion_weights.json.
"""

import json
import sys
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize

import docs_tables
from ukx_core.corpus.local import Corpus
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.evaluation import datasets, scoring
from ukx_core.rankers.fusion import ranker as fusion
from ukx_core.rankers.fusion.redundancy import Overlaps
from ukx_core.system.paths import ASSETS
from ukx_core.text.tagger import tag

OPENINGS = "openings"
STYLES = {
    "terms": ("inspec", "semeval2010", OPENINGS),
    "topics": ("papyrus", "kpcrowd", "www", "citeulike"),
}
DOCUMENTS, OPENING_CHARACTERS = 500, 5000
SIGNALS = [name for name in fusion.WEIGHTS["terms"] if name != "redundancy"]
# Where readers and gold disagree, these serve the reader, and were chosen by reading lists. Gold
# often holds a phrase beside its part, and phrases that an article uses once.
REDUNDANCY = [0.3, 1.3, 0.25]
ADDED_FOR_ARTICLES = {"aside": 0.8, "frequency": 0.2}
PULL = 5e-4
# Few sets have articles, so their weights lie between those fitted for abstracts and for papers.
FROM_ENDS = np.array([[1, 0], [0.5, 0.5], [0, 1]])


@dataclass
class Example:
    """One document's shortlist."""

    length_shares: np.ndarray
    signals: dict
    overlaps: Overlaps
    correct: np.ndarray
    gold: int


def opening(record):
    """A paper's first pages, with the gold that they hold: no set of terms has articles."""
    text = record.text[:OPENING_CHARACTERS].rsplit(". ", 1)[0]
    document = tag(text)
    gold = tuple(entry for entry in record.gold if any(map(document.locate_stems, entry)))
    return replace(record, text=text, gold=gold)


def examples(name):
    records = datasets.load("semeval2010" if name == OPENINGS else name, "dev").documents[
        :DOCUMENTS
    ]
    if name == OPENINGS:
        records = [opening(record) for record in records]
    code = "en" if name == OPENINGS else datasets.BENCHMARKS[name].language
    results = Corpus(records, Models.choose()).rank(Settings("fusion", None, {"language": code}))
    for record, result in zip(records, results, strict=True):
        if isinstance(result, str) or not result.candidates:
            print(f"{name} {record.id} has no candidates, and is left out.", file=sys.stderr)
            continue
        detail, language = result.scores.intermediate, result.document.language
        gold = scoring.gold_keys(record.gold, record.stemmed, language)
        candidates = [result.candidates[index] for index in detail.shortlist]
        keys = frozenset().union(*gold)
        yield Example(
            fusion.length_shares(result.document.word_count),
            {name: values[detail.shortlist] for name, values in detail.values.items()},
            Overlaps(candidates),
            np.array([language.stem_phrase(candidate.text) in keys for candidate in candidates]),
            len(gold),
        )


def signal_matrix(example, names):
    signals = np.column_stack([example.signals[name] for name in names])
    return signals - signals.mean(axis=0)


def fit(sets, names, added=ADDED_FOR_ARTICLES):
    """Lengths by signals, from a softmax over each shortlist. Every set counts the same."""
    targets = []
    for own in sets:
        gains = np.concatenate([example.correct / (10 + example.gold) for example in own])
        targets.append(gains / gains.sum() / len(sets))
    target, every = np.concatenate(targets), [example for own in sets for example in own]
    inputs = np.vstack(
        [np.kron(e.length_shares @ FROM_ENDS, signal_matrix(e, names)) for e in every]
    )
    sizes = [len(example.correct) for example in every]
    starts = np.cumsum([0, *sizes[:-1]])
    mass = np.add.reduceat(target, starts)

    def loss(weights):
        merit = inputs @ weights
        odds = np.exp(merit)
        totals = np.add.reduceat(odds, starts)
        value = mass @ np.log(totals) - target @ merit + PULL * weights @ weights / 2
        return value, inputs.T @ (odds * np.repeat(mass / totals, sizes) - target) + PULL * weights

    start = np.zeros(inputs.shape[1])
    ends = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=[(0, 6)] * len(start)).x
    weights = FROM_ENDS @ ends.reshape(2, -1)
    weights[1] += [added.get(name, 0) for name in names]
    return weights


def fit_styles(data, names, held_out=()):
    return {
        style: fit([data[name] for name in sets if name not in held_out], names)
        for style, sets in STYLES.items()
    }


def f1(own, fitted, names, specificity, deduct=True):
    shares = {"terms": specificity, "topics": 1 - specificity}
    weights = sum(share * fitted[style] for style, share in shares.items())
    scores = []
    for example in own:
        merit = signal_matrix(example, names) @ (example.length_shares @ weights)
        top = example.overlaps.repeats(merit, deduct * example.length_shares @ REDUNDANCY)
        correct = example.correct[top.leaders[:10]]
        scores.append(200 * correct.sum() / (len(correct) + example.gold))
    return float(np.mean(scores))


def left_out(data, names, deduct=True):
    """The openings are SemEval2010's papers, so the two are left out together."""
    scores = {}
    for name, own in data.items():
        held_out = (OPENINGS, "semeval2010") if name in (OPENINGS, "semeval2010") else (name,)
        fitted = fit_styles(data, names, held_out)
        scores[name] = f1(own, fitted, names, fusion.SPECIFICITY.default, deduct)
    return scores | {"mean": float(np.mean(list(scores.values())))}


def write_weights(fitted):
    blocks = []
    for style, weights in fitted.items():
        pairs = dict(zip(SIGNALS, weights.T.round(2).tolist(), strict=True))
        pairs["redundancy"] = REDUNDANCY
        lines = ",\n".join(f"    {json.dumps(name)}: {pair}" for name, pair in pairs.items())
        blocks.append(f'  "{style}": {{\n{lines}\n  }}')
    (ASSETS / "fusion_weights.json").write_text("{\n" + ",\n".join(blocks) + "\n}\n")


def write_table(data, fitted):
    own = {n: f1(data[n], fitted, SIGNALS, fusion.SPECIFICITY.default) for n in data}
    rows = [
        {"default": "fitted on all"} | own | {"mean": float(np.mean(list(own.values())))},
        {"default": "that set left out"} | left_out(data, SIGNALS),
        {"default": "and without redundancy"} | left_out(data, SIGNALS, deduct=False),
    ]
    for out in SIGNALS:
        kept = [name for name in SIGNALS if name != out]
        rows.append({"default": f"and without {out}"} | left_out(data, kept))
    docs_tables.write_table("results.md", "fusion-signals", rows)


if __name__ == "__main__":
    data = {name: list(examples(name)) for sets in STYLES.values() for name in sets}
    fitted = fit_styles(data, SIGNALS)
    if "--write" in sys.argv:
        write_weights(fitted)
    write_table(data, fitted)
