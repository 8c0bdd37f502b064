"""A model's files. Plain BERT is read directly, because transformers takes seconds to import."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import safetensors.torch
import tokenizers
import torch

from ukx_core.encoding.networks import AnyModel, Network, PackedBert
from ukx_core.encoding.windows import Pieces
from ukx_core.errors import ModelError, first_line

_VOCABULARIES = ("tokenizer.json", "vocab.*", "*.model")
_OLD_NAMES = {"LayerNorm.gamma": "LayerNorm.weight", "LayerNorm.beta": "LayerNorm.bias"}


class Checkpoint:
    def __init__(self, name: str, folder: Path) -> None:
        self._name, self._folder, self._lock = name, folder, threading.Lock()
        with errors_named(self._name):
            config = self._config = self._json("config.json")
            check_vocabulary(folder)
            self._is_bert = (
                config.get("model_type") == "bert"
                and config.get("hidden_act") == "gelu"
                and config.get("position_embedding_type", "absolute") == "absolute"
                and not config.get("is_decoder")
            )
            if self._is_bert and (folder / "tokenizer.json").is_file():
                self._read_vocabulary()
            else:
                self._ask_library()
        if None in self.ends:
            raise ModelError(f"The model {name} is not BERT-like: it has no [CLS] and [SEP].")

    def _read_vocabulary(self) -> None:
        tokenizer = tokenizers.Tokenizer.from_file(str(self._folder / "tokenizer.json"))
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.ends: tuple[Any, ...] = tuple(tokenizer.encode("").ids) or (None, None)
        unknown = map(tokenizer.token_to_id, ("[UNK]", "<unk>"))
        self.unknown: Any = next((piece for piece in unknown if piece is not None), 0)
        masks = map(tokenizer.token_to_id, ("[MASK]", "<mask>"))
        self.mask: Any = next((piece for piece in masks if piece is not None), None)
        tokenizer.encode_special_tokens = True  # "[SEP]" in a text is text.
        self._encode: Callable[[str], list[int]]
        self._encode = lambda word: tokenizer.encode(word, add_special_tokens=False).ids
        self.depth: int = self._config["num_hidden_layers"]
        self.positions: int = self._config["max_position_embeddings"]

    def _ask_library(self) -> None:
        config = pretrained("AutoConfig", self._folder)
        tokenizer = pretrained("AutoTokenizer", self._folder, add_prefix_space=True)
        self.ends = tokenizer.cls_token_id, tokenizer.sep_token_id
        self.unknown, self.mask = tokenizer.unk_token_id, tokenizer.mask_token_id
        self._encode = lambda word: tokenizer.encode(
            word, add_special_tokens=False, split_special_tokens=True
        )
        self.depth, longest = config.num_hidden_layers, tokenizer.model_max_length
        self.positions = min(getattr(config, "max_position_embeddings", longest), longest)

    def pieces(self, word: str) -> Pieces:
        with self._lock:
            return tuple(self._encode(word))

    def network(self, device: torch.device, dtype: torch.dtype) -> Network:
        if not self._is_bert:
            return self.library_network(device, dtype)
        with errors_named(self._name):
            path = self._folder / "model.safetensors"
            stored = (
                safetensors.torch.load_file(path) if path.is_file() else self._model().state_dict()
            )
            weights = {_plain_name(name): tensor for name, tensor in stored.items()}
            try:
                return PackedBert(lambda name: weights[name].to(device, dtype), self._config)
            except KeyError as missing:
                raise ValueError(f"its weights lack {missing}") from None

    def library_network(self, device: torch.device, dtype: torch.dtype) -> Network:
        with errors_named(self._name):
            return AnyModel(self._model(dtype=dtype).to(device).eval())

    def _model(self, **options: Any) -> Any:
        # The default attention returns no weights, and says so only in the log.
        return whole_model("AutoModel", self._folder, attn_implementation="eager", **options)

    def _json(self, file: str) -> Any:
        if not (self._folder / file).is_file():
            raise ValueError(f"it has no {file}")
        return json.loads((self._folder / file).read_bytes())


def check_vocabulary(folder: Path) -> None:
    if not any(any(folder.glob(pattern)) for pattern in _VOCABULARIES):
        raise ValueError("it has no tokenizer")


def pretrained(auto_class: str, folder: Path, **options: Any) -> Any:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    loader = getattr(transformers, auto_class)
    return loader.from_pretrained(folder, trust_remote_code=False, **options)


def whole_model(auto_class: str, folder: Path, **options: Any) -> Any:
    model, report = pretrained(auto_class, folder, output_loading_info=True, **options)
    # transformers fills these at random. The pooler is never used.
    if missing := sorted(name for name in report["missing_keys"] if "pooler" not in name):
        raise ValueError(f"its weights lack {missing[0]!r}")
    return model


@contextmanager
def errors_named(model: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise ModelError(f"The model {model} could not be loaded: {first_line(error)}") from error


def _plain_name(name: str) -> str:
    for old, new in _OLD_NAMES.items():
        name = name.replace(old, new)
    return name.removeprefix("bert.")
