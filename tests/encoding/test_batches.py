"""The GPU's way of batching, run on the processor."""

import subprocess
import sys

import numpy as np
import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

import gpu_check
from helpers import ROOT, SAMPLE
from ukx_core.encoding.batch import ON_GPU, WindowGroup, lay_out
from ukx_core.encoding.encoder import Encoder
from ukx_core.encoding.models import Models
from ukx_core.encoding.readouts import WordSum
from ukx_core.encoding.windows import Window
from ukx_core.errors import ModelError


def of_sizes(sizes):
    return [Window(((number + 5,),) * size) for number, size in enumerate(sizes)]


def test_padding_repeats_the_last_piece_and_belongs_to_no_word():
    layout = lay_out([Window(((7,),)), Window(((8, 9), (7,)))], (1, 2), most_groups=1)
    assert layout.groups == [WindowGroup(windows=2, length=5, is_padded=True)]
    assert layout.ids.tolist() == [1, 7, 2, 2, 2, 1, 8, 9, 7, 2]
    assert layout.positions.tolist() == [0, 1, 2, 2, 2, 0, 1, 2, 3, 4]
    assert layout.word_numbers.tolist() == [-1, 0, -1, -1, -1, -1, 0, 0, 1, -1]


def test_one_long_window_does_not_pad_the_short_ones():
    layout = lay_out(of_sizes([1] * 50 + [2] * 50 + [400]), (1, 2), most_groups=2)
    assert layout.groups == [WindowGroup(100, 4, True), WindowGroup(1, 402, False)]


@given(st.lists(st.integers(1, 60), min_size=1, max_size=40))
def test_a_batch_has_few_groups_that_hold_every_window(sizes):
    groups = lay_out(of_sizes(sorted(sizes)), (1, 2), ON_GPU.groups).groups
    assert len(groups) == min(len(set(sizes)), ON_GPU.groups)
    rows = np.repeat([group.length for group in groups], [group.windows for group in groups])
    assert (rows >= np.sort(sizes) + 2).all()


@pytest.mark.parametrize("role", ["model", "sentence_model"])
def test_on_a_processor_a_window_reads_the_same_alone_and_among_others(role):
    encoder, words = Models.choose(device="cpu").encoder(role), SAMPLE.split()
    spans = [(0, 1), (1, 2), (2, 3), (0, 9), (1, 10), (2, 11), (0, 70)]
    windows = [encoder.split(words[start:end])[0] for start, end in spans]
    windows += [Window(window.words[::-1]) for window in windows[3:]]
    for readout in gpu_check.every_readout().values():
        for window, together in zip(
            windows, gpu_check.read(encoder, windows, readout), strict=True
        ):
            np.testing.assert_equal(gpu_check.read(encoder, [window], readout)[0], together)


@pytest.mark.parametrize("architecture", ["bert", "distilbert"])
def test_padding_changes_no_readout(tiny_bert, architecture):
    folder = tiny_bert()
    if architecture == "distilbert":  # It runs through transformers.
        config = transformers.DistilBertConfig(
            vocab_size=100, dim=16, n_layers=2, n_heads=2, hidden_dim=16, initializer_range=0.3
        )
        transformers.DistilBertModel(config).save_pretrained(folder)
    padded, plain = Encoder(str(folder), "cpu", "fp32"), Encoder(str(folder), "cpu", "fp32")
    padded.batching = ON_GPU._replace(pieces=400)
    windows = gpu_check.random_windows(plain, 12, 1000)
    for readout in gpu_check.every_readout().values():
        both = (gpu_check.read(encoder, windows, readout) for encoder in (padded, plain))
        for ours, expected in zip(*both, strict=True):
            for name, values in expected.items():
                np.testing.assert_allclose(ours[name], values, rtol=2e-3, atol=1e-4)


def test_the_next_batch_starts_before_the_last_is_finished(tiny_bert, forward_passes):
    encoder = Encoder(str(tiny_bert()), "cpu", "fp32")
    encoder.batching = ON_GPU._replace(pieces=3)
    assert [len(forward_passes) for _ in encoder.run(of_sizes([1, 1, 1]), WordSum())] == [2, 3, 3]


@pytest.fixture
def cramped(tiny_bert, monkeypatch):
    """An encoder that runs out of memory for `failures` batches, and notes each batch's windows."""
    encoder = Encoder(str(tiny_bert()), "cpu", "fp32")
    encoder.batching, encoder.sizes, forward = ON_GPU._replace(pieces=128), [], encoder._forward

    def failing(batch, *arguments):
        encoder.sizes.append(len(batch))
        if len(encoder.sizes) <= encoder.failures:
            raise torch.OutOfMemoryError("CUDA out of memory")
        return forward(batch, *arguments)

    monkeypatch.setattr(encoder, "_forward", failing)
    return encoder


def test_a_batch_shrinks_while_memory_runs_out_and_grows_back(cramped):
    cramped.failures = 5
    windows = [Window(((a,), (b,))) for a in range(5, 25) for b in range(5, 25)]
    read = gpu_check.read(cramped, windows, WordSum())
    assert cramped.sizes[:6] == [32, 16, 8, 4, 2, 1]
    assert cramped.sizes[-2] == 32
    for ours, expected in zip(read, gpu_check.read(cramped, windows, WordSum()), strict=True):
        assert ours["vector"] == pytest.approx(expected["vector"], abs=1e-4)


def test_too_little_memory_for_one_window_is_named(cramped):
    cramped.failures = 100
    with pytest.raises(ModelError, match="too little free memory"):
        gpu_check.read(cramped, of_sizes([1, 2, 3]), WordSum())


def test_bert_base_s_depth_takes_under_a_thousand_operations_whatever_the_windows(tiny_bert):
    folder = tiny_bert()
    config = transformers.BertConfig(
        vocab_size=100, hidden_size=16, num_attention_heads=2, intermediate_size=16
    )
    transformers.BertModel(config).save_pretrained(folder)
    for row in gpu_check.operations(str(folder)):
        assert 100 < row["operations"] < 1000
        assert row["copies in"] == 1
        assert row["passes"]


WITHOUT_OTHER_PACKAGES = """
import runpy, sys
for name in ("spacy", "thinc", "streamlit", "scipy", "sklearn", "platformdirs", "wordfreq", "nltk"):
    sys.modules[name] = None
sys.path.insert(0, "benchmarks")
runpy.run_path("benchmarks/gpu_check.py", run_name="__main__")
"""


@pytest.mark.not_quick
def test_the_gpu_check_runs_on_a_processor_without_ukx_s_other_packages(tiny_bert):
    arguments = [tiny_bert(), "--device", "cpu", "--pieces", "300"]
    command = [sys.executable, "-c", WITHOUT_OTHER_PACKAGES, *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "padded transformers" in done.stdout


def test_the_gpu_check_notices_attention_to_padding(tiny_bert, monkeypatch):
    monkeypatch.setattr("ukx_core.encoding.networks._Part.mask", lambda *_: None)
    assert not gpu_check.check(str(tiny_bert()), "cpu", "fp32", 100)
