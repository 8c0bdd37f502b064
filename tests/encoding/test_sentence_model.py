import json
from unittest import mock

import numpy as np
import pytest
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer import modules

import ukx_core
from helpers import SAMPLE
from ukx_core.encoding import hub, models
from ukx_core.encoding.catalog import DEFAULT_SENTENCE_MODEL, MULTILINGUAL, PINS
from ukx_core.encoding.encoder import Encoder
from ukx_core.encoding.library_encoder import LibraryEncoder
from ukx_core.encoding.models import Models
from ukx_core.encoding.readouts import SentenceVector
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
    encoder = Encoder(name, "cpu", "fp32") if name in PINS else LibraryEncoder(str(name), "cpu")
    readings = encoder.read(list(map(encoder.sentences.window, texts)), SentenceVector())
    return np.array([reading["vector"] for reading in readings])


def signature_of(folder):
    """Load the model anew, as another process would."""
    with mock.patch.object(models, "_library_encoder", LibraryEncoder):
        return Models.choose(sentence_model=folder).facts("sentence_model").signature


def assert_equals_the_library(folder):
    expected = SentenceTransformer(str(folder), device="cpu").encode(TEXTS)
    assert embed(folder, TEXTS) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("file", "settings"),
    [
        (TRANSFORMER, {"max_seq_length": 24}),
        (POOL, {"pooling_mode": "cls"}),
        (MODEL, {"prompts": {"glued": "ab"}, "default_prompt_name": "glued"}),
        (DENSE, {"activation_function": "torch.nn.modules.linear.Identity"}),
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


def test_embedrank_scores_are_the_library_s_cosines(saved, monkeypatch):
    monkeypatch.setenv("UKX_PRECISION", "fp32")
    update(saved / POOL, pooling_mode="cls")
    text = "Solar panels shade the reef"
    found = ukx_core.extract(text, "embedrank", model=saved)
    library = SentenceTransformer(str(saved), device="cpu")
    whole, *phrases = library.encode([text, *(k.text for k in found)], normalize_embeddings=True)
    assert found
    assert [k.score for k in found] == pytest.approx(np.array(phrases) @ whole, abs=1e-4)


def test_a_long_text_is_read_whole_in_windows_that_leave_room_for_the_prompt(saved):
    update(saved / TRANSFORMER, max_seq_length=9)
    update(saved / MODEL, prompts={"query": "reef : "}, default_prompt_name="query")
    model = LibraryEncoder(str(saved), "cpu").sentences
    expected = [model.window("solar " * count) for count in (5, 5, 2)]
    assert model.windows(["solar"] * 12) == expected
    assert [window.size for window in expected] == [5, 5, 2]


def test_foreign_code_is_refused_only_where_sentence_vectors_are_needed(saved):
    listed = saved / "modules.json"
    listed.write_text(listed.read_text().replace("sentence_transformers.", "mine.", 1))
    with pytest.raises(ModelError, match="would run the foreign code mine"):
        ukx_core.extract("Solar panels", "embedrank", model=saved)
    assert ukx_core.extract("Solar panels", "joint", model=saved)


def test_no_layer_of_a_library_s_model_can_be_chosen(saved):
    with pytest.raises(ModelError, match="is run whole"):
        ukx_core.extract("Solar panels", "embedrank", model=saved, layer=1)


@pytest.mark.parametrize("name", [DEFAULT_SENTENCE_MODEL, MULTILINGUAL["sentence_model"].name])
def test_a_pin_agrees_with_the_model_s_own_files(name, pinned_settings):
    folder = pinned_settings(name, "modules.json", POOL, TRANSFORMER, MODEL)
    pooling, transformer = (json.loads((folder / file).read_text()) for file in (POOL, TRANSFORMER))
    assert [name for name, is_on in pooling.items() if is_on is True] == [
        "pooling_mode_mean_tokens"
    ]
    assert transformer["max_seq_length"] == PINS[name].sentence_length
    assert not transformer["do_lower_case"]


def test_the_default_sentence_model_equals_the_library_s():
    folder = hub.locate(DEFAULT_SENTENCE_MODEL)[0]
    assert hub.ensure_sentence_files(DEFAULT_SENTENCE_MODEL, folder)
    texts = ["Solar panels", SAMPLE * 3]
    ours = maths.unit(embed(DEFAULT_SENTENCE_MODEL, texts))
    expected = SentenceTransformer(str(folder), device="cpu").encode(texts)
    assert ours == pytest.approx(expected, abs=1e-4)
