import math

import numpy as np
import pytest

from helpers import features, rank, scores
from rankers.worked import scores_from
from ukx_core.rankers.embedding.joint import equations

# Three one-word phrases. Their dot products are e01 = 2, e02 = 0 and e12 = 6.
WORDS = np.array([[1, 0], [0, 0], [2, 2], [0, 0], [0, 3]], np.float16)
READINGS = {"word_vectors": [{"words": WORDS, "cls": np.array([1, 1], np.float16)}]}
SOFTMAX = np.exp([1, 1 / 2, 1 / 3]) / np.exp([1, 1 / 2, 1 / 3]).sum()


def worked(text="Cats and dogs and birds", readings=READINGS, **values):
    return scores_from(readings, text, "joint", {"alpha": 1, "beta": 0.25, "lambda": 0.5} | values)


def test_the_released_variant_on_a_worked_example():
    result = worked()
    # θ = 1.5 and d = [0, 1, 1]: only the first phrase is nearer a boundary than its neighbours.
    centrality = [0.5, 0.5 * (0.5 + 4.5), 0.5 * 4.5]
    assert result.parts["centrality"] == pytest.approx(centrality)
    assert result.parts["relevance"] == pytest.approx([1, 1 / 2, 1 / 3])
    assert result.total == pytest.approx(SOFTMAX * centrality * [1, 1 / 2, 1 / 3])


def test_the_variants_differ_in_pooling_document_vector_and_threshold():
    words = np.array([[1, 0], [3, 2], [0, 0], [1, 1], [0, 0], [4, 1]], np.float16)
    readings = {"word_vectors": [{"words": words, "cls": np.zeros(2, np.float16)}]}
    released, printed = (
        worked("Big cats and dogs and birds", readings, variant=name).intermediate
        for name in ("released", "equations")
    )
    assert released.nodes.vectors[0].tolist() == [3, 2]
    assert printed.nodes.vectors[0].tolist() == [2, 1]
    for name, expected in (("released", [0, 0]), ("equations", [4, 2])):
        found = worked("Big cats and dogs and birds", readings, variant=name).document_vector
        assert found.tolist() == expected
    assert released.threshold == 5 + 0.25 * (14 - 5)
    assert printed.threshold == 0.25 * (9 - 3)


@pytest.mark.parametrize(
    ("measure", "expected"),
    [("euclidean", [1, 1 / math.sqrt(2), 1 / math.sqrt(5)]), ("cosine", [0.5**0.5, 1, 0.5**0.5])],
)
def test_relevance_measures(measure, expected):
    assert worked(relevance=measure, use_local=False).total == pytest.approx(expected)


def test_switches_take_out_their_part():
    assert list(worked(use_global=False).parts) == ["centrality", "position weight"]
    assert list(worked(position_weight=False).parts) == ["relevance", "centrality"]


def test_a_high_alpha_favours_the_start_and_a_low_one_the_end():
    assert equations.boundary(5, 3).tolist() == [0, 1, 2, 3, 3]
    assert equations.boundary(5, 0.5).tolist() == [0, 1, 1.5, 1, 0.5]


def test_a_phrase_gets_its_best_occurrence(sample):
    result = rank(sample, "joint")
    candidates, of_occurrences = result.scores.occurrences
    index = result.find("coral reefs")
    assert np.count_nonzero(candidates == index) > 1
    assert result.total[index] == pytest.approx(of_occurrences[candidates == index].max())


def test_blocks_give_the_same_scores_as_the_whole_matrix(sample, monkeypatch):
    whole = scores(rank(sample, "joint"))
    monkeypatch.setattr(equations, "_KEEP_PAIRS_UP_TO", 0)
    monkeypatch.setattr(equations, "_BLOCK", 7)
    assert scores(rank(features(sample.text), "joint")) == pytest.approx(whole, rel=1e-4)


def test_switching_the_global_part_off_says_why_so_little_moves(sample):
    spreads = {n: p.std() / p.mean() for n, p in rank(sample, "joint").scores.parts.items()}
    assert spreads["relevance"] * 2 < spreads["centrality"]
    (notice,) = rank(sample, "joint", use_global=False).notices
    assert "Set the document vector to maximum" in notice.message
    printed = {"document_vector": "maximum"}
    assert not rank(sample, "joint", use_global=False, **printed).notices
    assert rank(sample, "joint", **printed).order != rank(sample, "joint").order
