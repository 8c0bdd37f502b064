"""Lower the capitals that mark no name, since a tagger takes a run of them for one long name."""

import itertools
from collections.abc import Iterator

from ukx_core.text.language import Language

_HEADLINE_WORDS = range(4, 26)


def calmed(
    words: list[str], blocks: list[list[int]], language: Language, *, headlines: bool
) -> list[str]:
    """`blocks` holds the places of each paragraph's words."""
    lowered = {place for block in blocks for place in _shouted(words, block, language)}
    if headlines:
        titled = {at for block in blocks if _is_headline(words, block, language) for at in block}
        names = {
            words[place]
            for block in blocks
            for before, place in itertools.pairwise(block)
            if place not in titled and words[before][-1] not in '.!?:"'
        } - {word.capitalize() for word in words if word.islower()}
        lowered |= {
            place
            for block in blocks
            for place in block[1:]
            if place in titled
            and words[place][0].isupper()
            and _is_plain(words[place])
            and (words[place] not in names or words[place].lower() in language.stop_words)
        }
    return [word.lower() if place in lowered else word for place, word in enumerate(words)]


def _shouted(words: list[str], block: list[int], language: Language) -> Iterator[int]:
    for is_upper, group in itertools.groupby(block, lambda at: words[at] == words[at].upper()):
        run = list(group)
        lettered = [words[at].lower() for at in run if len(words[at]) > 1 and words[at].isupper()]
        if is_upper and len(lettered) >= 3 and not language.stop_words.isdisjoint(lettered):
            yield from run


def _is_headline(words: list[str], block: list[int], language: Language) -> bool:
    """A short line in Title Case. Two or three such words are as likely a name."""
    content = [
        words[at]
        for at in block
        if words[at][0].isalpha() and words[at].lower() not in language.stop_words
    ]
    return len(content) in _HEADLINE_WORDS and not any(
        word.islower() and len(word) > 3 for word in content
    )


def _is_plain(word: str) -> bool:
    """Not "NASA", "PageRank", "H5N1" or the A of "Vitamin A"."""
    return len(word) > 1 and all(
        part.isalpha() and part[1:] == part[1:].lower() for part in word.split("-")
    )
