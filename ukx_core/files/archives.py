"""Compressed files, opened in memory only and never past a limit."""

import gzip
import io
import zipfile
import zlib
from typing import BinaryIO

from ukx_core.errors import InputError
from ukx_core.system import access

MAX_BYTES = 2**30
# Text packs to a tenth or so. What expands far more was made to exhaust the machine.
_MOST_EXPANSION, _ALWAYS_ALLOWED = 200, 2**26
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"


def check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{name} holds more than the limit of {MAX_BYTES // 2**20:,} MB.")


def read_at_most(stream: BinaryIO | gzip.GzipFile, size: int) -> bytes:
    """Read in blocks, because `read(size)` claims that much memory however little is there."""
    data = io.BytesIO()
    while block := stream.read(min(2**20, size - data.tell())):
        data.write(block)
    return data.getvalue()


class Allowance:
    """What one packed file may expand to, with all the packed files inside it."""

    def __init__(self, name: str, packed: int) -> None:
        self._name = name
        plausible = max(_ALWAYS_ALLOWED, _MOST_EXPANSION * packed)
        self._limit = self.left = min(MAX_BYTES, plausible, access.current().upload_bytes)

    def take(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            self.left = 0
            megabytes = self._limit // 2**20
            raise InputError(f"{self._name} expands to more than its limit of {megabytes:,} MB.")


def open_zip(name: str, data: bytes, allowance: Allowance) -> zipfile.ZipFile:
    """Open a ZIP, DOCX or XLSX file. zipfile never yields more than a member's declared size."""
    if data.startswith(_OLE_SIGNATURE):
        raise InputError(f"{name} is encrypted or in an old Office format. Save a plain copy.")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise InputError(f"{name} is damaged: {error}.") from error
    allowance.take(sum(member.file_size for member in archive.infolist()))
    return archive


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & 1:
        raise InputError(f"{member.filename} is encrypted. Pack it without a password.")
    # For other methods zipfile expands a whole block before it applies the declared size.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{member.filename} is not packed with the usual ZIP method, Deflate.")
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise InputError(f"{member.filename} is damaged: {error}.") from error


def gunzip(name: str, data: bytes, allowance: Allowance) -> bytes:
    try:
        expanded = read_at_most(gzip.GzipFile(fileobj=io.BytesIO(data)), allowance.left + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name} is damaged: {error}.") from error
    allowance.take(len(expanded))
    return expanded
