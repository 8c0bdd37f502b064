import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import EMBEDDED, collection_of, features, rank, texts
from rankers.worked import scores_from
from ukx_core.rankers import maths
from ukx_core.rankers.attention.agrank import equations


def worked(**values):
    """Candidates: big cats (0), dogs (1) and birds (2). Attention from word i to j is i + 10j."""
    text = "Big cats like dogs. Dogs see big cats and birds."
    readings = {
        "attention": [
            {
                "attention": np.add.outer(np.arange(n), 10 * np.arange(n)),
                "words": np.tile(v, (n, 1)),
            }
            for n, v in ((5, [1.0, 0]), (7, [0, 1.0]))
        ],
        "phrases": [{"vector": np.array(v)} for v in ([3.0, 4], [1.0, 0], [-1.0, 0])],
        "document": [{"vector": np.array([2.0, 0])}],
    }
    graph = scores_from(readings, text, "agrank", values).graph()
    return dict(zip(zip(graph.sources, graph.targets, strict=True), graph.weights, strict=True))


def test_edges_sum_both_directions_over_all_sentences():
    edges = worked(
        edge_percentile=0, position_boost=False, sentence_nodes=False, document_node=False
    )
    # A pair of words i, j gives 11(i + j).
    assert edges == {(0, 1): 11 * (3 + 4 + 2 + 3), (0, 2): 11 * (7 + 8), (1, 2): 11 * 5}


def test_weak_edges_are_cut_before_the_first_sentence_boosts_the_rest():
    edges = worked(k=2, sentence_nodes=False, document_node=False)
    assert edges == pytest.approx({(0, 1): 132 * 1.2**2, (0, 2): 165 * 1.1**2})
    assert equations.boost(np.array([0, 9, 10, 30]), 10) == pytest.approx([4, 1.21, 1, 1])


def test_a_phrase_inside_a_longer_one_counts_for_the_first_sentence():
    text = "Wild cats chase dogs. Birds sing. The cats avoid dogs and birds."
    result = rank(text, "agrank")
    found, first = result.scores.intermediate.features, {}
    for *ends, sentence in zip(*found.attention[:2], found.first_sentence, strict=True):
        first[frozenset(result.candidates[end].key for end in ends)] = sentence
    assert first[frozenset({"cat", "dog"})] == 0
    assert first[frozenset({"cat", "bird"})] == 2


def test_context_edges_are_cosines_and_negative_ones_are_dropped():
    edges = {pair: w for pair, w in worked(alpha_d=5, p_s=0).items() if pair[1] > 2}
    assert edges == pytest.approx({(0, 3): 0.6, (1, 3): 1, (0, 4): 0.8, (0, 5): 3, (1, 5): 5})
    assert (0, 3) not in worked(p_s=70)


def test_scores_equal_networkx_pagerank_on_the_same_graph(sample):
    result = rank(sample, "agrank", delta=0.7)
    graph, network = result.scores.graph(), nx.Graph()
    network.add_nodes_from(range(len(result.candidates) + len(graph.context)))
    network.add_weighted_edges_from(zip(graph.sources, graph.targets, graph.weights, strict=True))
    expected = nx.pagerank(network, alpha=0.7, tol=1e-13, max_iter=1000)
    assert result.total == pytest.approx([expected[i] for i in range(len(result.total))], rel=1e-6)


@given(st.integers(0, 10**6), st.floats(0.05, 0.95))
def test_pagerank_equals_networkx_with_direction_restarts_and_dead_ends(seed, damping):
    random = np.random.default_rng(seed)
    weights = random.random((6, 6)) * (random.random((6, 6)) < 0.3)
    restart = random.dirichlet(np.ones(6))
    sent, restarts = maths.pagerank(weights, damping, restart)
    network = nx.DiGraph(weights.T)
    expected = nx.pagerank(network, damping, dict(enumerate(restart)), 5000, 1e-13)
    assert weights @ sent + restarts == pytest.approx([expected[i] for i in range(6)], abs=1e-8)


def test_document_frequency_acts_on_the_ranking_and_the_elbow_on_the_graph(sample):
    collection = collection_of([record.text for record in EMBEDDED.documents], "agrank")
    alone = rank(sample, "agrank", alpha_d=6)
    limited = rank(sample, "agrank", collection, alpha_d=6, df_theta=2, elbow=False)
    year = alone.find("year")
    assert "df_theta" in alone.scores.inert and year in alone.order
    assert "df_θ" in limited.scores.removed[year]
    assert limited.total == pytest.approx(alone.total)
    pruned = rank(sample, "agrank", collection, df_theta=500)
    assert "elbow" in pruned.scores.removed[year]
    assert year not in pruned.scores.graph().sources


def test_candidates_of_more_than_five_words_are_left_out():
    result = rank("We sell a large red steel garden tool storage box to farmers.", "agrank")
    assert texts(result) == ["farmers"]


def test_an_initial_does_not_win_by_the_attention_on_its_full_stop():
    text = "The compiler of J. R. Smith uses graph colouring for register allocation."
    assert rank(features(text), "agrank").top(1)[0].text == "register allocation"
