import json

import pytest
import transformers

from helpers import IN_LANGUAGE, SAMPLE
from ukx_core.encoding import tokenizer
from ukx_core.encoding.catalog import DEFAULT_MODEL, DEFAULT_SENTENCE_MODEL, MULTILINGUAL
from ukx_core.encoding.encoder import Encoder
from ukx_core.encoding.readouts import WordVectors
from ukx_core.errors import ModelError

WORDS = ["Solar", "solar", "Naïve", "東京", "[SEP]", "<s>", "🙂", "x" * 300, "covid", "Covid's"]


def assert_equals_the_library(name, folder, words):
    ours, theirs = tokenizer.load(name, folder), transformers.AutoTokenizer.from_pretrained(folder)
    for word in words:
        expected = theirs.encode(word, add_special_tokens=False, split_special_tokens=True)
        assert ours.word(word) == tuple(expected), word
    assert ours.ends == (theirs.cls_token_id, theirs.sep_token_id)
    assert (ours.unknown, ours.mask) == (theirs.unk_token_id, theirs.mask_token_id)
    return ours


@pytest.mark.parametrize(
    "name", [DEFAULT_MODEL, DEFAULT_SENTENCE_MODEL, *(each.name for each in MULTILINGUAL.values())]
)
def test_a_default_model_s_pieces_equal_the_library_s(name, pinned_settings):
    folder = pinned_settings(name, "tokenizer.json", "tokenizer_config.json")
    samples = " ".join([SAMPLE, *IN_LANGUAGE.values()])
    assert_equals_the_library(name, folder, [*WORDS, *samples.split()])


@pytest.mark.parametrize(
    "settings",
    [
        {"do_lower_case": False},
        {"strip_accents": False},
        {"tokenize_chinese_chars": False},
        {"cls_token": "<s>", "sep_token": "</s>", "unk_token": "<unk>"},
        {"added_tokens_decoder": {"80": {"content": "covid", "normalized": True}}},
    ],
)
def test_tokenizer_config_overrides_tokenizer_json(tiny_bert, settings):
    folder = tiny_bert()
    transformers.AutoTokenizer.from_pretrained(folder).save_pretrained(folder)
    plain = assert_equals_the_library(str(folder), folder, WORDS)
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))
    changed = assert_equals_the_library(str(folder), folder, WORDS)
    assert list(map(changed.word, WORDS)) != list(map(plain.word, WORDS))


def test_windows_keep_to_the_tokenizer_s_length(tiny_bert):
    encoder = Encoder(str(tiny_bert(model_max_length=12)), "cpu", "fp32")
    assert [window.size for window in encoder.split(["solar"] * 25)] == [10, 10, 5]


def test_a_piece_without_an_embedding_is_a_clear_error(tiny_bert):
    folder = tiny_bert()
    extended = transformers.AutoTokenizer.from_pretrained(folder)
    extended.add_tokens(["first", "second", "third"])
    extended.save_pretrained(folder)
    encoder = Encoder(str(folder), "cpu", "fp32")
    with pytest.raises(ModelError, match="has pieces that its weights lack"):
        encoder.read(encoder.split(["third"]), WordVectors())


def test_roberta_gets_words_after_a_space_and_windows_that_fit_its_positions(tmp_path):
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", ".", "Ġ", "a", "Ġa"]
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    transformers.RobertaTokenizer(vocabulary, [("Ġ", "a")]).save_pretrained(tmp_path)
    config = transformers.RobertaConfig(
        vocab_size=len(pieces), hidden_size=8, num_hidden_layers=1, num_attention_heads=2,
        intermediate_size=8, max_position_embeddings=14,
    )  # fmt: skip
    transformers.RobertaModel(config).save_pretrained(tmp_path)
    encoder = Encoder(str(tmp_path), "cpu", "fp32")
    windows = encoder.split(["a"] * 11)
    assert windows[0].words == ((vocabulary["Ġa"],),) * 10
    assert [len(each["words"]) for each in encoder.read(windows, WordVectors())] == [10, 1]
