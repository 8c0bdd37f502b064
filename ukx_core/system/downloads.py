"""Decide whether a model or a dataset may be downloaded, and wait for the download."""

import logging
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import TypeVar

from ukx_core.errors import ModelError
from ukx_core.system import access, progress

Output = TypeVar("Output")

ACCEPT, ACCEPT_TERMS = "UKX_ACCEPT_NONCOMMERCIAL", "UKX_ACCEPT_TERMS"
_THREAD_NAME, _DEFAULT_TIMEOUT_SECONDS = "ukx-download", 90
_agreed: set[str] = set()


@dataclass(frozen=True)
class Download:
    name: str
    megabytes: int = 0
    licence: str = ""
    """These two are unknown for a model that the user has named."""

    @property
    def is_commercial(self) -> bool:
        return "-NC" not in self.licence

    def __str__(self) -> str:
        if not self.licence:
            return self.name
        limit = "" if self.is_commercial else ", for non-commercial use only"
        return f"{self.name} ({self.megabytes} MB, {self.licence}{limit})"


class NotFetched(ModelError):
    """A download was not allowed. `download` is set if the user can still agree to it."""

    def __init__(self, message: str, download: Download | None = None) -> None:
        super().__init__(message)
        self.download = download


def agree(name: str) -> None:
    _agreed.add(name)


def check(download: Download) -> None:
    """Raise NotFetched unless the user may download this model. A visitor never may."""
    policy = access.current().downloads
    if policy == "never":
        raise NotFetched(f"This server does not have {download.name}, and fetches nothing.")
    if download.name in _agreed:
        return
    if policy == "ask":
        raise NotFetched(f"{download} is not on this machine yet.", download)
    if not download.is_commercial and os.environ.get(ACCEPT, "0") in ("", "0"):
        raise NotFetched(f"{download} is fetched only if you agree: set {ACCEPT}=1.", download)


def check_dataset(name: str, terms: str, *, needs_agreement: bool) -> None:
    """Raise NotFetched unless the user may download this dataset, and show them its terms."""
    policy = access.current().downloads
    missing = f"The dataset {name} is not on this machine. Its terms: {terms}"
    if policy == "never":
        raise NotFetched(f"{missing} Only this server's owner can download it.")
    if name in _agreed:
        return
    if policy == "ask":
        raise NotFetched(f"{missing} To download it, choose it on Batch.")
    if needs_agreement and name not in os.environ.get(ACCEPT_TERMS, "").split(","):
        raise NotFetched(f"{missing} If you meet them, set {ACCEPT_TERMS}={name} to download it.")
    logging.getLogger(__name__).warning("Downloading the dataset %s. Its terms: %s", name, terms)


def run_with_progress(
    name: str, work: Callable[[], Output], count_bytes: Callable[[], tuple[float, float]]
) -> Output:
    """Run a download in a thread, so that Ctrl-C can leave it, and fail if it stalls.

    `count_bytes` returns the bytes so far and in all, which are reported on the caller's thread.
    """
    outcome: Future[Output] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name=_THREAD_NAME, daemon=True).start()
    last, since = count_bytes(), time.monotonic()
    while wait([outcome], timeout=0.2).not_done:
        if (now := count_bytes()) != last:
            last, since = now, time.monotonic()
        elif time.monotonic() - since > timeout_seconds():
            raise TimeoutError(f"nothing arrived for {timeout_seconds():g} seconds")
        progress.report_download(name, now[0], max(now[1], 1))
    return outcome.result()


def timeout_seconds() -> float:
    """Return how long a server may stay silent before its download fails."""
    return float(os.environ.get("UKX_DOWNLOAD_TIMEOUT") or _DEFAULT_TIMEOUT_SECONDS)


def is_under_way() -> bool:
    return any(thread.name == _THREAD_NAME for thread in threading.enumerate())
