"""Whether an optional model or a dataset may be fetched, and how any download is waited for."""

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
_THREAD, _SILENT_SECONDS = "ukx-download", 90
_agreed: set[str] = set()


@dataclass(frozen=True)
class Download:
    name: str
    megabytes: int
    licence: str

    @property
    def is_commercial(self) -> bool:
        return "-NC" not in self.licence

    def __str__(self) -> str:
        limit = "" if self.is_commercial else ", for non-commercial use only"
        return f"{self.name} ({self.megabytes} MB, {self.licence}{limit})"


class NotFetched(ModelError):
    """`download` is set where the user may still agree to it."""

    def __init__(self, message: str, download: Download | None = None) -> None:
        super().__init__(message)
        self.download = download


def agree(name: str) -> None:
    _agreed.add(name)


def check(download: Download) -> None:
    """Call before fetching a model. The app asks its owner, and fetches nothing for a visitor."""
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
    """Call before fetching a dataset. It returns only once the owner has been shown the terms."""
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


def watched(
    step: str, work: Callable[[], Output], arrived: Callable[[], tuple[float, float]]
) -> Output:
    """Run a download that Ctrl-C can leave, and that fails if no byte comes for a while.

    `arrived` gives the bytes so far and in all. Listeners hear them on the caller's thread.
    """
    outcome: Future[Output] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name=_THREAD, daemon=True).start()
    last, since = arrived(), time.monotonic()
    while wait([outcome], timeout=0.2).not_done:
        if (now := arrived()) != last:
            last, since = now, time.monotonic()
        elif time.monotonic() - since > patience():
            raise TimeoutError(f"nothing arrived for {patience():g} seconds")
        progress.report(f"{progress.DOWNLOADING} {step}", now[0], max(now[1], 1))
    return outcome.result()


def patience() -> float:
    """The seconds for which a server may stay silent."""
    return float(os.environ.get("UKX_DOWNLOAD_TIMEOUT") or _SILENT_SECONDS)


def is_under_way() -> bool:
    return any(thread.name == _THREAD for thread in threading.enumerate())
