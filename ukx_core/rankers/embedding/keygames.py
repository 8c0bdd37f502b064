"""KeyGames (Saxena et al., 2020), with a sentence encoder in place of fastText."""

import numpy as np

from ukx_core.rankers.interface import Ranker, Scores, Slider, Switch, Text
from ukx_core.rankers.interface.scores import GRAPH_PHRASES, Graph
from ukx_core.rankers.maths import Array

_LEAST_PAYOFF = 1e-9


def play(vectors: Array, prior: Array, rounds: int) -> Array:
    """Sum each player's share of "key" over the rounds. The vectors have length one."""

    def others(own: Array) -> Array:
        return np.asarray(own.sum() - own)

    def alike(own: Array) -> Array:
        return np.asarray(vectors @ (vectors.T @ own) - own)

    key, total = np.full(len(prior), 0.5), np.zeros(len(prior))
    for _ in range(rounds):
        # The payoff table, summed over opponents without forming the matrix of all pairs.
        sure, doubtful = key * prior, (1 - key) * (1 - prior)
        mixed, agreement = others(1 - sure - doubtful), alike(sure - doubtful)
        as_key = np.maximum(prior * mixed + others(doubtful) + agreement, _LEAST_PAYOFF)
        as_not = np.maximum((1 - prior) * mixed + others(sure) - agreement, _LEAST_PAYOFF)
        key = key * as_key / (key * as_key + (1 - key) * as_not)
        total += key
    return total


def _prior(text: Text, players: Array, vectors: Array) -> Array:
    own = [text.occurrences[index] for index in players]
    in_title = np.array([found[0][0] < text.sentences[0][1] for found in own])
    title = np.maximum(vectors @ vectors[in_title].sum(axis=0), 0)
    everywhere = np.sort([start for found in own for start, _ in found])
    places = (np.searchsorted(everywhere, [start for start, _ in found]) for found in own)
    position = np.array([(1 / (place + 1)).sum() for place in places])
    return np.asarray(title / (title.max() or 1) + position / position.max())


def _graph(vectors: Array, total: Array) -> Graph:
    """Link the best phrases by their cosines. All pairs would fill memory on a book."""
    best = np.argsort(-total, kind="stable")[:GRAPH_PHRASES]
    return Graph.among(best, vectors[best] @ vectors[best].T)


class KeyGames(Ranker):
    """A variant of Saxena et al. 2020, with MiniLM in place of fastText. Phrases play a game in
    which being a keyphrase pays near the title's meaning, early on, and among like phrases.
    """

    name = "keygames"
    needs = ("phrase_vectors",)
    parameters = (
        Slider("rounds", 50, 1, 100, 1, "How long the game is played."),
        Switch("single_words", False, "Let single words play even if they are no names."),
    )
    equations = (
        r"c_i = T_i / \max T + P_i / \max P \qquad u_i = \sum_{j \ne i} M_{ij}\, x_j",
        r"x_i \leftarrow \frac{x_i \odot u_i}{x_i \cdot u_i} \qquad"
        r" S(i) = \sum_\text{rounds} x_i(\text{key})",
    )

    def score(self, text: Text, rounds: int, single_words: bool) -> Scores:
        removed = {
            index: "it is one word and no name (single_words)"
            for index, ((start, end), *_) in enumerate(text.occurrences)
            if end - start == 1 and text.tags[start] != "name" and not single_words
        }
        players = np.setdiff1d(np.arange(len(text.phrases)), list(removed))
        total = np.zeros(len(text.phrases))
        if len(players):
            vectors = text.phrase_vectors[players].astype(np.float64)
            total[players] = play(vectors, _prior(text, players, vectors), rounds)
        return Scores(
            {"rounds as key": total},
            removed=removed,
            graph=lambda: _graph(text.phrase_vectors, total),
        )
