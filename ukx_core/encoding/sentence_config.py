"""Read the files in which sentence-transformers describes a model, and refuse what ukx lacks."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import safetensors.torch
import torch

from ukx_core.encoding.checkpoint import read_json
from ukx_core.encoding.hub import CONFIG, MODULES
from ukx_core.encoding.pooling import ACTIVATIONS, POOLING, Dense, Normalize

# Older files have a flag for each mode. The vectors are joined in this order.
_MODE_FLAGS = {
    "pooling_mode_cls_token": "cls",
    "pooling_mode_max_tokens": "max",
    "pooling_mode_mean_tokens": "mean",
    "pooling_mode_mean_sqrt_len_tokens": "mean_sqrt_len_tokens",
    "pooling_mode_weightedmean_tokens": "weightedmean",
    "pooling_mode_lasttoken": "lasttoken",
}
_LAYERS = {"Dense", "Normalize", "Dropout"}
# These settings are supported only with the value given here.
_FIXED_TRANSFORMER = {
    "transformer_task": "feature-extraction",
    "modality_config": {"text": {"method": "forward", "method_output_name": "last_hidden_state"}},
    "module_output_name": "token_embeddings",
}
_FIXED_LAYER = dict.fromkeys(("module_input_name", "module_output_name"), "sentence_embedding")


@dataclass(frozen=True)
class SentenceConfig:
    """The defaults describe a plain encoder, whose pieces are averaged."""

    max_length: int | None = None
    lower_case: bool = False
    prompt: str = ""
    """The text that is put before every input."""
    pools_prompt: bool = True
    modes: tuple[str, ...] = ("mean",)
    layers: tuple[Dense | Normalize, ...] = ()
    dimensions: int | None = None


def read(folder: Path, default_length: int) -> SentenceConfig:
    """Read a folder that has a modules.json. Raise ValueError for what cannot be honoured."""
    modules = [(_kind(each["type"]), each["path"]) for each in read_json(folder, MODULES)]
    kinds = [kind for kind, _ in modules]
    if kinds[:2] != ["Transformer", "Pooling"] or not _LAYERS.issuperset(kinds[2:]):
        raise ValueError(
            f"its modules are {', '.join(kinds)}, but ukx runs only Transformer and Pooling, "
            "followed by Dense and Normalize"
        )
    if modules[0][1]:
        raise ValueError(f"its transformer is in the subfolder {modules[0][1]}")
    transformer = _optional_json(folder, "sentence_*config.json")
    _check(transformer, _FIXED_TRANSFORMER, ("max_seq_length", "do_lower_case", "unpad_inputs"))
    model = _optional_json(folder, "config_sentence_transformers.json")
    if model.get("model_type", "SentenceTransformer") != "SentenceTransformer":
        raise ValueError(f"it is a {model['model_type']}, not a sentence model")
    pooling = read_json(folder, f"{modules[1][1]}/{CONFIG}")
    return SentenceConfig(
        max_length=int(transformer.get("max_seq_length") or default_length),
        lower_case=bool(transformer.get("do_lower_case")),
        prompt=(model.get("prompts") or {}).get(model.get("default_prompt_name")) or "",
        pools_prompt=pooling.get("include_prompt", True),
        modes=_modes(pooling),
        layers=tuple(
            _dense(folder, path) if kind == "Dense" else _normalize(folder / path)
            for kind, path in modules[2:]
            if kind != "Dropout"  # It acts only in training.
        ),
        dimensions=model.get("truncate_dim"),
    )


def _kind(class_path: str) -> str:
    """Shorten the library's own classes, whose paths differ between its versions."""
    is_library_class = class_path.startswith("sentence_transformers.")
    return class_path.rpartition(".")[2] if is_library_class else f"custom {class_path}"


def _optional_json(folder: Path, pattern: str) -> dict[str, Any]:
    files = sorted(folder.glob(pattern))
    return read_json(folder, files[0].name) if files else {}


def _check(settings: Mapping[str, Any], fixed: Mapping[str, Any], known: tuple[str, ...]) -> None:
    """Refuse each setting that is in use, unless it is known or has its fixed value."""
    for name, value in settings.items():
        if value and name not in known and value != fixed.get(name):
            raise ValueError(f"ukx does not support its setting {name} = {value!r}")


def _modes(pooling: Mapping[str, Any]) -> tuple[str, ...]:
    sizes = ("embedding_dimension", "word_embedding_dimension")
    _check(pooling, {}, (*_MODE_FLAGS, *sizes, "pooling_mode", "include_prompt"))
    flagged = [mode for flag, mode in _MODE_FLAGS.items() if pooling.get(flag)]
    named = pooling.get("pooling_mode") or flagged or "mean"
    modes = (named,) if isinstance(named, str) else tuple(named)
    for mode in modes:
        if mode not in POOLING:
            raise ValueError(f"ukx does not support its pooling mode {mode!r}")
    return modes


def _normalize(module: Path) -> Normalize:
    _check(_optional_json(module, CONFIG), _FIXED_LAYER, ())
    return Normalize()


def _dense(folder: Path, path: str) -> Dense:
    config = read_json(folder, f"{path}/{CONFIG}")
    _check(config, _FIXED_LAYER, ("in_features", "out_features", "bias", "activation_function"))
    class_path = config.get("activation_function", "torch.nn.Tanh")
    activation = class_path.rpartition(".")[2]
    if not class_path.startswith("torch.nn.") or activation not in ACTIVATIONS:
        raise ValueError(f"ukx does not support the activation {class_path} of its Dense layer")
    if (file := folder / path / "model.safetensors").is_file():
        weights = safetensors.torch.load_file(file)
    elif (file := folder / path / "pytorch_model.bin").is_file():
        weights = torch.load(file, map_location="cpu", weights_only=True)
    else:
        raise ValueError(f"it has no weights in {path}")
    bias = weights["linear.bias"] if config.get("bias", True) else None
    return Dense(weights["linear.weight"].detach(), bias, activation)
