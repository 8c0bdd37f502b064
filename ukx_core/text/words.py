"""Stems, stop words, word rarity and lists of phrases."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

# Function words only: longer lists hold nouns such as "system" and "interest".
STOP_WORDS = frozenset(
    """
    a about above across after again against al all along also although am among an and another any
    are around as at be because been before being below between both but by can cannot could did do
    does doing during e.g e.g. each either et etc etc. every few for from further had has have
    having he her here hers herself him himself his how however i i.e i.e. if in into is it its
    itself just many may me might more most much must my myself neither no nor not of off on once
    only onto or other others our ours ourselves out over own per same several shall she should
    since so some such than that the their theirs them themselves then there therefore these they
    this those through thus to too toward towards under until up upon us very via was we were what
    when where whether which while who whom whose why will with within without would yet you your
    yours yourself 's 'll 're 've 'd 'm n't
    """.split()
)


@cache
def _porter() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer

    stemmer: Callable[[str], str] = PorterStemmer().stem
    return stemmer


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    return _porter()(word.lower())


def stem_phrase(phrase: str) -> str:
    """Lower-case, split at spaces and stem: the form in which phrases are compared."""
    return " ".join(map(stem, phrase.split()))


@lru_cache(maxsize=200_000)
def rarity(word: str) -> float:
    """From 0 for the commonest English words to 1 for unknown ones, by wordfreq's Zipf scale."""
    from wordfreq import zipf_frequency

    return 1 - zipf_frequency(word, "en") / 8


def split_phrases(listed: str) -> list[str]:
    """Phrases from one string. Commas separate only where nothing stronger does."""
    separator = r"[;|\r\n]" if re.search(r"[;|\r\n]", listed.strip()) else ","
    return [" ".join(part.split()) for part in re.split(separator, listed) if part.strip()]
