"""Any layer and head of an encoder, a decoder and a long-context model, against transformers."""

import numpy as np
import pytest
import torch
import transformers
from huggingface_hub import snapshot_download

import ukx_core
from helpers import SAMPLE
from ukx_core import Ranker, Request, UkxError
from ukx_core.encoding import hub
from ukx_core.encoding.catalog import DEFAULT_MODEL

SENTENCE = "Underwater microphones recorded unrecognisable reefs."
SMALL = {
    "openai-community/gpt2": {"n_layer": 3, "n_embd": 32, "n_head": 4},
    "answerdotai/ModernBERT-base": {
        "num_hidden_layers": 3, "hidden_size": 32, "intermediate_size": 32,
        "num_attention_heads": 4,
        "layer_types": ["full_attention", "sliding_attention", "sliding_attention"],
    },
}  # fmt: skip


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    """The real BERT, and the two others' real tokenizers and architectures, small and random."""
    found = {DEFAULT_MODEL: hub.locate(DEFAULT_MODEL)[0]}
    for name, sizes in SMALL.items():
        source = snapshot_download(name, allow_patterns=["config.json", "tokenizer*.json"])
        config = transformers.AutoConfig.from_pretrained(source, initializer_range=0.3, **sizes)
        torch.manual_seed(0)
        found[name] = tmp_path_factory.mktemp("model")
        transformers.AutoModel.from_config(config).save_pretrained(found[name])
        transformers.AutoTokenizer.from_pretrained(source).save_pretrained(found[name])
    return found


@pytest.fixture
def read(plugins, monkeypatch):
    """Return a function that gives what a plug-in gets for a request."""
    monkeypatch.setenv("UKX_PRECISION", "fp32")

    def run(request, text=SENTENCE, **values):
        seen = []

        class Spy(Ranker):
            name, needs = "spy", [request.need]

            def model_requests(self, text):
                return {"own": request}

            def score(self, text):
                seen.extend([text.words, text.readings("own")])
                return np.zeros(len(text.phrases))

        ukx_core.register(Spy)
        ukx_core.extract(text, "spy", **values)
        return seen

    return run


@pytest.mark.parametrize("name", [DEFAULT_MODEL, *SMALL])
def test_attention_and_vectors_of_any_layer_and_head_equal_the_library_s(folders, read, name):
    folder = folders[name]
    words, _ = read(Request("attention"), model=folder)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    encoded = tokenizer(SENTENCE, return_offsets_mapping=True, return_tensors="pt")
    model = transformers.AutoModel.from_pretrained(folder, attn_implementation="eager")
    with torch.no_grad():
        output = model(encoded["input_ids"], output_attentions=True, output_hidden_states=True)
    ends = encoded["offset_mapping"][0, :, 1].numpy()
    starts = [SENTENCE.index(word) for word in words]
    holds = np.array(
        [(at < ends) & (ends <= at + len(w)) for at, w in zip(starts, words, strict=True)]
    )
    mean = holds / holds.sum(axis=1, keepdims=True)
    for layer, heads in ((1, [1]), (2, [2, 4]), (3, None)):
        chosen = output.attentions[layer - 1][0][[h - 1 for h in heads] if heads else slice(None)]
        expected = mean @ chosen.sum(dim=0).numpy() @ holds.T
        by_request = read(Request("attention", layer=layer, heads=heads), model=folder)
        by_parameters = read(Request("attention"), model=folder, layer=layer, heads=heads)
        for _, [window] in (by_request, by_parameters):
            assert window["attention"] == pytest.approx(expected, abs=2e-4)
            vectors = mean @ output.hidden_states[layer][0].numpy()
            assert window["words"] == pytest.approx(vectors, abs=0.01, rel=0.002)


def test_a_long_context_model_reads_past_512_pieces_in_one_window(folders, read):
    words, [window] = read(
        Request("word_vectors"), SAMPLE * 8, model=folders["answerdotai/ModernBERT-base"]
    )
    assert len(window["words"]) == len(words) > 1024


@pytest.mark.parametrize("ranker", ["joint", "agrank", "samrank", "attentionrank", "sifrank"])
def test_a_decoder_serves_each_ranker_that_can_use_it(folders, ranker):
    found = ukx_core.extract(SAMPLE, ranker, model=folders["openai-community/gpt2"], layer=2)
    assert len({each.score for each in found}) == 10


def test_what_a_model_cannot_give_is_refused(folders, read, tmp_path):
    gpt = folders["openai-community/gpt2"]
    config = transformers.MambaConfig(vocab_size=50257, hidden_size=16, num_hidden_layers=1)
    transformers.MambaModel(config).save_pretrained(tmp_path)
    transformers.AutoTokenizer.from_pretrained(gpt).save_pretrained(tmp_path)
    for ranker, values, said in (
        ("agrank", {"model": gpt, "layer": 4}, "has 3 layers, not 4"),
        ("agrank", {"model": gpt, "heads": [1, 5]}, "has 4 heads, not 5"),
        ("agrank", {"layer": 0}, "layer must be a whole number from 1 up"),
        ("agrank", {"model": tmp_path}, "has no attention"),
        ("mderank", {"model": gpt}, r"no \[MASK\] piece"),
        ("joint", {"heads": 1}, "has no parameter 'heads'"),
    ):
        with pytest.raises(UkxError, match=said):
            ukx_core.extract(SENTENCE, ranker, **values)
    with pytest.raises(UkxError, match="cannot choose heads"):
        Request("word_vectors", heads=[1])
