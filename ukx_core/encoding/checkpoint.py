"""Load a model's config and weights. Plain BERT skips transformers, which is slow to import."""

import importlib
import json
import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import safetensors.torch
import torch

from ukx_core.encoding import hub
from ukx_core.encoding.networks import LibraryNetwork, Network, PackedBert
from ukx_core.errors import ModelError, first_line

_OLD_TENSOR_NAMES = {"LayerNorm.gamma": "LayerNorm.weight", "LayerNorm.beta": "LayerNorm.bias"}
_IMPORT_LOCK = threading.Lock()  # transformers' lazy imports are not thread-safe.


class Checkpoint:
    def __init__(self, name: str, folder: Path) -> None:
        self._name, self._folder = name, folder
        with as_model_error(self._name):
            config = self._config = read_json(folder, hub.CONFIG)
            check_vocabulary(folder)
            self._is_bert = (
                config.get("model_type") == "bert"
                and config.get("hidden_act") == "gelu"
                and config.get("position_embedding_type", "absolute") == "absolute"
                and not config.get("is_decoder")
            )
            if self._is_bert:
                self.depth: int = config["num_hidden_layers"]
                self.heads: int = config["num_attention_heads"]
                self.positions: int = config["max_position_embeddings"]
            else:
                library_config = pretrained("AutoConfig", folder)
                if library_config.is_encoder_decoder:
                    raise ValueError("it has an encoder and a decoder, and ukx reads only one")
                self.depth = library_config.num_hidden_layers
                self.heads = getattr(library_config, "num_attention_heads", 0)
                self.positions = _usable_positions(library_config)
            self.vocabulary_size: int = config.get("vocab_size", sys.maxsize)

    def network(self, device: torch.device, dtype: torch.dtype) -> Network:
        if not self._is_bert:
            return self.library_network(device, dtype)
        with as_model_error(self._name):
            path = self._folder / "model.safetensors"
            stored = (
                safetensors.torch.load_file(path) if path.is_file() else self._model().state_dict()
            )
            weights = {_standard_tensor_name(name): tensor for name, tensor in stored.items()}
            try:
                return PackedBert(lambda name: weights[name].to(device, dtype), self._config)
            except KeyError as missing:
                raise ValueError(f"its weights lack {missing}") from None

    def library_network(self, device: torch.device, dtype: torch.dtype) -> Network:
        with as_model_error(self._name):
            return LibraryNetwork(self._model(dtype=dtype).to(device).eval())

    def _model(self, **options: Any) -> Any:
        # The default attention returns no weights, and says so only in the log.
        return load_weights("AutoModel", self._folder, attn_implementation="eager", **options)


def read_json(folder: Path, file: str) -> Any:
    if not (folder / file).is_file():
        raise ValueError(f"it has no {file}")
    return json.loads((folder / file).read_bytes())


def check_vocabulary(folder: Path) -> None:
    if not hub.has_vocabulary(folder):
        raise ValueError("it has no tokenizer")


def pretrained(auto_class: str, folder: Path, **options: Any) -> Any:
    return _auto_class(auto_class).from_pretrained(folder, trust_remote_code=False, **options)


def load_weights(auto_class: str, folder: Path, **options: Any) -> Any:
    model, report = pretrained(auto_class, folder, output_loading_info=True, **options)
    # transformers would fill missing weights at random. Only the pooler's are never used.
    if missing := sorted(name for name in report["missing_keys"] if "pooler" not in name):
        raise ValueError(f"its weights lack {missing[0]!r}")
    return model


@contextmanager
def as_model_error(model: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise ModelError(f"The model {model} could not be loaded: {first_line(error)}") from error


def imported(library: str) -> Any:
    """Import transformers or a library that builds on it, and keep both quiet."""
    with _IMPORT_LOCK:
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        logging.getLogger(library).setLevel(logging.ERROR)
        return importlib.import_module(library)


def _auto_class(auto_class: str) -> Any:
    transformers = imported("transformers")
    with _IMPORT_LOCK:
        return getattr(transformers, auto_class)


def _usable_positions(config: Any) -> int:
    """Count the pieces that fit. RoBERTa and its like number positions from after the padding's."""
    with torch.device("meta"):  # This builds the layers without their weights.
        model = _auto_class("AutoModel").from_config(config, trust_remote_code=False)
    table = getattr(getattr(model, "embeddings", None), "position_embeddings", None)
    padding = getattr(table, "padding_idx", None)
    positions: int = getattr(config, "max_position_embeddings", sys.maxsize)
    return positions if padding is None else positions - padding - 1


def _standard_tensor_name(name: str) -> str:
    for old, new in _OLD_TENSOR_NAMES.items():
        name = name.replace(old, new)
    return name.removeprefix("bert.")
