"""The five systems that are written as plug-ins, against plain versions of their maths."""

import math
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import ukx_core
from helpers import SAMPLE, SMALL_T5, rank, scores, texts
from ukx_core.encoding import hub
from ukx_core.encoding.catalog import DEFAULT_SENTENCE_MODEL
from ukx_core.encoding.models import Models
from ukx_core.rankers import maths
from ukx_core.rankers.embedding import keygames, sifrank


def test_yake_on_a_worked_example():
    found = scores(rank("Rivers flood towns. Rivers rise.", "yake"))
    usual = 5 / 4 + math.sqrt(3) / 4  # The counts are 2, 1, 1 and 1.
    rivers = 2 * math.log(math.log(3.5)) / ((2 / usual + 1) / 2)
    flood = 2 * math.log(math.log(3)) / ((1 / usual + 0.5) / 2)
    assert found["Rivers"] == pytest.approx(-math.log(rivers / (2 * (1 + rivers))))
    assert found["Rivers flood"] == pytest.approx(-math.log(rivers * flood / (1 + rivers + flood)))


def test_ngrams_stay_within_punctuation_and_say_why_one_is_missing():
    ranking = ukx_core.analyze("The cost of living rose, then fell very fast today.").rank("yake")
    found = {keyphrase.text for keyphrase in ranking.top(None)}
    assert {"cost of living", "living rose", "fell very fast"} <= found
    assert "stop word" in ranking.explain("then fell").reason
    assert "more than 3 words" in ranking.explain("cost of living rose").reason


def test_sifrank_on_a_worked_example():
    text = SimpleNamespace(
        frequencies=np.array([2.7e-4, 0, 0.5]), word_vectors=np.eye(3, dtype=np.float32),
        tags=("noun", "noun", "stop"), occurrences=(((0, 1), (1, 2)), ((1, 2),)),
    )  # fmt: skip
    first, second = np.array([0.5, 1]) / math.hypot(0.5, 1)
    expected = [(1 + (first + second) / 2) / 2, (1 + second) / 2]
    assert sifrank.SIFRank().prepare(text) == pytest.approx(expected)
    weights = np.exp([1 / 4.4, 1 / 5.4])
    assert sifrank.position_weight(text) == pytest.approx(weights / weights.mean())


@given(st.integers(0, 1000), st.integers(2, 6))
def test_keygames_plays_the_payoff_table(seed, count):
    random = np.random.default_rng(seed)
    vectors, c = maths.unit(random.random((count, 4))).astype(float), random.random(count)
    mixes, total = np.full((count, 2), 0.5), np.zeros(count)

    def table(i, j):
        s = vectors[i] @ vectors[j]
        return np.array([
            [c[j] * s + c[i] * (1 - c[j]), c[i] * c[j] + (1 - s) * (1 - c[j])],
            [(1 - s) * c[j] + (1 - c[i]) * (1 - c[j]), (1 - c[i]) * c[j] + s * (1 - c[j])],
        ])  # fmt: skip

    for _ in range(5):
        players = range(count)
        mixes *= [sum(table(i, j) @ mixes[j] for j in players if j != i) for i in players]
        mixes /= mixes.sum(axis=1, keepdims=True)
        total += mixes[:, 0]
    assert keygames.play(vectors, c, 5) == pytest.approx(total, abs=1e-4)


def test_keygames_takes_a_single_word_only_if_it_is_a_name():
    result = rank("The flood reached old bridges in Paris.", "keygames")
    assert sorted(texts(result)) == ["Paris", "old bridges"]


@pytest.mark.not_quick
def test_mderank_equals_masking_by_hand(monkeypatch):
    import transformers  # It takes seconds, which the quick tests must not spend.

    monkeypatch.setenv("UKX_PRECISION", "fp32")
    folder, _ = hub.locate(DEFAULT_SENTENCE_MODEL)
    model = transformers.AutoModel.from_pretrained(folder)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    whole, masked = (
        model(**tokenizer(text, return_tensors="pt")).last_hidden_state.amax(dim=1).detach()
        for text in ("Solar panels need light. We sell solar panels.",
                     "[MASK] [MASK] need light. We sell [MASK] [MASK].")
    )  # fmt: skip
    analysis = ukx_core.analyze("Solar panels need light. We sell solar panels.", model=folder)
    expected = 1 - torch.cosine_similarity(whole, masked).item()
    assert analysis.rank("mderank").explain("solar panels").score == pytest.approx(expected, 1e-3)


@pytest.mark.parametrize("ranker", ["mderank", "promptrank"])
def test_what_lies_past_a_models_reach_is_named(ranker):
    text = "Solar panels shine. " + "It is so and it was. " * 110 + "Old bridges fall."
    small = DEFAULT_SENTENCE_MODEL if ranker == "mderank" else None
    ranking = ukx_core.analyze(text, model=small).rank(ranker)
    assert [keyphrase.text for keyphrase in ranking.top()] == ["Solar panels"]
    assert "lies past the first" in ranking.explain("old bridges").reason
    assert any("nly the first" in notice for notice in ranking.notices)


@pytest.mark.not_quick
def test_batched_endings_equal_the_librarys_plain_pass():
    import transformers  # It takes seconds, which the quick tests must not spend.

    folder, _ = hub.locate(SMALL_T5)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(folder)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    endings = ["reefs", "the bleaching of coral reefs", *(f"part {n}" for n in range(16))]
    found, share = Models.choose().prompter().log_probabilities("Reefs bleach.", "It is", endings)
    for ending, own in ((endings[place], found[place]) for place in (0, 1, 17)):
        ids = tokenizer(f"It is {ending}", add_special_tokens=False, return_tensors="pt").input_ids
        logits = model(**tokenizer("Reefs bleach.", return_tensors="pt"), labels=ids).logits
        expected = logits.log_softmax(dim=-1).gather(2, ids[:, :, None]).flatten()[2:]
        assert own == pytest.approx(expected.tolist(), abs=1e-3)
    assert share == 1


@pytest.mark.parametrize("ranker", ["yake", "sifrank", "keygames", "promptrank"])
def test_each_finds_the_samples_subject(sample, ranker):
    assert any("reef" in phrase.lower() for phrase in texts(rank(sample, ranker), 5))


def test_promptrank_refuses_a_model_without_a_decoder():
    with pytest.raises(ukx_core.UkxError, match="no encoder-decoder"):
        ukx_core.extract(SAMPLE, "promptrank", model=DEFAULT_SENTENCE_MODEL)
