"""Find a spaCy pipeline, or fetch it. They are not on PyPI, so they come from conda-forge."""

import asyncio
import importlib.metadata
import importlib.util
import json
import os
import tempfile
import time
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from ukx_core.errors import ModelError, first_line
from ukx_core.system import access, downloads, progress
from ukx_core.system.downloads import Download
from ukx_core.system.paths import cache_dir
from ukx_core.text.rule_types import Language

_VERSION = "3.8.0"
# Without a network, each document of a collection would otherwise wait for its own failure.
_RETRY_SECONDS = 60
_failures: dict[Path, tuple[float, str]] = {}


def locate(language: Language) -> Path | None:
    """Find or download the language's pipeline. Return None if ukx knows of none."""
    if (found := find(language)) or language.tagger is None:
        return found
    if not language.is_english:
        downloads.check(language.tagger)
    _download(language.tagger, folder := _download_folder(language.tagger))
    return folder


def find(language: Language) -> Path | None:
    """Look in UKX_SPACY_MODEL, then among installed packages, then among ukx's downloads."""
    for entry in filter(None, os.environ.get("UKX_SPACY_MODEL", "").split(os.pathsep)):
        if (folder := _pipeline_in(entry)) is None:
            raise ModelError(f"UKX_SPACY_MODEL names {entry}, which holds no spaCy pipeline.")
        if meta(folder)["lang"] == language.code:
            return folder
    if language.tagger:
        if found := _installed(language.tagger.name):
            return found
        if _download_folder(language.tagger).is_dir():
            return _download_folder(language.tagger)
    # The English rules were tuned and measured with one tagger, so no other stands in for it.
    others = () if language.is_english else _installed_names()
    installed = (_installed(name) for name in others if name.startswith(f"{language.code}_"))
    return next(filter(None, installed), None)


def named(name: str) -> Path | None:
    """Find a pipeline by its folder or its package. A server's visitors can name neither."""
    return _pipeline_in(name) if access.current().uses_disk else None


@cache
def meta(folder: Path) -> dict[str, Any]:
    found: dict[str, Any] = json.loads((folder / "meta.json").read_bytes())
    return found


def _pipeline_in(name: str) -> Path | None:
    if all(os.path.isfile(Path(name) / file) for file in ("config.cfg", "meta.json")):  # noqa: PTH113
        return Path(name)
    return _installed(name) if name.isidentifier() else None


def _installed(name: str) -> Path | None:
    package = importlib.util.find_spec(name)
    configs = Path(package.origin).parent.glob("*/config.cfg") if package and package.origin else ()
    return next((config.parent for config in configs), None)


@cache
def _installed_names() -> list[str]:
    return sorted(point.name for point in importlib.metadata.entry_points(group="spacy_models"))


def _download_folder(tagger: Download) -> Path:
    return cache_dir() / "models" / f"{tagger.name}-{_VERSION}"


def _download(tagger: Download, folder: Path) -> None:
    name = tagger.name
    if folder in _failures and time.monotonic() < _failures[folder][0]:
        raise ModelError(_failures[folder][1])
    progress.report_download(str(tagger), 0, 1)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
            work = partial(asyncio.run, _fetch(name, Path(scratch)))
            unpacked = tagger.megabytes * 1.5e6
            downloads.run_with_progress(
                str(tagger), work, lambda: (_bytes_in(Path(scratch)), unpacked)
            )
            (Path(scratch) / "site-packages" / name / folder.name).rename(folder)
    except Exception as error:
        if not folder.is_dir():  # Another process may have downloaded it first.
            message = (
                f"The tagger {name} could not be fetched from conda-forge ({first_line(error)}). "
                f"Install it with `python -m spacy download {name}`, or set UKX_SPACY_MODEL to its "
                "folder."
            )
            _failures[folder] = time.monotonic() + _RETRY_SECONDS, message
            raise ModelError(message) from error


def _bytes_in(folder: Path) -> int:
    with suppress(OSError):  # A file may be renamed meanwhile.
        return sum(file.stat().st_size for file in folder.rglob("*"))
    return 0


async def _fetch(name: str, destination: Path) -> None:
    from rattler import Client, Gateway, package_streaming

    wanted = f"spacy-model-{name} =={_VERSION}"
    gateway = Gateway(cache_dir=destination / "index")
    record = (await gateway.query(["conda-forge"], ["noarch"], [wanted], recursive=False))[0][0]
    await package_streaming.download_and_extract(Client(), record.url, destination, record.sha256)
