from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import rank
from ukx_core.explain import what_if
from ukx_core.explain.causes import Cause
from ukx_core.explain.fate import fate


@settings(max_examples=10)
@given(st.sampled_from(["joint", "agrank", "fusion"]), st.integers(1, 12), st.integers(0, 6))
def test_a_suggested_value_does_what_it_says_and_none_nearer_does(sample, ranker, top, below):
    result = rank(sample, ranker)
    index = result.order[top + below]
    for found in what_if.suggestions(sample, result, index, top):
        name, present = found.parameter.name, result.values[found.parameter.name]
        assert rank(sample, ranker, **{name: found.value}).rank_of[index] == found.rank <= top
        for value in found.parameter.stops:
            if abs(value - present) < abs(found.value - present) - 1e-9:
                assert rank(sample, ranker, **{name: value}).rank_of.get(index, 99) > top


def test_a_near_miss_gets_suggestions(sample):
    result = rank(sample, "agrank")
    found = fate(result, result.top(11)[-1].text)
    assert (found.cause, found.message[:9]) == (Cause.RANKED, "Ranked 11")
    assert what_if.suggestions(sample, result, found.candidate, 10)


def test_a_filtered_phrase_gets_the_filters_slider(sample):
    result = rank(sample, "firstphrases", min_words=3)
    assert "min_words" in fate(result, "coral reef").message
    found = what_if.suggestions(sample, result, result.find("coral reef"), 1)
    assert [(each.parameter.name, each.value) for each in found] == [("min_words", 2)]
