"""Turn a model's hub name or folder into files on disk."""

import hashlib
import io
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, list_repo_files
from huggingface_hub.errors import HfHubHTTPError
from tqdm import tqdm

from ukx_core.encoding.models import OPTIONAL
from ukx_core.encoding.pins import PINS
from ukx_core.errors import ModelError, first_line
from ukx_core.system import downloads

CONFIG, MODULES, _ADDED_TOKENS = "config.json", "modules.json", "added_tokens.json"
_VOCABULARIES = ("tokenizer.json", "vocab.*", "*.model")
_TOKENIZER = (*_VOCABULARIES, "tokenizer*", "special_tokens*", _ADDED_TOKENS, "merges.txt", "bpe.*")
_SENTENCE_SETTINGS = ("sentence_*config.json", "config_sentence_transformers.json")
_WEIGHTS = ("model*.safetensors*", "pytorch_model*.bin*")
_PROBE_SECONDS = 10

Fetch = Callable[[str], Path]
"""Downloads the repository's file of this name, unless it is cached, and returns its path."""


def locate(name: str) -> tuple[Path, str]:
    """Return the model's folder and its revision. A model that is on disk needs no network."""
    if Path(name).is_dir():
        return Path(name), _folder_revision(Path(name))
    for download in OPTIONAL:
        if download.name == name and not is_on_disk(name):
            downloads.check(download)
    try:
        folder = _cached(name) or _download(name, _revision(name), _fetch_model)
    except Exception as error:
        raise ModelError(
            f"The model {name} is not a folder and could not be downloaded ({first_line(error)}). "
            "Check the name and the connection, or name a folder that holds the model."
        ) from error
    if _may_lack_added_tokens(folder) and not _complete(name, folder):
        return folder, f"{folder.name[:12]}-partial"
    return folder, folder.name[:12]


def is_on_disk(name: str) -> bool:
    return Path(name).is_dir() or _cached(name) is not None


def has_vocabulary(folder: Path) -> bool:
    return _holds(folder, _VOCABULARIES)


def ensure_sentence_files(name: str, folder: Path) -> bool:
    """Fetch the files that say how the model pools, which a cached copy may lack.

    Return False if they may exist, but the hub cannot be reached.
    """
    if Path(name).is_dir() or _absence_marker(folder, MODULES).exists():
        return True
    is_whole = (folder / MODULES).is_file() and all(
        (folder / path / CONFIG).is_file() for path in _module_paths(folder / MODULES)
    )
    return is_whole or _complete(name, folder)


def _revision(name: str) -> str:
    return PINS[name].commit if name in PINS else "main"


def _folder_revision(folder: Path) -> str:
    files = sorted(file for file in folder.iterdir() if file.is_file())
    facts = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


def _holds(folder: Path, patterns: tuple[str, ...]) -> bool:
    return any(any(folder.glob(pattern)) for pattern in patterns)


def _cached(name: str) -> Path | None:
    try:
        config = hf_hub_download(name, CONFIG, revision=_revision(name), local_files_only=True)
    except (OSError, ValueError):  # ValueError: the name is no hub name.
        return None
    folder = Path(config).parent
    return folder if _holds(folder, _WEIGHTS) and has_vocabulary(folder) else None


def _may_lack_added_tokens(folder: Path) -> bool:
    """Whether the model has more embeddings than its cached tokenizer files account for."""
    known = (
        folder / "tokenizer.json",
        folder / _ADDED_TOKENS,
        _absence_marker(folder, _ADDED_TOKENS),
    )
    if any(path.exists() for path in known):
        return False
    try:
        embeddings: int = json.loads((folder / CONFIG).read_bytes())["vocab_size"]
        return len((folder / "vocab.txt").read_bytes().splitlines()) < embeddings
    except (OSError, ValueError, KeyError):
        return False


def _absence_marker(snapshot: Path, file: str) -> Path:
    """The empty file by which Hugging Face's cache records that a commit has no such file."""
    return snapshot.parent.parent / ".no_exist" / snapshot.name / file


def _module_paths(modules: Path) -> list[str]:
    """List the subfolders that hold a sentence model's settings. Normalize needs none."""
    listed = json.loads(modules.read_bytes())
    return [each["path"] for each in listed if each["path"] and "Normalize" not in each["type"]]


def _complete(name: str, snapshot: Path) -> bool:
    """Try to add the smaller files that a cached copy lacks, from the same commit."""
    try:
        # Offline, this request fails at once, where the download would retry for half a minute.
        get_hf_file_metadata(
            hf_hub_url(name, CONFIG, revision=snapshot.name), timeout=_PROBE_SECONDS
        )
        _download(name, snapshot.name, _fetch_settings)
    except Exception as error:
        logging.getLogger(__name__).warning(
            "The cached copy of %s may lack files, and the hub could not be asked: %s",
            name,
            first_line(error),
        )
        return False
    return True


def _fetch_model(files: list[str], fetch: Fetch) -> Path:
    if not (weights := _weights(files)):
        raise FileNotFoundError("the repository holds no PyTorch weights")
    for file in weights:
        fetch(file)
    return _fetch_settings(files, fetch)


def _fetch_settings(files: list[str], fetch: Fetch) -> Path:
    """Fetch all but the main weights. A folder's config comes last, and so marks it as whole."""
    for file in _matching(files, (*_TOKENIZER, *_SENTENCE_SETTINGS)):
        fetch(file)
    if MODULES in files:
        for path in _module_paths(fetch(MODULES)):
            for file in (*_weights(files, path), *_matching(files, (CONFIG,), path)):
                fetch(file)
    snapshot = fetch(CONFIG).parent
    for file in {MODULES, _ADDED_TOKENS} - set(files):
        with suppress(OSError):  # The cache may be read-only.
            _absence_marker(snapshot, file).parent.mkdir(parents=True, exist_ok=True)
            _absence_marker(snapshot, file).touch()
    return snapshot


def _weights(files: list[str], folder: str = "") -> list[str]:
    """Choose one kind of weights, safetensors where there are both."""
    for pattern in _WEIGHTS:
        if found := _matching(files, (pattern,), folder):
            return found
    return []


def _matching(files: list[str], patterns: tuple[str, ...], folder: str = "") -> list[str]:
    found = []
    for file in files:
        parent, _, name = file.rpartition("/")
        if parent == folder and any(fnmatch(name, pattern) for pattern in patterns):
            found.append(file)
    return found


def _list_files(name: str, revision: str) -> list[str]:
    if revision != "main":
        with suppress(HfHubHTTPError):  # Some mirrors can list a branch, but not a commit.
            return list_repo_files(name, revision=revision)
    return list_repo_files(name)


def _download(name: str, revision: str, choose: Callable[[list[str], Fetch], Path]) -> Path:
    """Let `choose` fetch some of the repository's files, and report the progress."""
    bars: list[Any] = []

    class SilentBar(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            options.pop("name", None)
            super().__init__(*args, **{**options, "file": io.StringIO(), "disable": False})
            if options.get("unit") == "B":
                bars.append(self)

    def fetch(file: str) -> Path:
        return Path(hf_hub_download(name, file, revision=revision, tqdm_class=SilentBar))

    def arrived() -> tuple[float, float]:
        return sum(bar.n for bar in bars), sum(bar.total or 0 for bar in bars)

    return downloads.watched(name, lambda: choose(_list_files(name, revision), fetch), arrived)
