"""Bound what a PDF's compressed streams expand to.

pdfminer has no such limit and no hook for one, so its three decompressors are replaced here.
"""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import SimpleNamespace

from pdfminer import lzw, pdftypes, runlength

from ukx_core.files.archives import Allowance

_allowance: ContextVar[Allowance | None] = ContextVar("allowance", default=None)


@contextmanager
def limited_by(allowance: Allowance) -> Iterator[None]:
    """Outside this block, as for a program's own use of pdfminer, there is no limit."""
    token = _allowance.set(allowance)
    try:
        yield
    finally:
        _allowance.reset(token)


def _counted(data: bytes) -> bytes:
    if allowance := _allowance.get():
        allowance.take(len(data))
    return data


def _inflate(data: bytes) -> bytes:
    if allowance := _allowance.get():
        _counted(zlib.decompressobj().decompress(data, allowance.left + 1))
    return zlib.decompress(data)


vars(pdftypes).update(
    zlib=SimpleNamespace(decompress=_inflate, decompressobj=zlib.decompressobj, error=zlib.error),
    lzwdecode=lambda data: b"".join(map(_counted, lzw.LZWDecoder(io.BytesIO(data)).run())),
    rldecode=lambda data: _counted(runlength.rldecode(data)),
)
