import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ukx_core.collection_analysis.clustering import Clustering
from ukx_core.collection_analysis.groups import beyond_chance
from ukx_core.collection_analysis.naming import log_odds, repeats
from ukx_core.collection_analysis.words import STOP_MARK, Wording
from ukx_core.rankers import maths


def test_log_odds_by_hand():
    # 8 of 10 and 2 of 10: the prior adds 10 × 0.5 + 0.5 documents with the phrase, and without.
    expected = math.log((13.5 / 7.5) / (7.5 / 13.5)) / math.sqrt(1 / 13.5 + 1 / 7.5)
    assert log_odds(np.array([8]), np.array([2]), 10, 10) == pytest.approx([expected])


def test_fishers_test_by_hand():
    # All 4 mentions fall into one half of 10 documents with p = 5/210, and all 5 with p = 1/252.
    # With two groups there are two tests, so p must be under 0.025, and then under 0.0125.
    sizes = np.array([5, 5])
    assert beyond_chance(np.array([[4], [0]]), np.array([4]), sizes, 10).tolist() == [
        [True],
        [False],
    ]
    found = beyond_chance(np.array([[4, 2], [0, 3]]), np.array([4, 5]), sizes, 10)
    assert not found.any()


def test_random_groups_seldom_differ():
    chance, alarms = np.random.default_rng(0), 0
    for _ in range(100):
        has = chance.random((120, 300)) < chance.uniform(0.01, 0.3, 300)
        counts = has.reshape(3, 40, 300).sum(axis=1)
        alarms += beyond_chance(counts, has.sum(axis=0), np.full(3, 40), 120).any()
    assert alarms <= 5


def wording(phrase):
    words = phrase.lower().split()
    return Wording(phrase, tuple(word + STOP_MARK * (word in ("of", "the")) for word in words))


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("oil price", "crude oil", True),
        ("economy", "economic growth", True),
        ("Iraq", "Iraqi army", True),
        ("Klimawandel", "Wandel", True),
        ("EU", "European Union", True),
        ("网络", "神经网络", True),
        ("Bank of England", "cost of living", False),
        ("art", "artery", False),
        ("internet", "interest rate", False),
    ],
)
def test_near_repeats(one, other, expected):
    assert (
        repeats(wording(one), wording(other)) is repeats(wording(other), wording(one)) is expected
    )


@given(st.integers(1, 40), st.integers(1, 8), st.integers(0, 9))
def test_any_vectors_get_at_most_the_wanted_clusters(size, count, seed):
    vectors = maths.unit(np.random.default_rng(seed).integers(0, 2, (size, 3)))
    labels = Clustering(vectors).labels(count)
    assert len(labels) == size and len(set(labels)) <= count


def test_vectors_beyond_the_sample_join_their_own_cluster():
    chance = np.random.default_rng(0)
    truth = chance.integers(0, 4, 3000)
    labels = Clustering(maths.unit(np.eye(4)[truth] + chance.normal(0, 0.1, (3000, 4)))).labels(4)
    assert len(set(zip(truth, labels, strict=True))) == len(set(labels)) == 4
