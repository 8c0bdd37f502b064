"""Turn a model's hub name or folder into files on disk."""

import hashlib
import io
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download, list_repo_files
from tqdm import tqdm

from ukx_core.encoding.models import OPTIONAL
from ukx_core.errors import ModelError, first_line
from ukx_core.system import downloads

_CONFIG = "config.json"
_TOKENIZER = ("tokenizer*", "vocab.*", "merges.txt", "special_tokens*", "*.model")
_WEIGHTS = ("model*.safetensors*", "pytorch_model*.bin*")


def locate(name: str) -> tuple[Path, str]:
    """The model's folder and its revision. A model that is on disk needs no network."""
    if Path(name).is_dir():
        return Path(name), _folder_revision(Path(name))
    for download in OPTIONAL:
        if download.name == name and not is_on_disk(name):
            downloads.check(download)
    try:
        folder = _downloaded(name) or _download(name)
    except Exception as error:
        raise ModelError(
            f"The model {name} is not a folder and could not be downloaded ({first_line(error)}). "
            "Check the name and the connection, or name a folder that holds the model."
        ) from error
    return folder, folder.name[:12]


def is_on_disk(name: str) -> bool:
    return Path(name).is_dir() or _downloaded(name) is not None


def _folder_revision(folder: Path) -> str:
    files = sorted(file for file in folder.iterdir() if file.is_file())
    facts = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


def _has_weights(folder: Path) -> bool:
    return any(any(folder.glob(pattern)) for pattern in _WEIGHTS)


def _downloaded(name: str) -> Path | None:
    try:
        folder = Path(hf_hub_download(name, _CONFIG, local_files_only=True)).parent
    except OSError:
        return None
    return folder if _has_weights(folder) and any(folder.glob("tokenizer*")) else None


def _wanted(files: list[str]) -> list[str]:
    """One kind of weights and the tokenizer. The config is last, so it marks a whole download."""
    tokenizer = [file for file in files if any(fnmatch(file, kind) for kind in _TOKENIZER)]
    for kind in _WEIGHTS:
        if weights := [file for file in files if fnmatch(file, kind)]:
            return [*weights, *tokenizer, _CONFIG]
    raise FileNotFoundError("the repository holds no PyTorch weights")


def _download(name: str) -> Path:
    bars: list[Any] = []

    class SilentBar(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            options.pop("name", None)
            super().__init__(*args, **{**options, "file": io.StringIO(), "disable": False})
            if options.get("unit") == "B":
                bars.append(self)

    def fetch() -> Path:
        # File by file, since some mirrors cannot list a commit, which snapshot_download needs.
        wanted = _wanted(list_repo_files(name))
        paths = [hf_hub_download(name, file, tqdm_class=SilentBar) for file in wanted]
        return Path(paths[-1]).parent

    def arrived() -> tuple[float, float]:
        return sum(bar.n for bar in bars), sum(bar.total or 0 for bar in bars)

    return downloads.watched(name, fetch, arrived)
