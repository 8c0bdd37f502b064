"""The spoken words of subtitles and meeting captions."""

import html
import io
import itertools
import re
from collections import Counter
from typing import NamedTuple

from ukx_core.errors import InputError

_SBV_TIMES = re.compile(r"(?m)^(\d+:\d\d:\d\d\.\d+),(\d+:\d\d:\d\d\.\d+) *$")
_TIMES = re.compile(r"(?m)^[\d:,. ]+-->.*")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)? ([^<>]*)>")
# Only these are tags, so that "pressure < 5 and flow > 3" keeps its words.
_TAG = re.compile(
    r"""<rt>[^<>]* | </?(?:[bcisu]|ruby|rt)(?:\.[\w.-]+)?> | <\d+:[\d:.]+>
      | </?(?:v|lang|font|span)(?:[. ][^<>]*)?> | \{\\[^{}]*\}""",
    re.IGNORECASE | re.VERBOSE,
)
_NOT_SPOKEN = re.compile(r"\[[^\]]{0,80}\]|[♪♫]+|^\s*(?:-|>>)+ ")
_LABEL = re.compile(r"([^:：!?]{1,60})(?::(?: |$)|：)")
_FEWEST_TURNS = 3


class _Line(NamedTuple):
    speaker: str | None
    text: str
    opens_cue: bool


def subtitle_text(name: str, content: str) -> str:
    """Return one paragraph for each speaker's turn. Within it, a phrase runs on across cues."""
    lines = [line for cue in _cues(name, content) for line in _spoken_lines(cue)]
    speakers = _speakers(lines)
    spoken: list[tuple[str | None, str]] = []
    speaker = None
    for line in lines:
        speaker, text = line.speaker or speaker, line.text
        if (label := _LABEL.match(text)) and label[1] in speakers:
            speaker, text = label[1], text[label.end() :].strip()
        if text and [(speaker, text)] != spoken[-1:]:  # Rolling captions repeat the line before.
            spoken.append((speaker, text))
    turns = itertools.groupby(spoken, key=lambda said: said[0])
    return "\n\n".join(" ".join(text for _, text in turn) for _, turn in turns)


def _cues(name: str, content: str) -> list[str]:
    import webvtt

    content = re.sub(r"\r\n?", "\n", content).strip() + "\n"
    if not content.startswith("WEBVTT"):  # SubRip and SBV differ only in the header and the times.
        content = "WEBVTT\n\n" + _SBV_TIMES.sub(r"\1 --> \2", content)
    content = _TIMES.sub(_as_vtt_times, content)
    try:
        cues = webvtt.from_buffer(io.StringIO(content), strict=True).captions
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError) as error:
        raise InputError(f"{name} is no valid subtitle file: {error}.") from error
    return [cue.raw_text for cue in cues]


def _as_vtt_times(line: re.Match[str]) -> str:
    """Give every time a full stop and all its digits. Older Teams files write 0:0:3.50."""
    return re.sub(r"\b(\d+):(\d+):(\d+)[,.](\d+)", _padded_time, line[0])


def _padded_time(time: re.Match[str]) -> str:
    return "{:0>2}:{:0>2}:{:0>2}.{:0>3}".format(*time.groups())


def _spoken_lines(cue: str) -> list[_Line]:
    lines: list[_Line] = []
    for written in re.split(r"\n|(?i:<br ?/?>)|\\N", cue):
        voice = _VOICE.search(written)
        text = " ".join(_NOT_SPOKEN.sub("", html.unescape(_TAG.sub("", written))).split())
        if text or voice:
            lines.append(_Line(voice[1] if voice else None, text, opens_cue=not lines))
    return lines


def _speakers(lines: list[_Line]) -> set[str]:
    """Find the labels, as in "Nora Pell: so we should", that name a speaker and are not speech."""
    labelled = [(line, label[1]) for line in lines if (label := _LABEL.match(line.text))]
    counts = Counter(label for _, label in labelled)
    openers = [label for line, label in labelled if line.opens_cue]
    # Zoom labels every cue, with whatever name its user chose.
    is_meeting = len(openers) * 2 > sum(line.opens_cue for line in lines)
    names = {
        label
        for label, count in counts.items()
        if label.isupper() or (label.istitle() and (is_meeting or count > 1))
    }
    is_certain = is_meeting and (
        names or len(openers) >= _FEWEST_TURNS or len(counts) < len(openers)
    )
    return names | set(openers) if is_certain else names
