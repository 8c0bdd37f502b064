"""Lowercase headlines and all-caps text, which a tagger would take for one long name."""

import itertools
from collections.abc import Iterator

from ukx_core.text.rule_types import Language

_HEADLINE_WORDS = range(4, 26)


def lowercase_false_names(
    words: list[str], blocks: list[list[int]], language: Language, *, headlines: bool
) -> list[str]:
    """Return the words as the tagger should see them. `blocks` lists each paragraph's indices."""
    lowered = {index for block in blocks for index in _all_caps_runs(words, block, language)}
    titles = (block for block in blocks if headlines and _is_headline(words, block, language))
    if titled := {at for block in titles for at in block}:
        names = {
            words[index]
            for block in blocks
            for before, index in itertools.pairwise(block)
            if index not in titled and words[before][-1] not in '.!?:"'
        } - {word.capitalize() for word in words if word.islower()}
        lowered |= {
            index
            for block in blocks
            for index in block[1:]
            if index in titled
            and words[index][0].isupper()
            and _is_ordinary_word(words[index])
            and (words[index] not in names or words[index].lower() in language.stop_words)
        }
    return [word.lower() if index in lowered else word for index, word in enumerate(words)]


def _all_caps_runs(words: list[str], block: list[int], language: Language) -> Iterator[int]:
    for is_upper, group in itertools.groupby(block, lambda at: words[at] == words[at].upper()):
        run = list(group)
        lettered = [words[at].lower() for at in run if len(words[at]) > 1 and words[at].isupper()]
        if is_upper and len(lettered) >= 3 and not language.stop_words.isdisjoint(lettered):
            yield from run


def _is_headline(words: list[str], block: list[int], language: Language) -> bool:
    """Look for a short line in Title Case. Two or three words are as likely to be a name."""
    content = [
        words[at]
        for at in block
        if words[at][0].isalpha() and words[at].lower() not in language.stop_words
    ]
    return len(content) in _HEADLINE_WORDS and not any(
        word.islower() and len(word) > 3 for word in content
    )


def _is_ordinary_word(word: str) -> bool:
    """Rule out words such as "NASA", "PageRank", "H5N1" and the A of "Vitamin A"."""
    return len(word) > 1 and all(
        part.isalpha() and part[1:] == part[1:].lower() for part in word.split("-")
    )
