"""Bound the memory that one visitor, and all visitors together, can take up on a server.

Sizes are estimates, made before the work starts. `benchmarks/uploads.py` reports the
server's real memory.
"""

import gc
import itertools
import sys
import threading
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ukx_core.document import Document
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError
from ukx_core.system.variables import size_in_bytes
from ukx_core.text.tagger import count_tokens

MEGABYTE = 2**20
NOTE_BYTES = 8_000
_READING_FACTOR = 20
_DOCUMENT_BYTES, _PHRASE_BYTES = 1_000, 500
_VECTOR_BYTES, _OVERVIEW_FACTOR = 6_000, 12
_PREPARED_TOKEN_BYTES, _BERT_TOKEN_BYTES = 1_500, 7_000

_lock = threading.Lock()
_numbers = itertools.count()
_accounts: "weakref.WeakSet[Account]" = weakref.WeakSet()


class NoRoom(InputError):
    """A visitor's limit or the server's has been reached."""


def visitor_limit() -> float:
    return size_in_bytes("UKX_VISITOR_LIMIT_MB", 512)


def server_limit() -> float:
    return size_in_bytes("UKX_SERVER_LIMIT_MB", 4096)


def upload_limit() -> int:
    """Reading a file takes many times its size, and other visitors wait for parts of that."""
    return int(visitor_limit() / 32)


class Claim:
    """A claim stands in an account for plain bytes, such as an uploaded file."""


class Account:
    """What one visitor holds. An object counts for as long as it exists."""

    def __init__(self, *, is_limited: bool) -> None:
        self.is_limited = is_limited
        self._sizes: dict[int, int] = {}
        with _lock:
            _accounts.add(self)

    @property
    def held(self) -> int:
        return sum(self._sizes.copy().values())

    def hold(self, holder: object, size: int) -> None:
        """Count `size` bytes until `holder` is gone, or raise NoRoom."""
        if not (self.is_limited and size):
            return
        with _lock:
            self._check(size)
            self._sizes[number := next(_numbers)] = size
        weakref.finalize(holder, self._sizes.pop, number)

    @contextmanager
    def reserved(self, size: int) -> Iterator[None]:
        """Count `size` bytes while some work runs, or raise NoRoom."""
        self.hold(claim := Claim(), size)
        try:
            yield
        finally:
            del claim

    def _check(self, size: int) -> None:
        if self._refusal(size) and size <= visitor_limit():
            gc.collect()  # What was replaced may still wait for the collector.
        if refusal := self._refusal(size):
            raise NoRoom(refusal)

    def _refusal(self, size: int) -> str:
        needed = f"This needs about {max(size / MEGABYTE, 1):,.0f} MB of memory"
        limit = f"this server's limit is {visitor_limit() / MEGABYTE:,.0f} MB for each visitor"
        if size > visitor_limit():
            return f"{needed}, and {limit}. Use less text, or run ukx on your own computer."
        if self.held + size > visitor_limit():
            return (
                f"{needed}. You already use {self.held / MEGABYTE:,.0f} MB, and {limit}. "
                "Remove an upload, or press “Delete my results” on Batch or Collection. "
                "What a closed tab used is free again after a few minutes."
            )
        if sum(account.held for account in _accounts) + size > server_limit():
            return (
                f"{needed}, and this server is full: its limit is "
                f"{server_limit() / MEGABYTE:,.0f} MB for all visitors together. Try again later."
            )
        return ""


def of_reading(file_bytes: int) -> int:
    """Estimate what the parsers take while they read files of this size."""
    return _READING_FACTOR * file_bytes


def of_documents(documents: Iterable[Document]) -> int:
    return sum(
        _DOCUMENT_BYTES + sum(map(sys.getsizeof, (document.text, *document.columns.values())))
        for document in documents
    )


def of_prepared(text: str) -> int:
    """Estimate what stays of a ranked text: its tags, its candidates and the ranker's arrays."""
    return _PREPARED_TOKEN_BYTES * count_tokens(text)


def of_model_output(text: str, all_settings: Iterable[Settings]) -> int:
    """Estimate what BERT's readings take on top of that, until the ranker has reduced them."""
    runs_bert = any("model" in settings.roles() for settings in all_settings)
    return _BERT_TOKEN_BYTES * count_tokens(text) if runs_bert else 0


def of_all_layers(text: str) -> int:
    """Estimate the readings of a sweep through the layers and heads, which are held together."""
    return 12 * _BERT_TOKEN_BYTES * count_tokens(text)


def of_longest(documents: Iterable[Document], all_settings: Iterable[Settings]) -> int:
    """Estimate what ranking a collection takes at one time, if its documents are not kept."""
    text = max((document.text for document in documents), key=len)
    return of_prepared(text) + of_model_output(text, all_settings)


def of_overview(documents: Iterable[Document]) -> int:
    """Estimate the documents' vectors, and the table of which document has which phrase."""
    return sum(_VECTOR_BYTES + _OVERVIEW_FACTOR * len(document.text) for document in documents)


def of_phrases(count: int) -> int:
    return _PHRASE_BYTES * count
