"""Who decides whether a model for another language is fetched. English ones always are."""

import os
from dataclasses import dataclass
from typing import Literal

from ukx_core.errors import ModelError

Policy = Literal["fetch", "ask", "never"]

ACCEPT = "UKX_ACCEPT_NONCOMMERCIAL"
_policy: Policy = "fetch"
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


def set_policy(policy: Policy) -> None:
    """The app asks its owner first, and fetches nothing for a visitor."""
    global _policy
    _policy = policy


def policy() -> Policy:
    return _policy


def agree(download: Download) -> None:
    _agreed.add(download.name)


def check(download: Download) -> None:
    """Call before fetching."""
    if _policy == "never":
        raise NotFetched(f"This server does not have {download.name}, and fetches nothing.")
    if download.name in _agreed:
        return
    if _policy == "ask":
        raise NotFetched(f"{download} is not on this machine yet.", download)
    if not download.is_commercial and os.environ.get(ACCEPT, "0") in ("", "0"):
        raise NotFetched(f"{download} is fetched only if you agree: set {ACCEPT}=1.", download)
