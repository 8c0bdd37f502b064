"""The papers as parts: their models and layers, their steps, and hybrids of them."""

import runpy

import numpy as np
import pytest

import ukx_core
from helpers import EMBEDDED, ROOT, SAMPLE, features, rank
from ukx_core import AGRank, Joint, ParameterError, Ranker, UkxError
from ukx_core.encoding.catalog import DEFAULT_MODEL, DEFAULT_SENTENCE_MODEL
from ukx_core.encoding.encoder import Encoder
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.explain.head_map import head_map
from ukx_core.explain.walkthrough import Walkthrough
from ukx_core.rankers import model_parameters
from ukx_core.rankers.registry import BUILT_IN
from ukx_core.system import access
from ukx_core.views import steps

MINI = DEFAULT_SENTENCE_MODEL
DOCUMENTS = list(EMBEDDED.documents)


def outcomes(report):
    return [[(each.predictions, each.scores) for each in run.outcomes] for run in report._runs]


class AllAGRank(Ranker):
    name = "all-agrank"

    def score(self, text):
        return text.scores_of("agrank")


@pytest.mark.parametrize("preset", [None, "nguyen2007"])
def test_an_empty_subclass_and_a_hybrid_that_is_all_agrank_score_as_the_originals(plugins, preset):
    ukx_core.register(type("Same", (Joint,), {"name": "same-joint"}))
    ukx_core.register(type("Same", (AGRank,), {"name": "same-agrank"}))
    ukx_core.register(AllAGRank)
    rankers = ["joint", "same-joint", "agrank", "same-agrank", "all-agrank"]
    report = ukx_core.evaluate(DOCUMENTS, rankers, preset=preset, model=MINI, layer=4)
    joint, same_joint, agrank, *others = outcomes(report)
    assert joint == same_joint and others == [agrank, agrank] and joint != agrank
    assert MINI in report.rows()[-1]["signature"]
    alone = ukx_core.extract(SAMPLE, "all-agrank", preset=preset, model=MINI, layer=4)
    assert agrank[0][1][:10] != tuple(each.score for each in alone) or preset  # The collection.


def test_the_examples_run_and_are_explained(plugins):
    for file, kind in (("joint_variant.py", "StartOnly"), ("hybrid.py", "Hybrid")):
        example = ukx_core.register(runpy.run_path(str(ROOT / "examples" / file))[kind])
        ranking = ukx_core.analyze(SAMPLE).rank(example.name)
        assert ranking.explain(ranking.top()[0]).rank == 1
    assert ukx_core.extract(SAMPLE, "start-only") != ukx_core.extract(SAMPLE, "joint")
    mixed, own = ukx_core.extract(SAMPLE, "hybrid", mix=1), ukx_core.extract(SAMPLE, "agrank")
    assert [each.text for each in mixed] == [each.text for each in own]


def bent(found):
    if isinstance(found, dict):
        return found | {1: "this variant dislikes it"}
    ramp = np.linspace(1, 3, np.size(found)).reshape(np.shape(found)) if np.ndim(found) else 1.5
    return found * ramp


STEPS = [
    (Joint, name)
    for name in (
        "phrase_vectors",
        "document_vector",
        "relevance",
        "edge_weights",
        "threshold",
        "boundary",
        "centrality",
        "position_weight",
        "combine",
    )
]
STEPS += [
    (AGRank, name)
    for name in (
        "phrase_attention",
        "boost",
        "prune",
        "document_weights",
        "sentence_weights",
        "pagerank",
        "too_common",
    )
]


def variant(paper, name, change):
    def step(self, *arguments):
        """It is bent."""
        return change(getattr(paper, name)(self, *arguments))

    step.__qualname__ = f"Variant.{name}"
    ukx_core.register(type("Variant", (paper,), {"name": "variant", name: step}))


@pytest.mark.parametrize(("paper", "name"), STEPS)
def test_each_step_can_be_replaced_and_the_walk_through_says_so(plugins, paper, name):
    variant(paper, name, bent)
    prepared = features(SAMPLE)
    result, original = rank(prepared, "variant"), rank(prepared, paper.name)
    assert (result.order, result.total.tolist()) != (original.order, original.total.tolist())
    walk = Walkthrough.of(prepared, result, 10)
    told = [walk.step(number, result) for number in range(len(walk))]
    [own] = [step for step in told if "replaced" in step.title]
    assert name in own.text and "It is bent." in own.text and not own.equations
    assert all(steps.picture(walk, step, result) and step.worked(walk.followed) for step in told)
    score = f"{result.total[walk.followed]:#.3g}"
    assert any(score in step.worked(walk.followed) for step in told[-3:-1])


@pytest.mark.parametrize(("paper", "name"), STEPS)
def test_a_step_of_the_wrong_shape_stops_a_job_at_its_first_text(plugins, paper, name):
    calls = []
    variant(paper, name, lambda found: calls.append(1) or np.zeros((1, 2, 3)))
    with pytest.raises(UkxError, match=f"Variant.{name} must return"):
        ukx_core.evaluate(DOCUMENTS, "variant", model=MINI)
    assert len(calls) <= 2


def test_two_models_in_one_evaluation_differ_in_score_name_and_signature():
    first, second = ukx_core.evaluate(
        DOCUMENTS[:4], ["joint", {"ranker": "joint", "model": MINI}]
    ).rows()
    assert DEFAULT_MODEL in first["signature"] and DEFAULT_MODEL not in second["signature"]
    assert second["run"] == f"joint model={MINI}"
    assert second["MAP"] == ukx_core.evaluate(DOCUMENTS[:4], "joint", model=MINI).rows()[0]["MAP"]
    swept = ukx_core.sweep(DOCUMENTS[:4], "joint", model=[DEFAULT_MODEL, MINI]).rows()
    assert [row["F1@10"] for row in swept] == [first["F1@10"], second["F1@10"]]


def test_a_sweep_of_layers_and_heads_reads_each_window_once(empty_cache, monkeypatch):
    read, forward = [], Encoder._forward

    def counted(encoder, batch, readout, *rest):
        read.extend((type(readout.parts[0]).__name__, window) for window in batch)
        return forward(encoder, batch, readout, *rest)

    monkeypatch.setattr(Encoder, "_forward", counted)
    grid = {"layer": [2, 6], "heads": [1, "3+4"]}
    rows = ukx_core.sweep(DOCUMENTS[:3], "agrank", model=MINI, **grid).rows()
    assert len(read) == len(set(read)) > 0
    assert [(row["layer"], row["heads"]) for row in rows] == [
        (2, 1),
        (2, "3+4"),
        (6, 1),
        (6, "3+4"),
    ]
    for row in rows:
        values = {name: row[name] for name in grid}
        alone = ukx_core.evaluate(DOCUMENTS[:3], "agrank", model=MINI, **values).rows()[0]
        assert [row[f"F1@{n}"] for n in (5, 10, 15)] == [alone[f"F1@{n}"] for n in (5, 10, 15)]


def test_a_text_s_map_of_heads_holds_each_head_s_own_list():
    prepared = features(SAMPLE)
    leaders = head_map(prepared, rank(prepared, "agrank", model=MINI), 10)
    assert (len(leaders), len(leaders[0])) == (6, 13)
    assert (
        leaders[1][7] == rank(features(SAMPLE), "agrank", model=MINI, layer=2, heads=7).order[:10]
    )
    assert leaders[5][0] == rank(features(SAMPLE), "agrank", model=MINI).order[:10]


def test_a_layer_that_is_lacking_is_refused_before_any_system_runs(monkeypatch):
    monkeypatch.setattr(Encoder, "read_several", None)
    with pytest.raises(ParameterError, match="has 12 layers, not 13"):
        ukx_core.evaluate(DOCUMENTS, ["joint", {"ranker": "agrank", "layer": 13}])
    with pytest.raises(ParameterError, match="has 12 heads, not 13"):
        ukx_core.sweep(DOCUMENTS, "agrank", heads=[1, 13])


def test_a_visitor_can_name_only_a_model_that_the_owner_has_named(monkeypatch):
    monkeypatch.setattr(model_parameters, "offered_models", dict(model_parameters.offered_models))

    def named_by(who):
        monkeypatch.setattr(access, "current", lambda: who)
        return Settings.parse("joint", None, {"model": "someone/model"}).chosen

    with pytest.raises(ParameterError, match="Only this server's owner"):
        named_by(access.VISITOR)
    assert named_by(access.OWNER) == named_by(access.VISITOR)


@pytest.mark.parametrize("ranker", ["joint", "agrank"])
def test_the_modern_preset_yields_to_a_named_model_and_to_another_language(ranker):
    modern, base = Settings.parse(ranker, "modern"), Models.choose()
    assert modern.models_from(base).model == modern.preset_used.values["model"]
    assert modern.with_model("mine").models_from(base).model == "mine"
    assert modern.models_from(base, is_english=False) == base
    assert Settings(ranker).models_from(base) == base


def test_only_the_two_papers_have_a_modern_preset():
    having = {name for name in BUILT_IN if Settings.parse(name, "modern").preset_used.values}
    assert having == {"joint", "agrank"}
