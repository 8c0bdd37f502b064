import math

import numpy as np
import pytest

from ukx_core.evaluation import scoring, significance
from ukx_core.evaluation.run import EvaluatedDocument
from ukx_core.text.labels import parse_gold


def outcome(predictions, gold, stemmed=False, occurrences=None):
    return EvaluatedDocument(
        "id", 1, parse_gold(gold), stemmed, tuple(predictions), occurrences, (), None
    )


def test_standard_drops_repeats_and_counts_only_what_is_returned():
    found = outcome(
        ["Neural Networks", "neural network", "data"], ["neural network", "Neural networks", "cat"]
    )
    assert found.counts("standard")[0] == [1, 2, 2]


def test_repeats_scores_each_occurrence_again():
    found = outcome(["cat", "dog"], ["cat", "bird"], occurrences=("cat", "cats", "dog", "cat"))
    assert found.counts("repeats")[0] == [3, 4, 2]
    assert found.counts("standard")[0] == [1, 2, 2]


def test_alternatives_count_once():
    found = outcome(
        ["sensor number", "number of sensors"], [["number of sensors", "sensor number"]]
    )
    assert found.hits == [True, False]


def test_stemmed_gold_is_not_stemmed_again():
    assert outcome(["database"], ["databas"], stemmed=True).hits == [True]
    assert outcome(["database"], ["databas"], stemmed=False).hits == [False]


@pytest.mark.parametrize(
    ("protocol", "f1"),
    [
        ("standard", (2 / 6 + 8 / 21) / 2),
        ("mean-pr", 2 * 0.5 * 0.625 / (0.5 + 0.625)),
        ("micro", 2 * 5 / (10 + 17)),
    ],
)
def test_protocols_on_a_worked_example(protocol, f1):
    tallies = np.array([[[1, 5, 1]], [[4, 5, 16]]])
    assert scoring.measure(tallies, protocol).f1 == pytest.approx([100 * f1])


def test_average_precision_and_ndcg():
    found = [True, False, True]
    assert scoring.average_precision(found, 4) == pytest.approx((1 + 2 / 3) / 4)
    assert scoring.ndcg(found, 2) == pytest.approx((1 + 1 / 2) / (1 + 1 / math.log2(3)))


def tallies(correct):
    return np.array([[[hits, 10, 10]] * 3 for hits in correct])


def test_the_interval_has_the_width_that_theory_gives():
    low, high = significance.interval(scoring.contributions(tallies([2, 6] * 50), "standard")[:, 1])
    assert (low, high) == pytest.approx((40 - 1.96 * 2, 40 + 1.96 * 2), abs=0.1)


def test_the_paired_test_sees_a_small_steady_gain_and_not_noise():
    base = np.tile([0, 3, 6, 9], 10)
    steady = significance.paired_test(tallies(base), tallies(base + 1), "standard")
    assert (steady.low, steady.points, steady.high) == pytest.approx((10, 10, 10))
    assert steady.p_value < 0.01
    noise = significance.paired_test(tallies(base), tallies(base[::-1]), "standard")
    assert noise.low < 0 < noise.high and noise.p_value > 0.5
