"""The spoken words of subtitles, and the subject and body of a saved e-mail."""

import email
import email.policy
import html
import io
import re

from ukx_core.errors import InputError
from ukx_core.files.html import html_text
from ukx_core.files.records import Record

SUBTITLE_START = re.compile(r"\s*(WEBVTT\b|\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->)")
_NOT_SPOKEN = re.compile(r"\[[^\]]{0,80}\]|\{\\[^}]*\}|[♪♫]+|^\s*(?:-|>>)+ ")


def subtitle_text(name: str, content: str) -> str:
    import webvtt

    content = re.sub(r"\r\n?", "\n", content).strip() + "\n"
    if not content.startswith("WEBVTT"):  # SubRip differs only in its header and its commas.
        content = "WEBVTT\n\n" + re.sub(r"(?m)^[\d:,. ]+-->.*", _as_vtt_times, content)
    try:
        cues = webvtt.from_buffer(io.StringIO(content), strict=True).captions
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError) as error:
        raise InputError(f"{name} is no valid subtitle file: {error}.") from error
    lines: list[str] = []
    for cue in cues:
        own = (_NOT_SPOKEN.sub("", html.unescape(line)).strip() for line in cue.text.split("\n"))
        for line in own:
            if line and [line] != lines[-1:]:  # Rolling captions repeat the line before.
                lines.append(line)
    return " ".join(" ".join(lines).split())


def _as_vtt_times(line: re.Match[str]) -> str:
    return line[0].replace(",", ".")


def read_mail(name: str, data: bytes) -> Record:
    try:
        message = email.message_from_bytes(
            data.removeprefix(b"\xef\xbb\xbf"), policy=email.policy.default
        )
        body = message.get_body(("plain", "html"))
        if body is not None and not body.get_content_charset():
            body.set_param("charset", "utf-8")
        text = "" if body is None else str(body.get_content())
        attached = [
            part.get_filename() or part.get_content_type() for part in message.iter_attachments()
        ]
        subject = str(message["subject"] or "")
    except Exception as error:
        raise InputError(f"{name} is damaged, or is no e-mail ({error}).") from error
    if body is not None and body.get_content_subtype() == "html":
        text = html_text(text)
    subject = re.sub(r"(?i)^((re|fwd?|aw|tr):\s*)+", "", subject)
    notice = (
        f"The attachments of {name} were not read: {', '.join(attached)}." if attached else None
    )
    return Record(name, f"{subject}\n\n{text}".replace("\r\n", "\n").strip(), notice=notice)
