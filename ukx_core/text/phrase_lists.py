"""Lists of phrases as people type them: gold, seeds, the block list and own candidates.

A line break, or a semicolon before a space, always separates. Any other semicolon, a comma, a
bar or one of their full-width forms separates unless the text has the phrase with that mark in
it, as in "Washington, D.C.". Nothing separates inside quotation marks, nor a comma between digits.
"""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ukx_core.errors import InputError

_Tokens = tuple[str, ...]
_Run = tuple[int, _Tokens]

MAX_CHARACTERS = 200_000
_MARKS = ",;|，；、｜"
_MOST_TOKENS = 16  # A longer stretch of the text is a sentence, not a phrase.

_BULLET = r"(?:[-*•]|\d{1,2}[.)]) "
_OPENING = rf"(?:{_BULLET}|\[)?[^\S\r\n]*+"
_QUOTED = r""""(?:[^"]|"")*+"|'[^']*+'|[“„][^“„”]*+[”“]|‘[^‘’]*+’|«[^«»]*+»|「[^「」]*+」"""
_LOOKS_QUOTED = re.compile(rf"""{_OPENING}["'“„‘«「]""")
# Chinese and Japanese have no spaces, so a phrase can start at any of their characters.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(rf"[^\W{_UNSPACED}]+|\S")
_HALF_WIDTH = str.maketrans("，；｜", ",;|")
# An author's list of keywords stands in the text too, and is no phrase.
_KEYWORD_LIST = re.compile(
    r"(?:\b(?:key ?(?:words?|phrases?)|index terms|mots[- ]cl[ée]f?s|schl(?:üssel|ag)w[öo]rte?r?"
    r"|palabras claves?|palavras[- ]chaves?|parole chiave|trefwoorden|słowa kluczowe)|关键[词字])"
    r"[^\w\n]{0,4}[:：—–\n]\s*+(?:[,;，；、]\s*|[^.。\n]|\.(?!\s))*+",
    re.IGNORECASE,
)


def _piece_pattern(marks: str) -> re.Pattern[str]:
    separator = rf"[\r\n{marks}]|\Z"
    quoted = rf"[^\S\r\n]*+{_OPENING}(?P<quoted>{_QUOTED})[.\]]?[^\S\r\n]*+(?={separator})"
    plain = rf"(?P<plain>(?:[^\r\n{marks}]++|(?<=\d),(?=\d))*+)"
    return re.compile(rf"(?:{quoted}|{plain})(?P<separator>;\s|{separator})")


_PHRASE_PIECE, _GOLD_PIECE = _piece_pattern(_MARKS), _piece_pattern(f"{_MARKS}=")


@dataclass(frozen=True)
class _Piece:
    """The words between two separators."""

    words: str
    is_quoted: bool
    separator: str
    """The separator that follows the words."""

    @property
    def may_continue(self) -> bool:
        """Whether its separator could be part of a phrase."""
        return not self.is_quoted and len(self.separator) == 1 and self.separator in _MARKS


def split_phrases(typed: str, text: str = "") -> tuple[str, ...]:
    """Read a list that was typed about `text`."""
    return _phrases(typed, _found_in(text, typed, _PHRASE_PIECE))


@lru_cache(maxsize=16)
def _phrases(typed: str, present: frozenset[_Tokens]) -> tuple[str, ...]:
    """Most texts of a collection split a list alike, so that is done once."""
    pieces = _rejoined(typed, _PHRASE_PIECE, present)
    return tuple(dict.fromkeys(phrase for piece in pieces if (phrase := _one_line(piece.words))))


def check_length(typed: str) -> None:
    if len(typed) > MAX_CHARACTERS:
        raise InputError(f"A typed list has at most {MAX_CHARACTERS:,} characters.")


def join_phrases(phrases: Iterable[str]) -> str:
    """Spell a list so that `split_phrases` gives it back, whatever the text."""
    return "; ".join(_quoted(each) if _needs_quotes(each) else each for each in phrases)


def split_entries(typed: str, text: str = "") -> tuple[tuple[str, ...], ...]:
    """Read typed gold. An equals sign joins alternatives; bullets and a last full stop go."""
    entries: list[list[str]] = [[]]
    for piece in _rejoined(typed, _GOLD_PIECE, _found_in(text, typed, _GOLD_PIECE)):
        if wording := _one_line(piece.words) if piece.is_quoted else _bare(piece.words):
            entries[-1].append(wording)
        if piece.separator != "=":
            entries.append([])
    return tuple(tuple(entry) for entry in entries if entry)


def join_entries(entries: Iterable[Sequence[str]]) -> str:
    """Spell gold so that `split_entries` gives it back, whatever the text."""

    def spelled(wording: str) -> str:
        is_plain = "=" not in wording and _bare(wording) == wording and not _needs_quotes(wording)
        return wording if is_plain else _quoted(wording)

    return "; ".join(" = ".join(map(spelled, entry)) for entry in entries)


def depends_on_text(typed: str) -> bool:
    """Whether some text could keep two of the list's parts together."""
    pieces = _pieces(typed, _PHRASE_PIECE)
    return any(next(_runs(pieces, start), None) for start in range(len(pieces)))


def on_one_line(typed: str) -> str:
    """Spell the same list without line breaks, so that it fits a title or a link."""
    spelled = []
    for piece in _pieces(typed, _PHRASE_PIECE):
        words = _quoted(piece.words) if piece.is_quoted else piece.words
        spelled.append(words + (piece.separator if piece.may_continue else "; "))
    return _one_line("".join(spelled)).strip("; ")


def _pieces(typed: str, pattern: re.Pattern[str]) -> list[_Piece]:
    pieces = []
    for found in pattern.finditer(typed):
        quoted = found["quoted"]
        words = quoted[1:-1].replace('""', '"') if quoted else found["plain"]
        pieces.append(_Piece(words, bool(quoted), found["separator"]))
    return pieces


def _runs(pieces: list[_Piece], start: int) -> Iterator[_Run]:
    """Yield the end and the tokens of each phrase that could span pieces from `start` on."""
    if not pieces[start].words.strip():
        return
    for end in range(start + 2, len(pieces) + 1):
        last = pieces[end - 1]
        if not pieces[end - 2].may_continue or last.is_quoted or not last.words.strip():
            return
        tokens = _tokens(_bare(_joined(pieces[start:end]).words).rstrip("."))
        if len(tokens) > _MOST_TOKENS or end - start > _MOST_TOKENS:
            return
        if tokens:
            yield end, tokens


@lru_cache(maxsize=4)
def _pieces_and_runs(typed: str, pattern: re.Pattern[str]) -> tuple[list[_Piece], list[list[_Run]]]:
    """Parse a list once for all the texts of a collection."""
    pieces = _pieces(typed, pattern)
    return pieces, [list(_runs(pieces, start)) for start in range(len(pieces))]


def _rejoined(
    typed: str, pattern: re.Pattern[str], present: frozenset[_Tokens]
) -> Iterator[_Piece]:
    """Put together the pieces that the text has as one phrase, the longest first."""
    (pieces, runs), start = _pieces_and_runs(typed, pattern), 0
    while start < len(pieces):
        end = max((end for end, tokens in runs[start] if tokens in present), default=start + 1)
        yield _joined(pieces[start:end])
        start = end


@lru_cache(maxsize=4)
def _runs_by_start(typed: str, pattern: re.Pattern[str]) -> dict[str, dict[int, set[_Tokens]]]:
    """Index the phrases that could span pieces by their first token, and then by their length."""
    index: dict[str, dict[int, set[_Tokens]]] = {}
    for _, tokens in itertools.chain.from_iterable(_pieces_and_runs(typed, pattern)[1]):
        index.setdefault(tokens[0], {}).setdefault(len(tokens), set()).add(tokens)
    return index


def _found_in(text: str, typed: str, pattern: re.Pattern[str]) -> frozenset[_Tokens]:
    """Find which of those phrases the text has, in one pass however many they are."""
    index = _runs_by_start(typed, pattern)
    tokens = _tokens(_KEYWORD_LIST.sub(" ", text)) if index else ()
    return frozenset(
        tokens[start : start + size]
        for start, token in enumerate(tokens)
        for size, phrases in index.get(token, {}).items()
        if tokens[start : start + size] in phrases
    )


def _joined(pieces: list[_Piece]) -> _Piece:
    *leading, last = pieces
    words = "".join(piece.words + piece.separator for piece in leading) + last.words
    return _Piece(words, last.is_quoted, last.separator)


def _tokens(text: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(text.casefold().translate(_HALF_WIDTH)))


def _one_line(words: str) -> str:
    return " ".join(words.split())


def _bare(words: str) -> str:
    bare = re.sub(f"^{_BULLET}", "", _one_line(words)).strip(' "“”‘[]')
    is_abbreviated = re.search(r"\.\w\.$", bare)
    return bare if is_abbreviated else bare.rstrip('."”。 ')


def _needs_quotes(phrase: str) -> bool:
    return bool(_LOOKS_QUOTED.match(phrase)) or _pieces(phrase, _PHRASE_PIECE)[0].separator != ""


def _quoted(phrase: str) -> str:
    return '"' + phrase.replace('"', '""') + '"'
