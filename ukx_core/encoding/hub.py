"""Turn a model's hub name or folder into files on disk."""

import hashlib
import io
from pathlib import Path
from typing import Any

from huggingface_hub import snapshot_download
from tqdm import tqdm

from ukx_core.encoding.models import OPTIONAL
from ukx_core.errors import ModelError, first_line
from ukx_core.system import downloads

_SMALL_FILES = ["config.json", "tokenizer*", "vocab.*", "merges.txt", "special_tokens*", "*.model"]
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
        folder = Path(snapshot_download(name, allow_patterns=_SMALL_FILES, local_files_only=True))
    except OSError:
        return None
    return folder if _has_weights(folder) and any(folder.glob("tokenizer*")) else None


def _download(name: str) -> Path:
    bars: list[Any] = []

    class SilentBar(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            options.pop("name", None)
            super().__init__(*args, **{**options, "file": io.StringIO(), "disable": False})
            if options.get("unit") == "B":
                bars.append(self)

    def fetch() -> Path:
        for patterns in (_SMALL_FILES, *_WEIGHTS):
            folder = Path(snapshot_download(name, allow_patterns=patterns, tqdm_class=SilentBar))
            if patterns is not _SMALL_FILES and _has_weights(folder):
                return folder
        raise FileNotFoundError("the repository holds no PyTorch weights")

    def arrived() -> tuple[float, float]:
        largest = max(bars, key=lambda bar: bar.total or 0, default=None)
        return (largest.n, largest.total or 0) if largest is not None else (0, 0)

    return downloads.watched(name, fetch, arrived)
