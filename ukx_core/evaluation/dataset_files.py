"""The datasets' original files, pinned by hash."""

import json
import os
from pathlib import Path

from ukx_core.errors import InputError
from ukx_core.system import downloads, progress
from ukx_core.system.paths import asset, cache_dir

SOURCES: dict[str, dict[str, str]] = json.loads(asset("dataset_sources.json"))


def data_dir() -> Path:
    return Path(os.environ.get("UKX_DATA_DIR") or cache_dir() / "datasets")


def is_present(name: str) -> bool:
    return (data_dir() / name).is_file()


def fetch(name: str) -> bytes:
    import pooch

    url, expected, path = SOURCES[name]["url"], SOURCES[name]["sha256"], data_dir() / name
    if not is_present(name):
        progress.report_download(name, 0, 1)
        patient = pooch.HTTPDownloader(timeout=downloads.timeout_seconds())
        try:
            pooch.retrieve(
                url, f"sha256:{expected}", fname=name, path=path.parent, downloader=patient
            )
        except (OSError, ValueError) as error:
            raise InputError(
                f"{name} could not be downloaded ({type(error).__name__}). Get it from {url} and "
                f"save it as {path}, or set UKX_DATA_DIR to a folder that holds it."
            ) from error
    # Checked here, because pooch would overwrite a file of the user's that differs.
    elif pooch.file_hash(str(path)) != expected:
        raise InputError(f"{path} has the wrong SHA-256 hash. Replace it with the file at {url}.")
    return path.read_bytes()
