"""PromptRank (Kong et al., 2023)."""

from dataclasses import dataclass

import numpy as np

from ukx_core.rankers.interface import Ranker, Scores, Slider, Switch, Text
from ukx_core.rankers.maths import Array

_REACH_WORDS, _POSITION_FACTOR = 512, 1.2e8
_LEAD = "This book mainly talks"


@dataclass(frozen=True)
class _Answers:
    logarithm: Array
    pieces: Array
    words_read: int
    unread: list[int]


class PromptRank(Ranker):
    """Kong et al. 2023. T5 reads the text as a book, and a phrase wins by being a likely ending of
    “This book mainly talks about”. It reads the first 512 words.
    """

    name = "promptrank"
    needs = ("log_probabilities",)
    parameters = (
        Slider("length_exponent", 0.6, 0, 1.5, 0.05, "The higher it is, the longer the winners."),
        Switch("position", True, "Favour early phrases, the more so the longer the text is."),
    )
    equations = (
        r"p_c = \frac{1}{n^\alpha} \sum_{i = 1}^{n} \ln P(y_i \mid y_{<i}, \text{text})",
        r"S(c) = p_c \cdot \Big(\frac{\mathrm{first}(c)}{N} + \frac{1.2 \cdot 10^8}{N^3}\Big)",
    )

    def prepare(self, text: Text) -> _Answers:
        words = [at for at, tag in enumerate(text.tags) if tag != "symbol"]
        reach = words[_REACH_WORDS] if len(words) > _REACH_WORDS else len(text.words)
        is_read = np.array([found[0][1] <= reach for found in text.occurrences])
        # As in the authors' code, the piece on either side of the phrase counts with it.
        endings = [f"about {text.phrases[i].lower()} ." for i in np.flatnonzero(is_read)]
        prompt = f'Book:"{" ".join(text.raw.split())}"'
        found = [own[:-1] for own in text.log_probabilities(prompt, _LEAD, endings)]
        logarithm, pieces = np.zeros(len(is_read)), np.ones(len(is_read))
        logarithm[is_read], pieces[is_read] = [own.sum() for own in found], list(map(len, found))
        unread = np.flatnonzero(~is_read).tolist()
        return _Answers(logarithm, pieces, min(len(words), _REACH_WORDS) or 1, unread)

    def score(self, text: Text, length_exponent: float, position: bool) -> Scores:
        answers: _Answers = text.prepared
        parts = {"likelihood": answers.logarithm / answers.pieces**length_exponent}
        if position:
            first, words = np.array([found[0][0] for found in text.occurrences]), answers.words_read
            parts["lateness"] = first / words + _POSITION_FACTOR / words**3
        removed = dict.fromkeys(answers.unread, f"it lies past the first {_REACH_WORDS} words")
        notices = [] if text.language == "en" else ["T5 was trained mostly on English."]
        return Scores(parts, product=True, removed=removed, notices=notices)
