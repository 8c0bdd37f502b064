import math
import shutil

import numpy as np
import pytest
import transformers

import ukx_core
from helpers import SMALL_T5
from ukx_core.encoding import hub
from ukx_core.encoding.encoder import Encoder
from ukx_core.encoding.models import Models
from ukx_core.encoding.prompter import Prompter
from ukx_core.encoding.readouts import WordVectors
from ukx_core.errors import ModelError
from ukx_core.system import cache

pytestmark = pytest.mark.usefixtures("empty_cache")
TEXT = "Solar panels shade the reef. Fish avoid warm water."
REEF = 15  # Its row in the tiny vocabulary.


def overflow_everywhere(model):
    model.encoder.layer[0].intermediate.dense.weight *= 3e4
    model.encoder.layer[0].output.dense.weight *= 10


def overflow_on_reef(model):
    model.embeddings.word_embeddings.weight[REEF] *= 1e6


@pytest.mark.parametrize("ranker", ["joint", "agrank", "samrank", "mderank"])
def test_a_model_that_overflows_in_fp16_gives_its_fp32_scores(tiny_bert, monkeypatch, ranker):
    folder, scores = tiny_bert(change=overflow_everywhere), {}
    options = {"layer": 2, "head": 1} if ranker == "samrank" else {}
    for precision in ("fp16", "fp32"):
        monkeypatch.setenv("UKX_PRECISION", precision)
        found = ukx_core.extract(TEXT, ranker, model=folder, device="cpu", **options)
        scores[precision] = {keyphrase.text: keyphrase.score for keyphrase in found}
    assert len(scores["fp32"]) > 2
    assert scores["fp16"] == pytest.approx(scores["fp32"], rel=0.01, abs=1e-5)
    facts = Models.choose(model=folder, device="cpu", precision="fp16").facts("model")
    assert "overflows in fp16" in facts.description


def test_only_the_window_that_overflows_is_read_again(tiny_bert, forward_passes):
    encoder = Encoder(str(tiny_bert(change=overflow_on_reef)), "cpu", "fp16")
    calm, wild = (encoder.split(text.split())[0] for text in ("solar panels", "solar reef"))
    together = encoder.read([calm, wild], WordVectors())
    assert forward_passes == [[calm, wild], [wild]]
    encoder.read([calm, wild], WordVectors())
    assert len(forward_passes) == 2
    cache.clear()
    for window, reading in zip((calm, wild), together, strict=True):
        assert np.isfinite(reading["words"]).all()
        assert np.array_equal(encoder.read([window], WordVectors())[0]["words"], reading["words"])
    assert together[0]["words"].dtype == np.float16


@pytest.mark.parametrize("precision", ["fp16", "bf16", "fp32"])
def test_word_vectors_too_large_for_16_bits_are_kept_in_32(tiny_bert, precision):
    folder = tiny_bert(change=lambda model: model.encoder.layer[1].output.LayerNorm.bias.fill_(1e6))
    encoder = Encoder(str(folder), "cpu", precision)
    for _ in ("fresh", "cached"):
        [reading] = encoder.read(encoder.split(["solar", "panels"]), WordVectors())
        assert reading["words"] == pytest.approx(np.full((2, 16), 1e6), rel=1e-4)


def spoil_what_is_saved(patch):
    save = cache.save

    def save_as_nan(entries):
        for key, arrays in entries.items():
            save({key: {name: array * np.nan for name, array in arrays.items()}})

    patch.setattr(cache, "save", save_as_nan)


def test_a_cached_reading_that_is_not_finite_is_replaced(tiny_bert, forward_passes):
    encoder = Encoder(str(tiny_bert()), "cpu", "fp32")
    windows = encoder.split(["solar"])
    with pytest.MonkeyPatch.context() as patch:
        spoil_what_is_saved(patch)
        [right] = encoder.read(windows, WordVectors())
    for _ in ("fresh", "cached"):
        assert np.array_equal(encoder.read(windows, WordVectors())[0]["words"], right["words"])
    assert len(forward_passes) == 2


def test_cached_log_probabilities_that_are_not_finite_are_replaced():
    prompter, question = Models.choose().prompter(), ("Reefs bleach.", "It is", ["reefs"])
    with pytest.MonkeyPatch.context() as patch:
        spoil_what_is_saved(patch)
        [right], _ = prompter.log_probabilities(*question)
    assert np.array_equal(prompter.log_probabilities(*question)[0][0], right)


@pytest.mark.parametrize("precision", ["fp16", "fp32"])
def test_an_encoder_that_is_not_finite_in_fp32_is_an_error(tiny_bert, monkeypatch, precision):
    folder = tiny_bert(change=lambda model: model.embeddings.LayerNorm.bias.fill_(math.nan))
    encoder, saved = Encoder(str(folder), "cpu", precision), []
    monkeypatch.setattr(cache, "save", saved.append)
    with pytest.raises(ModelError, match="not finite, even in fp32"):
        encoder.read(encoder.split(["solar"]), WordVectors())
    assert saved == []


def test_a_prompt_model_that_is_not_finite_is_an_error(tmp_path):
    config = transformers.T5Config(
        d_model=8, d_kv=4, d_ff=8, num_layers=1, num_heads=2, decoder_start_token_id=0
    )
    model = transformers.T5ForConditionalGeneration(config)
    model.decoder.final_layer_norm.weight.data.fill_(math.nan)
    model.save_pretrained(tmp_path)
    shutil.copy(hub.locate(SMALL_T5)[0] / "tokenizer.json", tmp_path)
    with pytest.raises(ModelError, match="not finite, even in fp32"):
        Prompter(str(tmp_path), "cpu").log_probabilities("Reefs bleach.", "It is", ["reefs"])
