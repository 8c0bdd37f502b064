"""Turn bytes into text, for every reader."""

import codecs
from typing import Any

import chardet
from chardet.registry import lookup_encoding

from ukx_core.errors import InputError

# Among all the encodings that chardet knows, it takes short Western texts for rare ones.
_ENCODINGS = """
    utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32
    cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp874
    iso8859-2 iso8859-5 iso8859-7 koi8-r gb18030 big5 cp932 euc-jp cp949
""".split()
_WESTERN, _SAMPLE_BYTES = "sloppy-windows-1252", 200_000  # ftfy's codec, which takes any byte.


def _as_western(error: Any) -> tuple[str, int]:
    return error.object[error.start : error.end].decode(_WESTERN), error.end


codecs.register_error(_WESTERN, _as_western)


def decode(name: str, data: bytes, charset: str | None = None) -> str:
    """Return the text of `data`. `charset` is the encoding that a mail or page declares."""
    encoding = chardet.detect(
        data,
        include_encodings=_candidates(charset),
        max_bytes=len(data) + 1,  # The first accent may come late.
        no_match_encoding=None,
    )["encoding"]
    is_unicode = data.isascii() or b"\0" in data or (encoding or "").lower().startswith("utf")
    if not is_unicode and _is_mostly_utf8(data):
        return data.decode("utf-8-sig", errors=_WESTERN)
    # chardet names no encoding for ASCII with control codes, such as a log with colours.
    text = data.decode(encoding or "utf-8", errors="replace")
    if "\0" in text or not (encoding or charset or data.isascii()):
        raise InputError(
            f"{name} is not a text file, and ukx does not read its kind. "
            "Save it as UTF-8 text or as PDF."
        )
    return text


def _is_mostly_utf8(data: bytes) -> bool:
    """One stray byte makes chardet rule UTF-8 out, but ftfy recognises the letters around it.

    ftfy's own result is not used, because it mends only some of the letters of Polish or Chinese.
    """
    import ftfy

    garbled = data[:_SAMPLE_BYTES].decode(_WESTERN)
    before, after = (
        sum(not character.isascii() for character in text)
        for text in (garbled, ftfy.fix_encoding(garbled))
    )
    return after < 0.8 * before


def _candidates(charset: str | None) -> list[str]:
    """Believe a declared charset, unless it is a program's default or the bytes are UTF-8."""
    declared = lookup_encoding(charset) if charset else None
    if declared is None or declared in ("ascii", "utf-8"):
        return _ENCODINGS
    # As in browsers, Latin-1 stands for Windows-1252, which adds curly quotes and dashes.
    return ["utf-8", "cp1252" if declared == "iso8859-1" else declared]
