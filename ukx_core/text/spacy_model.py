"""Find a spaCy pipeline, or fetch it. They are not on PyPI, so they come from conda-forge."""

import asyncio
import importlib.util
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ukx_core import progress
from ukx_core.errors import ModelError
from ukx_core.paths import cache_dir

_VERSION = "3.8.0"


def locate(name: str) -> Path:
    if found := find(name):
        return found
    _download(name, _own_folder(name))
    return _own_folder(name)


def find(name: str) -> Path | None:
    """The folder named by UKX_SPACY_MODEL, else the installed package, else our download."""
    if named := os.environ.get("UKX_SPACY_MODEL"):
        if not (Path(named) / "config.cfg").is_file():
            raise ModelError(f"UKX_SPACY_MODEL names {named}, which holds no spaCy pipeline.")
        return Path(named)
    package = importlib.util.find_spec(name)
    if package and package.origin:
        for config in Path(package.origin).parent.glob("*/config.cfg"):
            return config.parent
    return _own_folder(name) if _own_folder(name).is_dir() else None


def _own_folder(name: str) -> Path:
    return cache_dir() / "models" / f"{name}-{_VERSION}"


def _download(name: str, folder: Path) -> None:
    step = f"{progress.DOWNLOADING} {name} (13 MB)"
    progress.report(step, 0, 1)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            # A thread of its own, because a notebook already runs an event loop in this one.
            with ThreadPoolExecutor(1) as pool:
                pool.submit(asyncio.run, _fetch(name, Path(scratch))).result()
            (Path(scratch) / "site-packages" / name / folder.name).rename(folder)
    except Exception as error:
        if not folder.is_dir():  # Another process may have been quicker.
            raise ModelError(
                f"The tagger {name} could not be fetched from conda-forge ({error}). Install it "
                f"with `python -m spacy download {name}`, or set UKX_SPACY_MODEL to its folder."
            ) from error
    progress.report(step, 1, 1)


async def _fetch(name: str, destination: Path) -> None:
    from rattler import Client, Gateway, package_streaming

    wanted = f"spacy-model-{name} =={_VERSION}"
    gateway = Gateway(cache_dir=destination / "index")
    record = (await gateway.query(["conda-forge"], ["noarch"], [wanted], recursive=False))[0][0]
    await package_streaming.download_and_extract(Client(), record.url, destination, record.sha256)
