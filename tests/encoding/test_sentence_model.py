import json
from dataclasses import replace
from unittest import mock

import numpy as np
import pytest
import torch
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer import modules

import ukx_core
from helpers import SAMPLE
from ukx_core.encoding import hub, models, sentence_config
from ukx_core.encoding.catalog import DEFAULT_SENTENCE_MODEL, MULTILINGUAL, PINS
from ukx_core.encoding.encoder import Encoder
from ukx_core.encoding.models import Models
from ukx_core.encoding.pooling import POOLING, Normalize
from ukx_core.encoding.sentence_config import SentenceConfig
from ukx_core.errors import ModelError
from ukx_core.rankers import maths

TEXTS = ["Solar panels", "reef", "Naïve fish swim past the reef. " * 40]
DENSE, MODEL = "2_Dense/config.json", "config_sentence_transformers.json"
POOL, TRANSFORMER = "1_Pooling/config.json", "sentence_bert_config.json"


@pytest.fixture
def saved(tiny_bert, tmp_path):
    """A cased model with mean pooling and a Dense layer, as the library saves it."""
    transformer = modules.Transformer(str(tiny_bert(do_lower_case=False)))
    model = SentenceTransformer(modules=[transformer, modules.Pooling(16), modules.Dense(16, 8)])
    model.save(str(tmp_path / "sentence"), create_model_card=False)
    return tmp_path / "sentence"


def update(file, **settings):
    file.write_text(json.dumps(json.loads(file.read_text()) | settings))


def embed(name, texts):
    encoder = Encoder(str(name), "cpu", "fp32")
    model = encoder.sentence_model
    readings = encoder.read([model.window(text) for text in texts], model.readout)
    return np.array([reading["vector"] for reading in readings])


def signature_of(folder):
    """Load the model anew, as another process would."""
    with mock.patch.object(models, "_encoder", Encoder):
        return Models.choose(sentence_model=folder).facts("sentence_model").signature


def assert_equals_the_library(folder):
    expected = SentenceTransformer(str(folder), device="cpu").encode(TEXTS)
    assert embed(folder, TEXTS) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("mode", POOLING)
@pytest.mark.parametrize("include_prompt", [True, False])
def test_each_pooling_mode_equals_the_library_s(saved, mode, include_prompt):
    update(saved / POOL, pooling_mode=mode, include_prompt=include_prompt)
    update(saved / MODEL, prompts={"query": "query: "}, default_prompt_name="query")
    assert_equals_the_library(saved)


@pytest.mark.parametrize(
    ("file", "settings"),
    [
        (TRANSFORMER, {"max_seq_length": 24}),
        (TRANSFORMER, {"do_lower_case": True}),
        ("tokenizer_config.json", {"model_max_length": 24}),
        (MODEL, {"prompts": {"glued": "ab"}, "default_prompt_name": "glued"}),
        (MODEL, {"truncate_dim": 3}),
        (DENSE, {"activation_function": "torch.nn.modules.linear.Identity"}),
        (DENSE, {"activation_function": "torch.nn.modules.activation.GELU"}),
    ],
)
def test_a_setting_changes_the_vectors_as_in_the_library(saved, file, settings):
    before, signature = embed(saved, TEXTS), signature_of(saved)
    update(saved / file, **settings)
    assert_equals_the_library(saved)
    assert not np.array_equal(embed(saved, TEXTS), before)
    assert signature_of(saved) != signature


def test_new_dense_weights_are_not_answered_from_the_cache(saved):
    before, signature = embed(saved, TEXTS), signature_of(saved)
    modules.Dense(16, 8).save(str(saved / "2_Dense"))
    assert_equals_the_library(saved)
    assert not np.allclose(embed(saved, TEXTS), before)
    assert signature_of(saved) != signature


def test_a_model_in_the_older_format_equals_the_library_s(tiny_bert):
    folder = tiny_bert()
    kinds = ["Transformer", "Pooling", "Normalize", "Dense", "Normalize"]
    listed = [
        {"idx": n, "name": str(n), "path": f"{n}_{kind}" if n else "",
         "type": f"sentence_transformers.models.{kind}"}
        for n, kind in enumerate(kinds)
    ]  # fmt: skip
    flags = {f"pooling_mode_{mode}": True for mode in ("mean_tokens", "cls_token", "max_tokens")}
    for file, content in {
        "modules.json": listed,
        TRANSFORMER: {"max_seq_length": 30, "do_lower_case": False},
        POOL: {"word_embedding_dimension": 16, **flags},
        "3_Dense/config.json": {"in_features": 48, "out_features": 5, "bias": False},
    }.items():
        (folder / file).parent.mkdir(exist_ok=True)
        (folder / file).write_text(json.dumps(content))
    torch.save({"linear.weight": torch.randn(5, 48)}, folder / "3_Dense" / "pytorch_model.bin")
    assert_equals_the_library(folder)


def test_embedrank_scores_are_the_library_s_cosines(saved, monkeypatch):
    monkeypatch.setenv("UKX_PRECISION", "fp32")
    update(saved / POOL, pooling_mode="cls")
    text = "Solar panels shade the reef"
    found = ukx_core.extract(text, "embedrank", model=saved)
    library = SentenceTransformer(str(saved), device="cpu")
    whole, *phrases = library.encode([text, *(k.text for k in found)], normalize_embeddings=True)
    assert found
    assert [k.score for k in found] == pytest.approx(np.array(phrases) @ whole, abs=1e-4)


def test_a_long_text_is_read_whole_in_windows_that_each_hold_the_prompt(saved):
    update(saved / TRANSFORMER, max_seq_length=9)
    update(saved / MODEL, prompts={"query": "reef : "}, default_prompt_name="query")
    model = Encoder(str(saved), "cpu", "fp32").sentence_model
    expected = [model.window("solar " * count) for count in (5, 5, 2)]
    assert model.windows(["solar"] * 12) == expected
    assert [window.size for window in expected] == [7, 7, 4]


@pytest.mark.parametrize(
    ("file", "settings", "message"),
    [
        (POOL, {"pooling_mode": "median"}, "pooling mode 'median'"),
        (DENSE, {"use_residual": True}, "setting use_residual"),
        (DENSE, {"module_input_name": "token_embeddings"}, "setting module_input_name"),
        (DENSE, {"activation_function": "mine.Tanh"}, "activation mine.Tanh"),
        (TRANSFORMER, {"tokenizer_args": {"do_lower_case": True}}, "setting tokenizer_args"),
        (MODEL, {"model_type": "SparseEncoder"}, "it is a SparseEncoder"),
    ],
)
def test_an_unsupported_setting_is_refused(saved, file, settings, message):
    update(saved / file, **settings)
    with pytest.raises(ModelError, match=message):
        ukx_core.extract("Solar panels", "embedrank", model=saved)


def test_an_unknown_module_is_refused_only_where_sentence_vectors_are_needed(saved):
    listed = saved / "modules.json"
    listed.write_text(listed.read_text().replace("dense.Dense", "lstm.LSTM"))
    with pytest.raises(ModelError, match="its modules are Transformer, Pooling, LSTM"):
        ukx_core.extract("Solar panels", "embedrank", model=saved)
    assert ukx_core.extract("Solar panels", "joint", model=saved)


@pytest.mark.parametrize("name", [DEFAULT_SENTENCE_MODEL, MULTILINGUAL["sentence_model"].name])
def test_a_pin_agrees_with_the_model_s_own_files(name, pinned_settings):
    folder = pinned_settings(name, "modules.json", POOL, TRANSFORMER, MODEL)
    stated = sentence_config.read(folder, default_length=512)
    assert stated.layers in ((), (Normalize(),))  # ukx scales every vector to length one.
    assert replace(stated, layers=()) == SentenceConfig(max_length=PINS[name].sentence_length)


def test_the_default_sentence_model_equals_the_library_s():
    folder = hub.locate(DEFAULT_SENTENCE_MODEL)[0]
    assert hub.ensure_sentence_files(DEFAULT_SENTENCE_MODEL, folder)
    texts = ["Solar panels", SAMPLE * 3]
    ours = maths.unit(embed(DEFAULT_SENTENCE_MODEL, texts))
    expected = SentenceTransformer(str(folder), device="cpu").encode(texts)
    assert ours == pytest.approx(expected, abs=1e-4)
