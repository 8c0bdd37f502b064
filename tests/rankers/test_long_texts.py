"""What the rankers that compare all pairs do past their limits, which are lowered here."""

import numpy as np
import pytest

from helpers import SAMPLE, rank, small
from ukx_core import NoticeCode
from ukx_core.engine import ranker_calls
from ukx_core.rankers.attention import attentionrank
from ukx_core.rankers.attention.agrank import trace as agrank
from ukx_core.rankers.embedding import keygames
from ukx_core.rankers.embedding.joint import equations as joint
from ukx_core.rankers.graph import topic_graphs


def test_joint_compares_each_occurrence_with_a_sample(monkeypatch):
    monkeypatch.setattr(joint, "COMPARE_ALL_UP_TO", 3)
    nodes = joint.Nodes(np.arange(4), np.array([[1.0], [2.0], [3.0], [4.0]]), {}, 4)
    centrality = joint.centrality(nodes, joint.boundary(4, 1), theta=0, lambda_=1)
    # The sample is the vectors 1 and 3. Each counts twice, and not for itself.
    assert centrality.tolist() == [2 * 3, 2 * (2 + 6), 2 * 3, 2 * (4 + 12)]
    notices = rank(small("Cats and dogs and birds and fish"), "joint").notices
    assert notices[0].code is NoticeCode.APPROXIMATE
    assert "estimated from one in 2" in notices[0].message


def test_topics_are_linked_within_sections(monkeypatch):
    monkeypatch.setattr(topic_graphs, "SECTION_OCCURRENCES", 2)
    result = rank("Cats and dogs and birds and cats", "topicrank")
    ((_, topics),) = ranker_calls.prepare(result.settings.spec, [result.context], [{}])
    assert topics.closeness[np.triu_indices(3, 1)].tolist() == [1 / 2, 1 / 2, 0]
    assert any("each of 2 sections" in notice.message for notice in result.notices)


def test_agrank_links_the_first_sentences(monkeypatch):
    monkeypatch.setattr(agrank, "MAX_SENTENCE_PAIRS", 8)
    result = rank(small("We like cats. We feed dogs. We see birds and fish."), "agrank", p_s=0)
    graph = result.scores.graph()
    linked = {graph.context[node - 4].label for node in graph.targets if node >= 4}
    assert linked == {"S1", "S2", "Document"}
    assert "Only the first 2 of 3 sentence nodes are linked to phrases." in map(str, result.notices)


def test_attentionrank_pools_sentences_in_groups(monkeypatch):
    monkeypatch.setattr(attentionrank, "POOLED_SENTENCES", 2)
    vectors = np.random.default_rng(0).normal(size=(4, 3))
    expected = (attentionrank.pool(vectors[:2]) + attentionrank.pool(vectors[2:])) / 2
    assert attentionrank._pool_in_groups(vectors) == pytest.approx(expected)


def test_keygames_links_its_best_phrases(monkeypatch):
    monkeypatch.setattr(keygames, "GRAPH_PHRASES", 3)
    result = rank(SAMPLE, "keygames")
    graph, vectors = result.scores.graph(), result.scores.vectors
    assert {*graph.sources, *graph.targets} == set(result.order[:3])
    cosines = (vectors[graph.sources] * vectors[graph.targets]).sum(axis=1)
    assert graph.weights == pytest.approx(cosines, abs=1e-6)
