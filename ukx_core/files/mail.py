"""The subject and body of a saved e-mail, and a web page that was saved in the same format."""

import email.policy
import re
from email.message import EmailMessage
from email.parser import BytesParser
from functools import lru_cache
from typing import Any

from ukx_core.document import Document
from ukx_core.errors import InputError
from ukx_core.files.decoding import decode
from ukx_core.files.html import html_text

_LONGEST_HEADER = 2000


class _Policy(email.policy.EmailPolicy):
    def header_fetch_parse(self, name: str, value: str) -> Any:
        """Cut a header short, because the time to parse one grows with its length squared."""
        return _parsed_header(name, value[:_LONGEST_HEADER])


@lru_cache(maxsize=16)  # The parser asks for each part's Content-Type many times.
def _parsed_header(name: str, value: str) -> Any:
    text = value if value.isascii() else decode(name, value.encode("ascii", "surrogateescape"))
    return email.policy.default.header_fetch_parse(name, text)


def read_mail(name: str, data: bytes) -> Document:
    if b"\0" in data[:8]:  # The parser needs headers in ASCII, which UTF-16 does not give.
        data = decode(name, data).encode()
    # Quoted-printable text loses its line breaks to a bare CR, or to spaces after a last "=".
    data = re.sub(rb"=[ \t]+\n", b"=\n", re.sub(rb"\r\n?", b"\n", data))
    try:
        parser: Any = BytesParser(policy=_Policy())
        message = parser.parsebytes(data.removeprefix(b"\xef\xbb\xbf").lstrip())
        if _is_web_page(name, message):
            return Document(name, html_text(_body(name, message, "html"), is_web_page=True))
        text = _body(name, message, "plain")
        if not text.strip():
            text = html_text(_body(name, message, "html"))
        attached = [
            part.get_filename() or part.get_content_type() for part in message.iter_attachments()
        ]
        subject = re.sub(r"(?i)^((re|fwd?|aw|tr):\s*)+", "", str(message["subject"] or ""))
    except Exception as error:
        raise InputError(f"{name} is damaged, or is no e-mail ({error}).") from error
    notice = (
        f"The attachments of {name} were not read: {', '.join(attached)}." if attached else None
    )
    return Document(name, f"{subject}\n\n{text}".replace("\r\n", "\n").strip(), notice=notice)


def _is_web_page(name: str, message: EmailMessage) -> bool:
    """A browser saves a page as HTML with its pictures, addressed to nobody."""
    if message.get_body(("html",)) is None or "to" in message:
        return False
    is_bundle = message.get_content_type() == "multipart/related"
    return is_bundle or name.lower().endswith((".mht", ".mhtml"))


def _body(name: str, message: EmailMessage, subtype: str) -> str:
    part = message.get_body((subtype,))
    payload = None if part is None else part.get_payload(decode=True)
    if part is None or not isinstance(payload, bytes):
        return ""
    return decode(name, payload, part.get_content_charset())
