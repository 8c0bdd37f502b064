"""What cheaper ways to get the phrases' vectors would cost `fusion`, on dev data only.

    python benchmarks/fusion_designs.py

Each design is refitted, and scored by cross-validation.
"""

from dataclasses import replace
from functools import partial

import numpy as np

import docs_tables
from fit_fusion import MIXES, cross_validated
from fitting import dev_sets, everyday
from ukx_core.encoding.models import Models
from ukx_core.encoding.readouts import WordVectors
from ukx_core.rankers import maths
from ukx_core.rankers.fusion import meaning, ranker
from ukx_core.rankers.fusion.redundancy import Overlaps

SHORT_TEXT = 300
"""A text of up to this many words and signs is short."""


def word_vectors(passages, readout):
    """Return an array of words by dimensions for each passage."""
    encoder = Models.choose().encoder("sentence_model")
    windows = [encoder.split(words, equal=True) for words in passages]
    readings = iter(encoder.read([window for own in windows for window in own], readout))
    return [
        np.concatenate([next(readings)["words"] for _ in own], dtype=np.float32) for own in windows
    ]


def with_vectors(result, read, vectors, text_vector):
    """Return the signals if only the phrases `read` have vectors. Every phrase is still ranked."""
    shipped, candidates = result.scores.intermediate, result.candidates
    uses = np.array([len(candidates[index].occurrences) for index in read])
    is_word = np.array([candidates[index].length == 1 for index in read])
    values = dict(shipped.values)
    for name, signal in meaning.signals(vectors, text_vector, uses, is_word).items():
        values[name] = np.zeros(len(candidates))
        values[name][read] = signal
    likeness = np.zeros((len(shipped.shortlist),) * 2)
    rows = np.searchsorted(shipped.shortlist, read)
    likeness[np.ix_(rows, rows)] = meaning.likeness(vectors)
    all_uses = np.array([len(each.occurrences) for each in candidates])
    overlaps = Overlaps([each.terms for each in candidates], all_uses, shipped.shortlist, likeness)
    return replace(shipped, values=values, overlaps=overlaps)


def as_shipped(result):
    return result.scores.intermediate


def shorter_shortlist(count, result):
    shipped = result.scores.intermediate
    if len(result.document.words) > SHORT_TEXT:
        return shipped
    weights = ranker._SHORTLIST_WEIGHTS
    promise = sum(weight * shipped.values[name] for name, weight in weights.items())
    rows = np.sort(np.argsort(-promise[shipped.shortlist], kind="stable")[:count])
    return with_vectors(result, shipped.shortlist[rows], shipped.vectors[rows], shipped.lead_vector)


def fewer_layers(layer, result):
    shortlist = result.scores.intermediate.shortlist
    phrases = [result.candidates[index].text.split() for index in shortlist]
    read = word_vectors([*phrases, result.document.prose[: ranker.LEAD_WORDS]], WordVectors(layer))
    vectors = maths.unit(np.array([words.mean(axis=0) for words in read]))
    return with_vectors(result, shortlist, vectors[:-1], vectors[-1])


def pooled_in_context(share, result):
    """Each word in context carries some of the whole text, of which `share` is taken off.

    A long text keeps its second pass, because the model reads only its opening.
    """
    shipped, document = result.scores.intermediate, result.document
    if len(document.words) > SHORT_TEXT:
        return shipped
    prose = [index for index, region in enumerate(document.regions) if not region]
    [read] = word_vectors([[document.words[index] for index in prose]], WordVectors())
    words = np.zeros((len(document.words), read.shape[1]), np.float32)
    words[prose] = read
    occurrences = (result.candidates[index].occurrences for index in shipped.shortlist)
    pooled = [np.concatenate([words[slice(*at)] for at in own]).mean(axis=0) for own in occurrences]
    text = read.mean(axis=0)
    vectors = maths.unit(np.array(pooled) - share * text)
    return with_vectors(result, shipped.shortlist, vectors, maths.unit(text))


DESIGNS = {
    "as shipped": as_shipped,
    "a short text's best 20 phrases": partial(shorter_shortlist, 20),
    "a short text's best 14 phrases": partial(shorter_shortlist, 14),
    "four layers of six": partial(fewer_layers, 4),
    "two layers of six": partial(fewer_layers, 2),
    "pooled from a short text's pass": partial(pooled_in_context, 0),
    "the same, less half the text's vector": partial(pooled_in_context, 0.5),
    "the same, less the text's vector": partial(pooled_in_context, 1),
}


def row(design):
    mix = MIXES["readers"]
    data = {name: dev_sets.examples(name, signals_of=DESIGNS[design]) for name in mix}
    measured = cross_validated(data, mix)
    junk, key_ideas, _ = measured.pop(dev_sets.EVERYDAY)
    scores = dict(zip(everyday.MEASURES, (junk, key_ideas), strict=False))
    scores |= {name: f1 for name, (f1,) in measured.items()}
    found = {"design": design} | {name: float(score) for name, score in scores.items()}
    print(found, flush=True)
    return found


if __name__ == "__main__":
    print(docs_tables.markdown(list(map(row, DESIGNS))))
