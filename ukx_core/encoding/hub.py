"""Find a model's files, in a folder or in Hugging Face's cache, and download what is missing.

That cache keeps a folder for each commit of a model, called a snapshot. It is shared with other
programs, which may have fetched only some of the files that ukx needs.
"""

import hashlib
import io
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from posixpath import basename, dirname
from typing import Any

from huggingface_hub import (
    constants,
    get_hf_file_metadata,
    hf_hub_download,
    hf_hub_url,
    list_repo_files,
)
from huggingface_hub.errors import HfHubHTTPError
from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]
from tqdm import tqdm

from ukx_core.encoding.catalog import ALWAYS_FETCHED, OPTIONAL, PINS
from ukx_core.errors import ModelError, first_line
from ukx_core.system import downloads

CONFIG, MODULES, _ADDED_TOKENS = "config.json", "modules.json", "added_tokens.json"
_VOCABULARIES = ("tokenizer.json", "vocab.*", "*.model")
_TOKENIZER = (*_VOCABULARIES, "tokenizer*", "special_tokens*", _ADDED_TOKENS, "merges.txt", "bpe.*")
_SENTENCE_SETTINGS = ("sentence_*config.json", "config_sentence_transformers.json")
_SAFETENSORS, _PICKLED_WEIGHTS = "model*.safetensors*", "pytorch_model*.bin*"
_CONNECTION_TEST_SECONDS = 10
# The library reports progress once a chunk, and its own 10 MB make a slow line look stalled.
constants.DOWNLOAD_CHUNK_SIZE = 2**16


def locate(name: str) -> tuple[Path, str]:
    """Return the model's folder and its revision. A model that is on disk needs no network."""
    if Path(name).is_dir():
        return Path(name), _hash_of_file_listing(Path(name))
    try:
        validate_repo_id(name)
    except ValueError:
        raise ModelError(f"The model {name} is not a folder, nor a name on the hub.") from None
    if name not in ALWAYS_FETCHED and not is_on_disk(name):
        downloads.check(download_of(name))
    try:
        folder = _cached_snapshot(name) or _download(name, _revision(name), with_weights=True)
    except Exception as error:
        raise ModelError(
            f"The model {name} is not a folder and could not be downloaded ({first_line(error)}). "
            "Check the name and the connection, or name a folder that holds the model."
        ) from error
    if _may_lack_added_tokens(folder) and not _try_to_complete(name, folder):
        return folder, f"{folder.name[:12]}-partial"
    return folder, folder.name[:12]


def download_of(name: str) -> downloads.Download:
    return next((each for each in OPTIONAL if each.name == name), downloads.Download(name))


def is_on_disk(name: str) -> bool:
    return Path(name).is_dir() or _cached_snapshot(name) is not None


def has_vocabulary(folder: Path) -> bool:
    return _has_file(folder, *_VOCABULARIES)


def ensure_sentence_files(name: str, folder: Path) -> bool:
    """Fetch the files that say how the model pools, which a cached copy may lack.

    Return False if they may exist, but the hub cannot be reached.
    """
    if Path(name).is_dir() or _absence_marker(folder, MODULES).exists():
        return True
    is_complete = (folder / MODULES).is_file() and all(
        (folder / path / CONFIG).is_file() for path in _module_folders(folder / MODULES)
    )
    return is_complete or _try_to_complete(name, folder)


def _revision(name: str) -> str:
    return PINS[name].commit if name in PINS else "main"


def _hash_of_file_listing(folder: Path) -> str:
    # A sentence model keeps its pooling in folders such as 1_Pooling.
    files = sorted(
        file for file in (*folder.glob("*"), *folder.glob("[0-9]*_*/*")) if file.is_file()
    )
    listing = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(repr(listing).encode()).hexdigest()[:12]


def _has_file(folder: Path, *patterns: str) -> bool:
    return any(any(folder.glob(pattern)) for pattern in patterns)


def _cached_snapshot(name: str) -> Path | None:
    """Return the model's snapshot if it has a config, weights and a vocabulary."""
    try:
        config = hf_hub_download(name, CONFIG, revision=_revision(name), local_files_only=True)
    except (OSError, ValueError):  # ValueError means that the name is not a valid hub name.
        return None
    folder = Path(config).parent
    has_weights = _has_file(folder, _SAFETENSORS, _PICKLED_WEIGHTS)
    return folder if has_weights and has_vocabulary(folder) else None


def _may_lack_added_tokens(folder: Path) -> bool:
    """Tell whether the model has more embeddings than its cached tokenizer files account for."""
    is_known_absent = _absence_marker(folder, _ADDED_TOKENS).exists()
    if is_known_absent or _has_file(folder, "tokenizer.json", _ADDED_TOKENS):
        return False
    try:
        embeddings: int = json.loads((folder / CONFIG).read_bytes())["vocab_size"]
        return len((folder / "vocab.txt").read_bytes().splitlines()) < embeddings
    except (OSError, ValueError, KeyError):
        return False


def _absence_marker(snapshot: Path, file: str) -> Path:
    """Return the empty file by which the cache records that a commit has no such file."""
    return snapshot.parent.parent / ".no_exist" / snapshot.name / file


def _module_folders(modules: Path) -> list[str]:
    """List the subfolders that hold a sentence model's settings. Normalize needs none."""
    listed = json.loads(modules.read_bytes())
    return [each["path"] for each in listed if each["path"] and "Normalize" not in each["type"]]


def _try_to_complete(name: str, snapshot: Path) -> bool:
    """Fetch the small files that a snapshot lacks, and return whether that worked."""
    try:
        # Offline, this request fails at once, where the download would retry for half a minute.
        url = hf_hub_url(name, CONFIG, revision=snapshot.name)
        get_hf_file_metadata(url, timeout=_CONNECTION_TEST_SECONDS)
        _download(name, snapshot.name, with_weights=False)
    except Exception as error:
        message = "The cached copy of %s may lack files, and the hub could not be asked: %s"
        logging.getLogger(__name__).warning(message, name, first_line(error))
        return False
    return True


def _download(name: str, revision: str, *, with_weights: bool) -> Path:
    """Download the files that ukx needs, report the progress, and return the snapshot."""
    bars: list[Any] = []

    class SilentBar(tqdm):  # type: ignore[misc]
        """The hub's library tells its progress only to a bar. This one prints nothing."""

        def __init__(self, *args: Any, **options: Any) -> None:
            options.pop("name", None)
            super().__init__(*args, **{**options, "file": io.StringIO(), "disable": False})
            if options.get("unit") == "B":
                bars.append(self)

    def fetch(file: str) -> Path:
        return Path(hf_hub_download(name, file, revision=revision, tqdm_class=SilentBar))

    return downloads.run_with_progress(
        name,
        work=lambda: _fetch_needed(_list_files(name, revision), fetch, with_weights),
        count_bytes=lambda: (sum(bar.n for bar in bars), sum(bar.total or 0 for bar in bars)),
    )


def _list_files(name: str, revision: str) -> list[str]:
    if revision != "main":
        with suppress(HfHubHTTPError):  # Some mirrors can list a branch, but not a commit.
            return list_repo_files(name, revision=revision)
    return list_repo_files(name)


def _fetch_needed(files: list[str], fetch: Callable[[str], Path], with_weights: bool) -> Path:
    """Fetch each folder's config last, so that its presence shows the folder to be complete."""

    def matching(folder: str, *patterns: str) -> list[str]:
        inside = (file for file in files if dirname(file) == folder)
        return [file for file in inside if any(fnmatch(basename(file), p) for p in patterns)]

    def weights_in(folder: str) -> list[str]:
        return matching(folder, _SAFETENSORS) or matching(folder, _PICKLED_WEIGHTS)

    weights = weights_in("") if with_weights else []
    if with_weights and not weights:
        raise FileNotFoundError("the repository holds no PyTorch weights")
    for file in weights + matching("", *_TOKENIZER, *_SENTENCE_SETTINGS):
        fetch(file)
    if MODULES in files:
        for folder in _module_folders(fetch(MODULES)):
            for file in weights_in(folder) + matching(folder, CONFIG):
                fetch(file)
    snapshot = fetch(CONFIG).parent
    for file in {MODULES, _ADDED_TOKENS} - set(files):
        with suppress(OSError):  # The cache may be read-only.
            _absence_marker(snapshot, file).parent.mkdir(parents=True, exist_ok=True)
            _absence_marker(snapshot, file).touch()
    return snapshot
