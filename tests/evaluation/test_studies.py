import itertools
import json
from dataclasses import replace

import numpy as np
import pytest

import ukx_core
from helpers import EMBEDDED, rank, texts
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.evaluation import datasets, tuning
from ukx_core.evaluation.ablations import ABLATIONS
from ukx_core.evaluation.datasets import Benchmark, Split
from ukx_core.evaluation.evaluator import Evaluator
from ukx_core.evaluation.judgements import with_mistakes
from ukx_core.evaluation.run import EvaluatedDocument
from ukx_core.explain.causes import FALSE_POSITIVES
from ukx_core.text.labels import parse_gold


@pytest.fixture(scope="module")
def evaluator():
    return Evaluator(EMBEDDED.first(5), Models.choose())


def f1(evaluator, settings):
    return evaluator.run(settings).metrics.f1[10]


def test_a_sweeps_points_equal_separate_runs(evaluator):
    fixed = {"alpha": 1, "blocklist": ["coral"]}
    swept = ukx_core.sweep(
        "embedded",
        "joint",
        beta=np.array([0.6, 0]),
        relevance=("cosine", "manhattan"),
        limit=5,
        **fixed,
    )
    points = [(0.6, "cosine"), (0.6, "manhattan"), (0, "cosine"), (0, "manhattan")]
    assert [(row["beta"], row["relevance"]) for row in swept.rows()] == points
    for row, (beta, relevance) in zip(swept.rows(), points, strict=True):
        settings = Settings.parse("joint", None, fixed | {"beta": beta, "relevance": relevance})
        assert row["F1@10"] == f1(evaluator, settings)
    assert len({row["F1@10"] for row in swept.rows()}) > 1
    assert f">{swept.rows()[1]['F1@10']:.1f}</text>" in swept.figure().svg()


def test_a_sweep_encodes_once_even_if_nothing_is_kept(empty_cache, forward_passes, monkeypatch):
    monkeypatch.setattr("ukx_core.system.cache.save", lambda entries: None)
    monkeypatch.setattr("ukx_core.corpus.local._WORDS_KEPT", 0)
    ukx_core.evaluate("embedded", "joint", limit=2)
    once = len(forward_passes)
    ukx_core.sweep("embedded", "joint", beta=[0, 0.2, 0.4], lambda_=[0.5, 1], limit=2)
    assert len(forward_passes) == 2 * once > 0


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"bta": [0, 1]}, "no parameter 'bta'"),
        ({"beta": 0.2}, "one parameter or two"),
        ({"beta": [0], "alpha": [1], "lambda_": [1]}, "beta, alpha, lambda_"),
        ({"beta": []}, "no values"),
        ({"beta": [0.1, 7]}, "beta must be"),
        ({"beta": np.linspace(0, 1, 50), "alpha": np.linspace(0, 1, 50)}, "too large"),
        ({"beta": itertools.repeat(0.5)}, "too large"),
    ],
)
def test_a_bad_grid_is_refused_before_the_data_is_read(values, message):
    with pytest.raises(ukx_core.ParameterError, match=message):
        ukx_core.sweep("no-such-file", "joint", **values)


def test_a_grid_is_refused_if_the_data_makes_it_too_large():
    documents = [("word " * 150_000, ["word"])] * 2
    with pytest.raises(ukx_core.ParameterError, match="1,000 points on 300,000 words"):
        ukx_core.sweep(documents, "joint", beta=np.linspace(0, 1, 1000))


def test_a_sweep_says_which_documents_score_zero():
    documents = [("Solar panels work.", ["solar panel"]), ("\u200b", ["light"])]
    with pytest.warns(UserWarning, match="zero on 1 of 2 documents. 1: The text is empty"):
        rows = ukx_core.sweep(documents, "tfidf", max_words=[2]).rows()
    assert rows[0]["F1@10"] == 50


def test_the_sweep_command_prints_the_same_rows_and_saves_the_figure(ukx, tmp_path):
    command = ("sweep", "embedded", "--ranker", "singlerank", "--limit", 3, "--format", "json")
    done = ukx(*command, "--vary", "window=2,9", "--figure", tmp_path / "plot.svg")
    expected = ukx_core.sweep("embedded", "singlerank", window=[2, 9], limit=3)
    assert json.loads(done.out) == [row | expected.figure().about for row in expected.rows()]
    assert (tmp_path / "plot.svg").read_text("utf-8") == expected.figure().svg()
    ukx(*command, "--vary", "window=2,9", "--figure", tmp_path / "plot.pdf")
    assert (tmp_path / "plot.pdf").read_bytes().startswith(b"%PDF")
    declared = [row["delta"] for row in json.loads(ukx(*command, "--vary", "delta").out)]
    assert declared == [0.3, 0.5, 0.7, 0.85, 0.95]
    assert "cannot be swept" in ukx(*command, "--vary", "seeds=a,b").err


@pytest.mark.parametrize("ranker", ["joint", "agrank"])
def test_ablation_rows_equal_separate_runs(evaluator, ranker):
    changes = [row.change for table in ABLATIONS if table.ranker == ranker for row in table.rows]
    expected = [f1(evaluator, Settings(ranker).changed(change)) for change in changes]
    assert [row["F1@10"] for row in ukx_core.ablate("embedded", ranker, limit=5)] == expected


def test_tuning_on_a_dev_split_never_sees_the_test_labels(monkeypatch):
    def tuned(test):
        splits = {"test": Split((), lambda: test), "dev": Split((), lambda: EMBEDDED.documents[:5])}
        monkeypatch.setitem(datasets.BENCHMARKS, "toy", Benchmark("Toy", "", "", None, splits))
        return ukx_core.tune("toy", "singlerank", delta=0.05)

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
    outcome = EvaluatedDocument("a", 0, parse_gold(gold), False, (*texts(result),), None, (), None)
    found = with_mistakes(outcome, result).mistakes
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
