"""Each step's picture follows from those before it, and the last from `Ranking.top()`."""

import re
from collections import Counter
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

import ukx_core
from helpers import (
    EMBEDDED,
    IN_LANGUAGE,
    LOCAL_RANKERS,
    SAMPLE,
    collection_of,
    features,
    rank,
    small,
)
from ukx_core import Bars, Experiment, Ranker, Scores, Slider, Step, UkxError
from ukx_core.explain.experiments import carry_out, experiments_of
from ukx_core.explain.opening import opening
from ukx_core.explain.walkthrough import PHRASES, Walkthrough
from ukx_core.rankers.interface.steps import MAX_ROWS
from ukx_core.rankers.registry import FEATURED
from ukx_core.views import steps as html
from ukx_core.views.offline.variants import Variants

LONG = "\n\n".join(document.text for document in EMBEDDED.documents[:6])


def told(prepared, result, followed=None):
    walk = Walkthrough.of(prepared, result, 10, followed, is_large=True)
    return [walk.step(number, result) for number in range(len(walk))]


def total(bars):
    return np.sum([part for name, part in bars.series.items() if name != bars.lost], axis=0)


def numbers(worked):
    return [float(found) for found in re.findall(r"-?\d+\.?\d*(?:e-?\d+)?", worked)]


def assert_ends_in_the_top(last, score_of, ranker, **values):
    top = ukx_core.analyze(SAMPLE).rank(ranker, **values).top()
    assert list(last.picture.labels)[:10] == [keyphrase.text for keyphrase in top]
    assert total(last.picture)[:10] == pytest.approx([keyphrase.score for keyphrase in top])
    best = sorted(score_of, key=score_of.get, reverse=True)
    assert best == list(last.picture.labels)
    assert [score_of[phrase] for phrase in best] == pytest.approx(total(last.picture), rel=1e-4)


@pytest.mark.parametrize("variant", ["released", "equations"])
def test_each_step_of_joint_follows_from_those_before(sample, variant):
    values = {"variant": variant, "alpha": 1.3, "beta": 0.35, "lambda_": 0.4}
    result = rank(sample, "joint", **values)
    words, points, relevance, edges, boundary, centrality, position, product, last = told(
        sample, result
    )
    labels, trace = relevance.picture.labels, result.scores.intermediate
    assert set(labels) == set(words.picture.phrases) - {""}
    assert points.picture.labels == ["document", *labels]

    vectors, count = trace.nodes.vectors.astype(float), len(labels)
    distances = np.abs(vectors - trace.document_vector).sum(axis=1)
    assert total(relevance.picture) == pytest.approx(1 / distances, rel=1e-5)

    products = np.where(np.eye(count), np.nan, vectors @ vectors.T)
    low, high = np.nanmin(products), np.nanmax(products)
    theta = 0.35 * (high - low) + (low if variant == "released" else 0)
    above = edges.picture.values
    assert above == pytest.approx(np.maximum(products - theta, 0), abs=1e-2, nan_ok=True)
    assert numbers(edges.picture.title)[:2] == [(above > 0).sum() / 2, count * (count - 1) / 2]

    d = boundary.picture.series["d"]
    assert d == pytest.approx([min(i, 1.3 * (count - i)) for i in range(count)])
    sums = np.nansum(above * np.where(d[:, None] < d, 1, 0.4), axis=1)
    assert total(centrality.picture) == pytest.approx(sums, rel=1e-4, abs=1e-2)

    head_start = np.exp(1 / np.arange(1, count + 1))
    assert total(position.picture) == pytest.approx(head_start / head_start.sum())
    scores = total(relevance.picture) * total(centrality.picture) * total(position.picture)
    assert product.picture.series["score"] == pytest.approx(scores, rel=1e-4)
    best = {p: max(s for own, s in zip(labels, scores, strict=True) if own == p) for p in labels}
    assert_ends_in_the_top(last, best, "joint", **values)

    for phrase in result.order[:10]:
        factors = [numbers(s.worked(phrase))[-1] for s in (relevance, centrality, position)]
        assert numbers(product.worked(phrase))[:3] == factors
        assert np.prod(factors) == pytest.approx(result.total[phrase], rel=2e-3)


def attention_between_phrases(sample, result, sentence):
    """Work one sentence's three pictures out from each other, and return the last."""
    walk = Walkthrough.of(sample, result, 10, is_large=True)
    step = result.scores.steps[0](replace(walk.focus, sentence=sentence))
    phrases, words, pieces = step.picture.values()
    owner, spelled = [], ""
    for piece in pieces.labels:
        owner.append(owner[-1] + (not spelled) if owner else 0)
        spelled += piece.removeprefix("##")
        spelled = "" if spelled == words.labels[owner[-1]].lower() else spelled
    holds = np.eye(len(words.labels))[owner]
    summed = holds.T @ np.nan_to_num(pieces.values) @ holds / holds.sum(axis=0)[:, None]
    others = ~np.eye(len(summed), dtype=bool)
    assert words.values[others] == pytest.approx(summed[others], abs=1e-4)

    holds = np.eye(len(phrases.labels))[
        np.repeat(range(len(phrases.labels)), [len(label.split()) for label in phrases.labels])
    ]
    summed, others = holds.T @ np.nan_to_num(words.values) @ holds, ~np.isnan(phrases.values)
    assert phrases.values[others] == pytest.approx(summed[others], abs=1e-4)
    return phrases


@pytest.mark.parametrize("sentence_nodes", [True, False])
def test_each_step_of_agrank_follows_from_those_before(sample, sentence_nodes):
    values = {"sentence_nodes": sentence_nodes, "k": 6, "p_s": 70, "delta": 0.8, "alpha_d": 4}
    result = rank(sample, "agrank", **values)
    _, _, graph, boost, document, sentences, pagerank, kept, last = told(sample, result)
    labels, prepared = graph.picture.labels, result.scores.intermediate.features
    count, sentence_count = len(labels), len(result.document.sentences)

    attention = np.zeros((count, count))
    for sentence in range(sentence_count):
        matrix = attention_between_phrases(sample, result, sentence)
        here = {result.candidates[i].text for (start, _), i in result.candidate_at.items()
                if result.document.sentence_of[start] == sentence}  # fmt: skip
        rows = [row for row, label in enumerate(matrix.labels) if label in here]
        nodes = [labels.index(matrix.labels[row]) for row in rows]
        attention[np.ix_(nodes, nodes)] += np.nan_to_num(matrix.values)[np.ix_(rows, rows)]
    attention += attention.T
    attention[attention < np.percentile(attention[np.triu(attention) > 0], 25) - 1e-5] = 0
    assert graph.picture.weights == pytest.approx(attention, abs=1e-3)

    stems = [f" {result.document.stem_key(*words)} " for words in result.document.sentences]
    keys = [f" {result.document.stem_key(*each.words)} " for each in result.candidates]
    boosted = graph.picture.weights.copy()
    for a, b in np.argwhere(boosted):
        first = next(n for n, own in enumerate(stems) if keys[a] in own and keys[b] in own)
        boosted[a, b] *= (1 + (6 - first) / 10) ** 2 if first < 6 else 1
    assert boost.picture.weights == pytest.approx(boosted)

    with_document = document.picture.weights
    assert with_document[:count, :count] == pytest.approx(boost.picture.weights)
    cosines = prepared.phrase_vectors @ prepared.document_vector
    assert with_document[:count, count] == pytest.approx(4 * cosines)

    cosines = prepared.phrase_vectors @ prepared.sentence_vectors.T
    links = cosines * (cosines >= np.percentile(cosines, 70)) * sentence_nodes
    assert sentences.picture.values == pytest.approx(links, abs=1e-5)

    weights = np.pad(with_document, (0, sentence_count * sentence_nodes))
    if sentence_nodes:
        weights[:count, count + 1 :] = sentences.picture.values
    weights = np.maximum(weights, weights.T)
    size, strength = len(weights), weights.sum(axis=0)
    walk = np.where(strength > 0, weights / np.maximum(strength, 1e-30), 1 / size)
    rounds = [np.full(size, 1 / size)]
    for _ in range(200):
        rounds.append(0.2 / size + 0.8 * walk @ rounds[-1])
    for name, bars in pagerank.picture.items():
        number = {"Start": 0, "Settled": 200}.get(name) if name.isalpha() else int(name)
        assert total(bars) == pytest.approx(rounds[number][:count])

    assert "nothing leaves" in kept.caption
    score_of = dict(zip(labels, total(pagerank.picture["Settled"]), strict=True))
    assert_ends_in_the_top(last, score_of, "agrank", **values)


def test_the_document_frequency_step_shows_what_leaves(sample):
    collection = collection_of([document.text for document in EMBEDDED.documents], "agrank")
    result = rank(sample, "agrank", collection, df_theta=2, elbow=False)
    step = told(sample, result)[-2]
    gone = np.flatnonzero(step.picture["What leaves"].series["removed"]).tolist()
    assert gone == sorted(result.scores.removed) != []
    assert step.worked(gone[0]).endswith("≥ 2, so it leaves.")
    assert result.parameters["df_theta"].high == len(EMBEDDED.documents) + 1


@pytest.mark.parametrize("ranker", FEATURED)
def test_the_followed_phrase_ends_in_the_table_s_score(sample, ranker):
    result = rank(sample, ranker)
    steps = told(sample, result)
    for index in result.order:
        score = float(f"{result.total[index]:.3g}")
        assert numbers(steps[-1].worked(index))[-1] == score
        assert any(numbers(step.worked(index))[-1:] == [score] for step in steps[-3:-1])


@pytest.mark.parametrize("ranker", FEATURED)
def test_on_the_opening_text_every_label_fits_and_every_slider_matters(sample, ranker):
    result = rank(sample, ranker)
    walk = Walkthrough.of(sample, result, 10)
    steps = [walk.step(number, result) for number in range(len(walk))]
    with_rows = (step for step in steps if isinstance(step.picture, Bars))
    assert not any("…<" in html.picture(walk, step, result) for step in with_rows)
    for slider in result.main_sliders:
        assert any(slider.name in step.parameters for step in steps)
        at_stops = (rank(sample, ranker, **{slider.name: stop}) for stop in slider.stops)
        assert len({frozenset(other.order[:10]) for other in at_stops}) > 1
    for experiment in experiments_of(result):
        report = carry_out(sample, walk, experiment).report
        assert "New in the top 10" in report and "no value" not in report


@pytest.mark.parametrize("ranker", LOCAL_RANKERS)
def test_every_ranker_has_steps_whose_pictures_are_valid_svg(ranker):
    prepared = small(SAMPLE)
    assert_can_be_drawn(prepared, rank(prepared, ranker))


@pytest.mark.parametrize("ranker", FEATURED)
@pytest.mark.parametrize(
    "text",
    ["Reefs", "Cats. Dogs.", LONG, "Very " * 600 + "old reefs. New reefs.", IN_LANGUAGE["zh"]],
    ids=["one word", "no pair", "long", "late phrases", "Chinese"],
)
def test_any_text_can_be_walked_through(ranker, text):
    prepared = small(text)
    switches = {"joint": ("use_global", "use_local"), "agrank": ("document_node", "sentence_nodes")}
    off = dict.fromkeys(switches.get(ranker, ()), False)
    for values in ({}, off, {"seeds": "water", "diversity": 0.5}, {"candidates": "ngrams"}):
        assert_can_be_drawn(prepared, rank(prepared, ranker, **values))


def assert_can_be_drawn(prepared, result):
    walk = Walkthrough.of(prepared, result, 10)
    assert len(walk.focus.phrases) <= PHRASES
    assert bool(walk.remark) == (len(result.candidates) > PHRASES)
    assert "nan" not in re.findall(
        "[a-z]+", "".join(html.side(walk, s)[1] for s in opening(prepared, walk))
    )
    for number in range(len(walk)):
        step = walk.step(number, result)
        words = html.explanation(number, step, result)
        assert "\\" not in BeautifulSoup(words, "html.parser").get_text()
        assert not re.search(r"\bnan\b", html.worked(walk, step, result, walk.focus.phrases))
        drawings = re.findall("<svg.*?</svg>", html.picture(walk, step, result))
        assert drawings and not any("nan" in re.findall("[a-z]+", each) for each in drawings)
        assert all(ElementTree.fromstring(each).get("viewBox") for each in drawings)


def test_a_phrase_that_was_not_read_or_is_no_node_says_so():
    prepared = small(f"{LONG} A very large old red wooden garden shed door handle broke.")
    for ranker, values, said in (
        ("joint", {"reach": "first"}, "was not read"),
        ("agrank", {}, "It is no node, because it has more than 5 words"),
    ):
        result = rank(prepared, ranker, **values)
        last = len(result.candidates) - 1
        steps = told(prepared, result, result.candidates[last].text)
        assert said in steps[3].worked(last)
        assert steps[-1].worked(last).startswith("Removed, because")


def test_the_boundary_curve_of_a_long_text_keeps_its_peak():
    result = rank(prepared := small(LONG), "joint")
    curve = told(prepared, result)[4].picture
    assert len(curve.x) <= MAX_ROWS + 3 < len(result.scores.intermediate.boundary)
    assert curve.series["d"].max() == result.scores.intermediate.boundary.max()


def test_k_s_range_suits_the_text_and_still_holds_a_larger_value(sample):
    assert rank(sample, "agrank").parameters["k"].grid[-1] == 30
    assert rank(sample, "agrank", k=90).parameters["k"].high == 150


class Counting(Ranker):
    """It counts."""

    name = "counting"
    parameters = [Slider("weight", 1, 0, 3)]
    names = "weight"

    def score(self, text, weight):
        counts = np.array([weight * len(found) for found in text.occurrences])

        def count(focus):
            picture = Bars(focus.labels, {"count": counts[focus.phrases]})
            return Step("Count <them>", "So.", picture, parameters=[self.names], worked=str)

        zero = Experiment("Zero", [{"weight": 0}], goal=lambda order: False)
        return Scores({"count": counts}, steps=[count], experiments=lambda: [zero])


def test_a_plug_in_declares_steps_and_a_slip_in_them_is_named(plugins):
    ukx_core.register(Counting)
    page = BeautifulSoup(ukx_core.analyze(SAMPLE).rank("counting").walkthrough(), "html.parser")
    titles = [heading.get_text() for heading in page.select("section[id] h3")]
    assert titles == ["1 From words and tags to candidates", "2 Count <them>", "3 The list"]
    assert page.select_one("#step-2 .slider") and page.select_one("[data-experiment]")
    result = rank(prepared := features(SAMPLE), "counting")
    report = carry_out(
        prepared, Walkthrough.of(prepared, result, 10), experiments_of(result)[0]
    ).report
    assert report.startswith("On this text, no value") and "phrases tie for the lead" in report

    ukx_core.register(type("Slip", (Counting,), {"names": "wieght"}))
    with pytest.raises(UkxError, match="names 'wieght', which is no parameter"):
        ukx_core.analyze(SAMPLE).rank("counting").walkthrough()


def test_a_file_without_phrases_says_why():
    assert "no noun phrase" in ukx_core.analyze("It is so.").rank("joint").walkthrough()


@given(
    st.lists(st.lists(st.sampled_from([*"a 10.<", "<tr "]), max_size=8).map("".join), min_size=1)
)
def test_variants_give_back_each_text(texts):
    variants = Variants()
    places, packed, uses = list(map(variants.add, texts)), variants.packed(), Counter()

    def row(number):
        shape, use = packed["shapes"][number], uses[number]
        uses[number] += 1
        gaps = [column.split(" ")[use] for column in shape["columns"]] + [""]
        return "".join(map(str.__add__, shape["texts"], gaps))

    written = ["".join(map(row, rows)) for rows in packed["variants"]]
    assert [written[place] for place in places] == texts
