import shutil
import subprocess
import sys

import numpy as np
import pytest
import safetensors.torch
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

import ukx_core
from helpers import SAMPLE
from ukx_core.encoding import hub, windows
from ukx_core.encoding.catalog import DEFAULT_MODEL, DEFAULT_SENTENCE_MODEL
from ukx_core.encoding.device import choose_device, choose_precision
from ukx_core.encoding.encoder import Encoder
from ukx_core.encoding.models import Models
from ukx_core.encoding.readouts import HeadScores, LayerOutput, WordAttention
from ukx_core.errors import ModelError


@pytest.fixture
def encoder():
    return Models.choose(device="cpu").encoder("model")


@given(st.lists(st.integers(1, 9), max_size=60), st.booleans())
def test_windows_hold_every_word_once_and_fit(lengths, equal):
    words = [(number,) * length for number, length in enumerate(lengths)]
    found = windows.split(words, 20, equal=equal)
    assert [word for window in found for word in window.words] == words
    assert all(0 < window.size <= 20 for window in found)


def reduced(readout, hidden, attention, word_numbers):
    """Reduce one window, whose pieces belong to these words."""
    size = len(word_numbers)
    output = LayerOutput(
        hidden[None], attention[None], torch.tensor([word_numbers]), torch.tensor([[size]]),
        torch.arange(size),
    )  # fmt: skip
    return {name: own[0] for name, own in readout.reduce(output).items()}


def test_attention_is_averaged_over_attending_pieces_and_summed_over_attended_ones():
    pieces = torch.arange(25.0).reshape(5, 5)  # [CLS], a, b1, b2, [SEP]
    hidden = torch.tensor([[0.0], [1], [2], [4], [0]])
    read = reduced(WordAttention(), hidden, torch.stack([pieces / 2] * 2), [-1, 0, 1, 1, -1])
    expected = [[6, 7 + 8], [(11 + 16) / 2, (12 + 13 + 17 + 18) / 2]]
    assert read["attention"][:2, :2].tolist() == expected
    assert read["words"][:2].tolist() == [[1], [3]]
    assert read["received"][:2].tolist() == [55, 60 + 65]


def test_head_scores_are_column_sums_and_rows_of_normalised_columns():
    head = torch.tensor([[[0.2, 0.3, 0.5], [0.6, 0.1, 0.3], [0.2, 0.1, 0.7]]])
    read = reduced(HeadScores(1), torch.zeros(3, 1), head, [-1, 0, -1])
    assert read["scores"][0, :, 0].tolist() == pytest.approx([0.5, 0.6 / 1.0 + 0.1 / 0.5])


@pytest.mark.parametrize(("precision", "error"), [("fp32", 1e-3), ("auto", 0.03)])
def test_packed_bert_equals_the_library_s_own_forward_pass(precision, error):
    packed, plain = Encoder(DEFAULT_MODEL, "cpu", precision), Encoder(DEFAULT_MODEL, "cpu", "fp32")
    plain._network = plain._checkpoint.library_network(plain.device, torch.float32)
    batch = [packed.split(SAMPLE.split()[:count])[0] for count in (1, 9, 80)]
    for readout in (WordAttention(), HeadScores(5)):
        pairs = zip(packed._forward(batch, readout), plain._forward(batch, readout), strict=True)
        for (_, ours), (_, theirs) in pairs:
            for name, values in theirs.items():
                expected = values.astype(np.float32)
                assert np.linalg.norm(ours[name] - expected) < error * np.linalg.norm(expected)


def test_the_default_command_needs_neither_transformers_nor_nltk_and_logs_no_idle_progress():
    program = (
        "import sys; from ukx_core.cli import main; main(['extract', '-']); "
        "print({'transformers', 'nltk'} & set(sys.modules))"
    )
    text = "Fresh tidal turbines hum."
    ran = subprocess.run(
        [sys.executable, "-c", program], input=text, capture_output=True, text=True
    )
    assert "tidal turbines" in ran.stdout
    assert ran.stdout.endswith("set()\n")
    assert "%" not in ran.stderr


@pytest.mark.parametrize("kind", ["bert", "electra"])
def test_a_folder_without_a_tokenizer_or_with_other_weights_is_refused(tmp_path, kind):
    source = hub.locate(DEFAULT_SENTENCE_MODEL)[0]
    config = (source / "config.json").read_text().replace('"bert"', f'"{kind}"')
    (tmp_path / "config.json").write_text(config)
    safetensors.torch.save_file({"other": torch.zeros(1)}, tmp_path / "model.safetensors")
    with pytest.raises(ModelError, match="it has no tokenizer"):
        ukx_core.extract("Solar panels", "joint", model=tmp_path)
    shutil.copy(source / "tokenizer.json", tmp_path)
    with pytest.raises(ModelError, match="its weights lack 'embeddings"):
        ukx_core.extract("Solar panels", "joint", model=tmp_path)


def test_a_text_past_512_pieces_is_read_to_its_end_or_the_cut_is_announced():
    analysis = ukx_core.analyze("It is so. " * 130 + "The final submarine sank.")
    assert [k.text for k in analysis.rank("joint").top()] == ["final submarine"]
    first = analysis.rank("joint", reach="first")
    assert first.top() == []
    assert "first window" in first.notices[0]


@pytest.mark.skipif(choose_device("auto").type == "cpu", reason="needs a GPU")
def test_the_gpu_agrees_with_the_cpu():
    for ranker in ("joint", "agrank"):
        on_cpu = {k.text: k.score for k in ukx_core.extract(SAMPLE, ranker, None, device="cpu")}
        on_gpu = {k.text: k.score for k in ukx_core.extract(SAMPLE, ranker, None)}
        assert on_gpu == pytest.approx(on_cpu, rel=0.05)


def test_a_gpu_is_preferred_and_gets_half_precision(monkeypatch):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setattr("ukx_core.encoding.device.failure_of", lambda device: "")
    assert choose_device("auto").type == "cuda"
    assert choose_device("cpu").type == "cpu"
    assert choose_precision("auto", torch.device("cuda")) == "fp16"


@pytest.mark.parametrize(("native", "precision"), [(True, "bf16"), (False, "fp32")])
def test_a_processor_gets_bf16_only_if_it_computes_in_it(monkeypatch, native, precision):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": native})
    assert choose_precision("auto", torch.device("cpu")) == precision
    assert choose_precision("fp32", torch.device("cpu")) == "fp32"


def test_another_model_is_loaded_from_a_folder(encoder, tmp_path):
    config = transformers.DistilBertConfig(dim=16, n_layers=1, n_heads=2, hidden_dim=16)
    transformers.DistilBertModel(config).save_pretrained(tmp_path)
    transformers.AutoTokenizer.from_pretrained(hub.locate(DEFAULT_MODEL)[0]).save_pretrained(
        tmp_path
    )
    for ranker in ("joint", "agrank"):
        other = ukx_core.extract(SAMPLE, ranker, model=tmp_path)
        assert len(other) == 10
        assert other != ukx_core.extract(SAMPLE, ranker)


@pytest.mark.parametrize(
    ("model", "device", "message"),
    [
        ("/no/such/folder", "cpu", "is not a folder, nor a name on the hub"),
        (".", "cpu", "could not be loaded"),
        (DEFAULT_MODEL, "cuda:99", "not available"),
        (DEFAULT_MODEL, "abacus", "Unknown device"),
    ],
)
def test_a_model_or_device_that_cannot_be_had_is_named(model, device, message):
    with pytest.raises(ModelError, match=message):
        ukx_core.extract("Solar panels", "joint", model=model, device=device)
