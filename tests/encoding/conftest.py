import json
from pathlib import Path

import pytest
import torch
import transformers
from huggingface_hub import hf_hub_download

from ukx_core.encoding.catalog import PINS

_LETTERS = "abcdefghijklmnopqrstuvwxyzSNPïé東京"
_VOCABULARY = [
    *"[PAD] [UNK] [CLS] [SEP] [MASK] <s> </s> <unk> . : [ ] solar Solar panels reef".split(),
    *_LETTERS,
    *(f"##{letter}" for letter in _LETTERS),
]


@pytest.fixture
def pinned_settings():
    """Return a function that fetches a default model's JSON files, without its large weights."""

    def fetch(name, *files):
        for file in files:
            hf_hub_download(name, file, revision=PINS[name].commit)
        return Path(hf_hub_download(name, "config.json", revision=PINS[name].commit)).parent

    return fetch


@pytest.fixture
def tiny_bert(tmp_path):
    """Return a function that saves a BERT with random weights and only a vocab.txt."""

    def save(name="bert", change=lambda model: None, **tokenizer_config):
        torch.manual_seed(0)
        config = transformers.BertConfig(
            vocab_size=len(_VOCABULARY) + 2, hidden_size=16, num_hidden_layers=2,
            num_attention_heads=2, intermediate_size=32, initializer_range=0.3,
        )  # fmt: skip
        model, folder = transformers.BertModel(config), tmp_path / name
        with torch.no_grad():
            change(model)
        model.save_pretrained(folder)
        (folder / "vocab.txt").write_text("\n".join(_VOCABULARY) + "\n", encoding="utf-8")
        if tokenizer_config:
            (folder / "tokenizer_config.json").write_text(json.dumps(tokenizer_config))
        return folder

    return save
