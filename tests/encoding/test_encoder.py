import numpy as np
import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

import ukx_core
from helpers import SAMPLE
from ukx_core.encoding import windows
from ukx_core.encoding.device import choose_device, choose_precision
from ukx_core.encoding.encoder import Encoder
from ukx_core.encoding.models import DEFAULT_MODEL, Models
from ukx_core.encoding.readouts import HeadScores, WordAttention, WordSum, WordVectors
from ukx_core.errors import ModelError


@pytest.fixture
def encoder():
    return Models.choose().encoder("model")


@given(st.lists(st.integers(1, 9), max_size=60), st.booleans())
def test_windows_hold_every_word_once_and_fit(lengths, equal):
    words = [(number,) * length for number, length in enumerate(lengths)]
    found = windows.split(words, 20, equal=equal)
    assert [word for window in found for word in window.words] == words
    assert all(0 < window.size <= 20 for window in found)


def test_attention_is_averaged_over_attending_pieces_and_summed_over_attended_ones():
    pieces = np.arange(25, dtype=np.float32).reshape(5, 5)  # [CLS], a, b1, b2, [SEP]
    hidden = np.array([[0], [1], [2], [4], [0]], np.float32)
    read = WordAttention().reduce(hidden, np.stack([pieces / 2] * 2), np.array([1, 2]))
    assert read["attention"].tolist() == [[6, 7 + 8], [(11 + 16) / 2, (12 + 13 + 17 + 18) / 2]]
    assert read["words"].tolist() == [[1], [3]]
    assert read["received"].tolist() == [55, 60 + 65]


def test_head_scores_are_column_sums_and_rows_of_normalised_columns():
    head = np.array([[[0.2, 0.3, 0.5], [0.6, 0.1, 0.3], [0.2, 0.1, 0.7]]], np.float32)
    read = HeadScores(1).reduce(np.zeros((3, 1)), head, np.array([1]))
    assert read["scores"][0, :, 0] == pytest.approx([0.5, 0.6 / 1.0 + 0.1 / 0.5])


def test_word_vectors_and_early_layers_equal_plain_transformers(empty_cache):
    encoder = Encoder(DEFAULT_MODEL, "cpu", "auto")  # Fresh, so that its first pass is a cut one.
    words = ["Reefs", "are", "loud"]
    tokenizer = transformers.AutoTokenizer.from_pretrained(encoder._folder)
    inputs = tokenizer(words, is_split_into_words=True, return_tensors="pt").to(encoder.device)
    early = encoder.read(encoder.split(words), HeadScores(5))[0]["scores"]
    read = encoder.read(encoder.split(words), WordVectors())[0]
    with torch.inference_mode():
        plain = encoder._model(**inputs, output_attentions=True)
    assert len(plain.attentions) == 12
    assert read["words"] == pytest.approx(plain.last_hidden_state[0, 1:-1].cpu().numpy(), abs=0.02)
    columns = plain.attentions[4][0].sum(dim=1).cpu().numpy()
    assert early[:, 0] == pytest.approx(columns[:, 1:-1].T, abs=0.01)


def test_a_text_past_512_pieces_is_read_to_its_end_or_the_cut_is_announced():
    analysis = ukx_core.analyze("It is so. " * 130 + "The final submarine sank.")
    assert [k.text for k in analysis.rank("joint").top()] == ["final submarine"]
    first = analysis.rank("joint", reach="first")
    assert first.top() == []
    assert "first window" in first.notices[0]


def test_running_out_of_memory_shrinks_the_batch_and_goes_on(encoder, empty_cache, monkeypatch):
    wanted = [encoder.split([word])[0] for word in "red green blue black white pink".split()]
    sizes, forward = [], Encoder._forward

    def cramped(self, batch, *arguments):
        sizes.append(len(batch))
        if len(batch) > 2:
            raise torch.OutOfMemoryError("CUDA out of memory")
        return forward(self, batch, *arguments)

    monkeypatch.setattr(encoder, "_batch_pieces", 1024)
    monkeypatch.setattr(Encoder, "_forward", cramped)
    read = encoder.read(wanted, WordSum())
    assert sizes == [6, 3, 1, 1, 1, 1, 1, 1]
    together = forward(encoder, wanted, 3, WordSum())
    for alone, batched in zip(read, together, strict=True):
        assert alone["vector"] == pytest.approx(batched["vector"], abs=0.02)


def test_padding_as_on_a_gpu_changes_nothing(encoder):
    batch = [encoder.split(words.split())[0] for words in ("coral reefs are loud", "fish")]
    padded = encoder._forward(batch, 16, WordAttention())
    for window, read in zip(batch, padded, strict=True):
        exact = encoder._forward([window], window.size + 2, WordAttention())[0]
        assert read["attention"] == pytest.approx(exact["attention"], abs=0.02)


@pytest.mark.skipif(choose_device("auto").type == "cpu", reason="needs a GPU")
def test_the_gpu_agrees_with_the_cpu():
    for ranker in ("joint", "agrank"):
        on_cpu = {k.text: k.score for k in ukx_core.extract(SAMPLE, ranker, None, device="cpu")}
        on_gpu = {k.text: k.score for k in ukx_core.extract(SAMPLE, ranker, None)}
        assert on_gpu == pytest.approx(on_cpu, rel=0.05)


def test_a_gpu_is_preferred_and_gets_half_precision(monkeypatch):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    assert choose_device("auto").type == "cuda"
    assert choose_device("cpu").type == "cpu"
    assert choose_precision("auto", torch.device("cuda")) == "fp16"
    assert choose_precision("auto", torch.device("cpu")) == "fp32"


def test_another_model_is_loaded_from_a_folder(encoder, tmp_path):
    config = transformers.DistilBertConfig(dim=16, n_layers=1, n_heads=2, hidden_dim=16)
    transformers.DistilBertModel(config).save_pretrained(tmp_path)
    transformers.AutoTokenizer.from_pretrained(encoder._folder).save_pretrained(tmp_path)
    for ranker in ("joint", "agrank"):
        other = ukx_core.extract(SAMPLE, ranker, model=tmp_path)
        assert len(other) == 10
        assert other != ukx_core.extract(SAMPLE, ranker)


@pytest.mark.parametrize(
    ("model", "device", "message"),
    [
        ("/no/such/folder", "cpu", "is not a folder and could not be downloaded"),
        (".", "cpu", "could not be loaded"),
        (DEFAULT_MODEL, "cuda:99", "not available"),
        (DEFAULT_MODEL, "abacus", "Unknown device"),
    ],
)
def test_a_model_or_device_that_cannot_be_had_is_named(model, device, message):
    with pytest.raises(ModelError, match=message):
        ukx_core.extract("Solar panels", "joint", model=model, device=device)
