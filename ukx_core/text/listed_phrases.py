"""Read one document's predicted phrases, as tools, pandas and language models write them."""

import re
from collections.abc import Mapping
from numbers import Real
from typing import Any

from ukx_core.keyphrase import Keyphrase
from ukx_core.text.labels import is_missing, is_sequence, printed_value
from ukx_core.text.written_lists import MARKER, listed_in

_PHRASE_FIELDS = ("text", "phrase", "keyphrase", "keyword", "term", "word")
_WRAPPING = re.compile(r"\A.*</think>|```\w*|</?s>|<(?:pad|[be]os)>", re.DOTALL)
_LABEL = re.compile(
    r"[^;:\n]{0,120}?(?:key|phrase|term|topic|answer|extract|output|result|mots|关键)"
    r"[^,;:\n]{0,80}[:：](?! ?\d\.\d)\**",
    re.I,
)
_SENTENCE_OPENING = re.compile(
    r"(?:The|Some) [\w ]{0,30}(?:key ?\w+|terms|topics)[\w ]{0,30}? are "
)
_CODE = re.compile(r"""[(\[{=]["'].{0,200}["'][,:)]""")


def phrases_in(value: Any) -> list[str]:
    """Return the phrases in their order, or raise a ValueError that says what is wrong."""
    if is_missing(value):
        return []
    if isinstance(value, str):
        return _in_text(value)
    if isinstance(value, Mapping):
        return _in_dict(value)
    if not is_sequence(value) or isinstance(value, set | frozenset):
        raise ValueError(f"its phrases must be a list, best first, not {type(value).__name__}")
    value = list(value)
    if len(value) == 1 and is_sequence(value[0]) and _is_whole_list(list(value[0])):
        return phrases_in(value[0])  # A tool that takes many texts was given one.
    entries = [words for words in map(_strings_in, value) if words]
    # An inner list holds a phrase's tokens. If a string of one has a space, they are alternatives.
    are_tokens = not any(" " in word.strip() for entry in entries for word in entry)
    phrases = [" ".join(entry) if are_tokens else entry[0] for entry in entries]
    is_a_split_reply = sum(map(bool, map(MARKER.match, phrases))) > len(phrases) / 2
    return _in_text("\n".join(phrases)) if is_a_split_reply else phrases


def _is_whole_list(items: list[Any]) -> bool:
    """Tell a list of phrases from one phrase's tokens, its two wordings, or its score."""
    has_phrases = any(isinstance(item, str) and " " in item for item in items)
    return all(map(is_sequence, items)) or (has_phrases and len(items) > 2)


def _in_dict(value: Mapping[Any, Any]) -> list[str]:
    if len(lists := list(filter(is_sequence, value.values()))) == 1:
        return phrases_in(lists[0])  # Other fields, such as a model's reasoning, hold no phrases.
    scores = list(value.values())
    if not all(isinstance(score, Real) for score in scores):
        raise ValueError("its phrases are a dict, whose values must be their scores")
    # Tools differ in whether a high score is good, so only the order can count.
    if scores not in (sorted(scores), sorted(scores, reverse=True)):
        raise ValueError("its phrases are a dict that is not sorted by score")
    return phrases_in(list(value))


def _strings_in(entry: Any) -> list[str]:
    """Drop the score, and whatever other numbers stand beside a phrase."""
    if isinstance(entry, Keyphrase):
        return [entry.text]
    named = entry
    if isinstance(entry, Mapping):
        named = next((entry[name] for name in entry if str(name).lower() in _PHRASE_FIELDS), None)
    parts = list(named) if is_sequence(named) else [named]
    if len(parts) == 2 and is_sequence(parts[0]) and isinstance(parts[1], Real):
        parts = list(parts[0])
    strings = [str(part) for part in parts if isinstance(part, str)]
    if (parts and not strings) or not all(isinstance(part, str | Real) for part in parts):
        raise ValueError(f"its phrase {entry!r:.80} is not a string")
    if len(strings) == 2 and re.fullmatch(r"-?\d+\.\d+(?:e-\d+)?", strings[1]):
        strings.pop()  # NumPy makes strings of the scores in an array of pairs.
    return [each for each in strings if each.strip()]


def _in_text(cell: str) -> list[str]:
    text = _WRAPPING.sub("", cell).replace("<sep>", ";").replace("<peos>", ";").strip()
    if opening := re.search(
        r"""(?:^|^(?:Counter|OrderedDict|array|list)\(|[:\n]\s?)([\[({]\s*(?:["'\[({\]})]|np\.))""",
        text,
    ):
        end = text.rfind({"[": "]", "(": ")", "{": "}"}[opening[1][0]]) + 1
        if (printed := printed_value(text[opening.start(1) : end])) is None:
            raise ValueError(f"its list {text[:40]!r}… is cut off, or is neither JSON nor Python")
        return phrases_in(printed)
    if _CODE.search(text):
        raise ValueError(f"its phrases {text[:40]!r}… are objects that Python has printed")
    if re.fullmatch(r"\[[^\[\]]*\]", text):  # spaCy prints its spans without quotation marks.
        text = text[1:-1]
    if label := _LABEL.match(text) or _SENTENCE_OPENING.match(text):
        text = text[label.end() :].strip()
    return listed_in(text)
