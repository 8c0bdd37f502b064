"""Find the sentences in another language, such as an abstract's translation."""

from collections.abc import Iterator

import regex

from ukx_core.text.detection import detect, is_in_another_language
from ukx_core.text.layout.raw_text import RawText, Region

_SENTENCE = regex.compile(r"\S.{0,1000}?(?:[.!?]\s|[。！？]|$)|\S.{1000}", regex.DOTALL)


def sentences(raw: RawText) -> Iterator[Region]:
    """The tagger would misread them. But a language that the user has forced is obeyed."""
    found = [
        Region(sentence.start(), sentence.end(), "a passage in another language")
        for lines in raw.paragraphs
        for sentence in _SENTENCE.finditer(raw.text, lines[0].start, lines[-1].end)
        if is_in_another_language(sentence[0], raw.language)
    ]
    share = sum(region.end - region.start for region in found) / max(len(raw.text), 1)
    if share < 0.5 or (share < 0.9 and detect(raw.text) == raw.language.code):
        yield from found
