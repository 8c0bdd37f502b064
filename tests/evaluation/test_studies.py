from dataclasses import replace

import pytest

from helpers import EMBEDDED, rank, texts
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.evaluation import datasets, mistakes, scoring, studies, tuning
from ukx_core.evaluation.ablations import ABLATIONS
from ukx_core.evaluation.datasets import Benchmark, Split
from ukx_core.evaluation.evaluator import Evaluator
from ukx_core.explain.causes import FALSE_POSITIVES
from ukx_core.files.labels import parse_gold


@pytest.fixture(scope="module")
def evaluator():
    return Evaluator(EMBEDDED.first(5), Models.choose())


def f1(evaluator, settings):
    return evaluator.run(settings).metrics.f1[10]


def test_a_sweep_equals_separate_runs_and_needs_no_model(evaluator, monkeypatch):
    settings = Settings("joint")
    evaluator.run(settings)
    monkeypatch.setattr("ukx_core.encoding.encoder.Encoder.read", None)
    swept = studies.sweep(evaluator, settings, "standard", ["beta", "relevance"])
    assert swept.f1.shape == (8, 3, 3)
    expected = f1(evaluator, settings.changed({"beta": 0.6, "relevance": "cosine"}))
    assert swept.f1[6, 2, 1] == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize("ablation", ABLATIONS, ids=lambda ablation: ablation.title)
def test_ablation_rows_equal_separate_runs(evaluator, ablation):
    settings = Settings(ablation.ranker)
    table = studies.ablate(evaluator, settings, "standard", ablation)
    expected = [f1(evaluator, settings.changed(row.change)) for row in ablation.rows]
    assert [row[table.header.index("F1@10")] for row in table.rows] == expected


def test_tuning_on_a_dev_split_never_sees_the_test_labels(monkeypatch):
    def tuned(test):
        splits = {"test": Split((), lambda: test), "dev": Split((), lambda: EMBEDDED.documents[:5])}
        monkeypatch.setitem(datasets.BENCHMARKS, "toy", Benchmark("Toy", "", "", None, splits))
        evaluator = Evaluator(datasets.load("toy"), Models.choose())
        return tuning.tune(
            evaluator, Settings.parse("singlerank", None, {"delta": 0.05}), "standard"
        )

    real = tuned(EMBEDDED.documents[5:10])
    scrambled = tuned([replace(r, keyphrases=["nothing"]) for r in EMBEDDED.documents[5:10]])
    assert real.values == scrambled.values != {}
    assert real.before > 0 == scrambled.before


def test_cross_validation_scores_each_fold_with_values_tuned_without_it(evaluator, monkeypatch):
    seen, searcher = [], tuning._searcher

    def watched(*arguments):
        search, tallies = searcher(*arguments)
        return lambda documents: seen.append(set(documents)) or search(documents), tallies

    monkeypatch.setattr(tuning, "_searcher", watched)
    assert "cross-validation" in tuning.tune(evaluator, Settings("textrank"), "standard").method
    assert sorted(i for fold in seen[:5] for i in set(range(5)) - fold) == list(range(5))


def test_every_mistake_gets_one_cause():
    text = (
        "Solar panels need glass. The price of energy is high. We fit a linear regression model "
        "on a highly nonlinear signal. Cheap solar panels sell."
    )
    result = rank(text, "firstphrases", blocklist=["glass"])
    gold = [
        "solar panel",
        "wind",
        "price of energy",
        "regression model",
        "highly nonlinear signal",
        "glass",
    ]
    found = mistakes.find_mistakes(
        result, texts(result), scoring.gold_keys(parse_gold(gold), False)
    )
    assert {m.phrase: (m.cause.label, m.rule) for m in found} == {
        "wind": ("absent from the text", ""),
        "price of energy": ("present but no candidate", "stop word"),
        "regression model": ("inside a longer candidate", "longest run"),
        "highly nonlinear signal": ("around a shorter candidate", "adverb"),
        "glass": ("removed by a filter", ""),
        "price": ("overlaps a gold phrase", ""),
        "energy": ("overlaps a gold phrase", ""),
        "linear regression model": ("overlaps a gold phrase", ""),
        "nonlinear signal": ("overlaps a gold phrase", ""),
        "Cheap solar panels": ("redundant", ""),
    }


def test_missed_and_found_gold_add_up(evaluator):
    for outcome in evaluator.run(Settings("tfidf")).outcomes:
        wrong = [m for m in outcome.mistakes if m.cause in FALSE_POSITIVES]
        correct = sum(outcome.hits[:10])
        assert len(wrong) == 10 - correct
        assert len(outcome.mistakes) - len(wrong) == len(outcome.gold_keys) - correct
