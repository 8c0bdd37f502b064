"""The opening and the experiments say what really happens on a text, also if it is no help."""

import json
import re

import pytest

import ukx_core
from helpers import EMBEDDED, features, rank
from ukx_core import Experiment
from ukx_core.evaluation.samples import SHORT, samples
from ukx_core.explain.experiments import carry_out, experiments_of
from ukx_core.explain.gold import match_gold
from ukx_core.explain.opening import opening
from ukx_core.explain.walkthrough import Walkthrough
from ukx_core.rankers import dev_curves
from ukx_core.rankers.registry import FEATURED, find_ranker
from ukx_core.system.paths import asset

SIMPLER = {
    "joint": {"use_local": False},
    "agrank": {"document_node": False, "sentence_nodes": False},
}


def walk_of(document, ranker, with_gold=True):
    result = rank(prepared := features(document.text), ranker)
    gold = match_gold(result, document.gold if with_gold else ())
    return prepared, Walkthrough.of(prepared, result, 10, gold=gold)


def hits(prepared, walk, ranker, **values):
    return len(walk.gold.correct.intersection(rank(prepared, ranker, **values).order[: walk.top]))


@pytest.mark.parametrize("ranker", SIMPLER)
def test_on_the_short_sample_the_idea_finds_what_the_simpler_method_misses(ranker):
    prepared, walk = walk_of(document := samples()[SHORT], ranker)
    problem, idea = opening(prepared, walk)
    phrase = walk.result.candidates[problem.example].text
    assert f"misses the right answer “{phrase}”" in problem.finding
    assert f"lifts “{phrase}”" in idea.finding
    assert phrase.lower() in document.keyphrases
    simpler = ukx_core.extract(document.text, ranker, walk.top, **SIMPLER[ranker])
    assert phrase not in [each.text for each in simpler]
    assert phrase in [each.text for each in ukx_core.extract(document.text, ranker, walk.top)]
    if ranker == "joint":
        assert idea.step.picture.near == [each.text for each in simpler]
        assert any(phrase in cluster for cluster in idea.step.picture.clusters)
        assert idea.step.picture.clusters == problem.step.picture.clusters


def test_where_the_idea_does_not_help_the_opening_says_so():
    verdicts = set()
    for document in EMBEDDED.documents[:8]:
        prepared, walk = walk_of(document, "agrank")
        helps = hits(prepared, walk, "agrank") > hits(prepared, walk, "agrank", **SIMPLER["agrank"])
        assert ("does not help" in opening(prepared, walk)[1].finding) != helps
        verdicts.add(helps)
    assert verdicts == {True, False}


def test_without_gold_the_opening_claims_no_right_answer_and_fusion_has_none():
    problem, idea = opening(*walk_of(samples()[SHORT], "joint", with_gold=False))
    assert "leaves out" in problem.finding and "cannot say if that is better" in idea.finding
    assert opening(*walk_of(samples()[SHORT], "fusion")) == []


@pytest.mark.parametrize("ranker", FEATURED)
def test_each_experiment_says_what_became_of_the_right_answers(ranker):
    prepared, walk = walk_of(EMBEDDED.documents[0], ranker)
    before = hits(prepared, walk, ranker)
    for experiment in experiments_of(walk.result):
        after = hits(prepared, walk, ranker, **experiment.tries[0])
        said = re.search(
            r"(Better|Worse|No better) on this text: (.*?)\.",
            carry_out(prepared, walk, experiment).report,
        )
        assert said[1] == (
            "Better" if after > before else "Worse" if after < before else "No better"
        )
        assert set(map(int, re.findall(r"\d+", said[2]))) == {before, after}


def test_a_search_that_had_nothing_to_do_gives_no_reason():
    prepared, walk = walk_of(samples()[SHORT], "joint")
    search = Experiment(
        "Lower α", [{"alpha": 3}, {"alpha": 1}], "It fell.", goal=lambda order: True
    )
    assert "It fell." not in carry_out(prepared, walk, search).report


@pytest.mark.parametrize("ranker", FEATURED)
def test_each_main_slider_has_a_signed_dev_curve_through_all_its_stops(ranker):
    signature = json.loads(asset("dev_curves.json"))["rankers"][ranker]["signature"]
    assert signature.startswith("data:inspec") and f"ranker:{ranker}" in signature
    for slider in find_ranker(ranker).main_sliders:
        curve = dev_curves.f1_curve(ranker, slider.name, 10)
        assert set(slider.stops) <= set(curve["values"]) and len(curve["f1"]) == len(
            curve["values"]
        )
        assert ("fitted" in curve["name"]) == (ranker == "fusion")
