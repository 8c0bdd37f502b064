import math

import networkx as nx
import numpy as np
import pytest
from scipy.special import softmax

from helpers import collection_of, rank, scores, texts
from ukx_core.rankers.attention import attentionrank
from ukx_core.rankers.graph import topic_graphs

# Words 0, 1, 3, 5, 7 and 8 are nouns or adjectives.
TEXT = "Big cats like dogs. Dogs fear big birds."


def test_firstphrases_keeps_the_order_of_the_text():
    assert texts(rank(TEXT, "firstphrases")) == ["Big cats", "dogs", "big birds"]


def test_tfidf_counts_in_the_collection():
    collection = collection_of([TEXT, "We like dogs.", "We like horses."], "tfidf")
    expected = {"Big cats": 2, "dogs": 2 * math.log2(4 / 2), "big birds": 2}
    assert scores(rank(TEXT, "tfidf", collection)) == pytest.approx(expected)


def test_tfidf_alone_prefers_words_that_are_rare_in_english():
    assert texts(rank("The house holds a harpsichord.", "tfidf")) == ["harpsichord", "house"]


@pytest.mark.parametrize("ranker", ["textrank", "singlerank", "positionrank"])
def test_word_graphs_equal_networkx(ranker):
    network = nx.Graph()
    network.add_weighted_edges_from(
        [
            ("big", "cat", 1),
            ("cat", "dog", 1),
            ("big", "dog", 2),
            ("dog", "bird", 1),
            ("big", "bird", 1),
        ]
    )
    early = {"big": 1 + 1 / 8, "cat": 1 / 2, "dog": 1 / 4 + 1 / 6, "bird": 1 / 9}
    words = nx.pagerank(
        network,
        personalization=early if ranker == "positionrank" else None,
        weight=None if ranker == "textrank" else "weight",
        tol=1e-12,
    )
    expected = [words["big"] + words["cat"], words["dog"], words["big"] + words["bird"]]
    assert rank(TEXT, ranker, window=4).total == pytest.approx(expected)


def test_topicrank_lets_each_topics_first_phrase_speak_for_it():
    assert scores(rank(TEXT, "topicrank")) == pytest.approx(
        {"Big cats": 0.5, "dogs": 0.5, "big birds": 0}
    )
    assert scores(rank(TEXT, "topicrank", overlap=0.5))["big birds"] > 0


def test_multipartiterank_gives_the_first_phrase_its_topics_links():
    cats, birds = 1 / 2 + 1 / 4, 1 / 4 + 1 / 2
    network = nx.DiGraph()
    network.add_weighted_edges_from(
        [(0, 1, cats), (2, 1, birds), (1, 2, birds), (1, 0, cats + 1.1 * math.e * birds)]
    )
    expected = nx.pagerank(network, tol=1e-12, max_iter=1000)
    assert rank(TEXT, "multipartiterank").total == pytest.approx([expected[i] for i in range(3)])


def test_topics_say_so_when_they_leave_phrases_out(monkeypatch):
    monkeypatch.setattr(topic_graphs, "MAX_CANDIDATES", 2)
    result = rank(TEXT, "topicrank")
    assert "2 most frequent of 3" in result.notices[0].message
    assert len(result.order) == 3


def test_embedrank_prefers_the_phrases_on_the_subject(sample):
    ranked = texts(rank(sample, "embedrank"))
    assert ranked.index("reef soundscapes") < 3 < ranked.index("storms")


def test_samrank_sums_a_phrases_occurrences_and_averages_a_words(monkeypatch):
    from ukx_core.encoding.encoder import Encoder

    def ones(self, windows, readouts):
        return [[{"scores": np.ones((len(window.words), 2, 12))} for window in windows]]

    monkeypatch.setattr(Encoder, "read_several", ones)
    result = rank("Big cats like dogs. Dogs fear big cats.", "samrank")
    assert scores(result) == {"big cats": 8, "dogs": 2}


def test_attentionrank_relevance_follows_its_equations():
    random = np.random.default_rng(0)
    phrase, sentences = random.normal(size=(2, 4)), random.normal(size=(3, 5, 4))

    def pool(x):
        return (softmax(x @ x.T, axis=1) @ x).mean(axis=0)

    def view(d):
        r, c = softmax(d @ phrase.T, axis=1), softmax(d @ phrase.T, axis=0)
        a, b = r @ phrase, r @ c.T @ d
        return pool((d + a + d * a + d * b) / 4)

    own, whole = pool(phrase), pool(np.array([view(d) for d in sentences]))
    cosine = own @ whole / np.linalg.norm(own) / np.linalg.norm(whole)
    assert attentionrank.relevance(phrase, [sentences]) == pytest.approx(cosine, abs=1e-5)
