"""The step of `agrank` that pictures one sentence's attention, as the paper's Figure 1 does."""

import itertools

import numpy as np

from ukx_core.rankers.attention.agrank import equations
from ukx_core.rankers.attention.agrank.trace import AgrankTrace
from ukx_core.rankers.interface import Focus, Matrix, Step, Text
from ukx_core.rankers.interface.steps import spell
from ukx_core.rankers.maths import Array

_MAX_PIECES = 30


def attention_step(text: Text, trace: AgrankTrace, focus: Focus) -> Step:
    pictures, is_whole = _pictures(text, focus.sentence)
    pairs = trace.features.pairs

    def worked(phrase: int) -> str:
        own = np.flatnonzero((pairs.source == phrase) | (pairs.target == phrase))
        if not len(own):
            return "It shares no sentence with another phrase, so it has no attention to add up."
        here = own[pairs.sentence[own] == focus.sentence]
        row = max(here if len(here) else own, key=pairs.weight.__getitem__)
        other = text.phrases[pairs.source[row] + pairs.target[row] - phrase]
        is_source = pairs.source[row] == phrase
        paid = pairs.forward[row] if is_source else pairs.weight[row] - pairs.forward[row]
        return (
            f"In sentence {pairs.sentence[row] + 1}, its strongest partner c₂ is “{other}”.\n"
            f"a(c₁, c₂) = {spell(paid)}, and a(c₂, c₁) = {spell(pairs.weight[row] - paid)}"
        )

    return Step(
        "Attention, from pieces to words to phrases",
        "BERT reads one sentence at a time, cut into word pieces, and each piece pays attention to "
        "the pieces that help to understand it. A word pays the mean of what its pieces pay, and "
        "receives the sum of what they receive. The attention from one phrase to another is the "
        "sum over their words.",
        pictures,
        caption=f"The paper's Figure 1, for {'' if is_whole else 'the start of '}sentence "
        f"{focus.sentence + 1}: a row pays attention to a column, in BERT's last layer, summed "
        "over its heads. Punctuation is left out, and so is what each row pays to itself.",
        equations=[
            r"a(c_1, c_2) = \sum_{i \in c_1} \sum_{j \in c_2} a_{ij} \tag{Eq. 1}",
            r"v_s\langle c_1, c_2\rangle = a(c_1, c_2) \tag{Eq. 2}",
        ],
        worked=worked,
    )


def _pictures(text: Text, sentence: int) -> tuple[dict[str, Matrix], bool]:
    """Return the three matrices, and whether they show the whole sentence."""
    first, last = text.sentences[sentence]
    pieces, by_piece, by_word = text.sentence_attention(sentence)
    by_word = by_word * equations.can_receive_attention(text)[first : first + len(pieces)]
    starts = [0, *itertools.accumulate(map(len, pieces))]
    real = [w for w in range(last - first) if text.tags[first + w] != "symbol"]
    words = [w for w in real if w < len(pieces) and starts[w + 1] <= _MAX_PIECES]
    rows = [row for word in words for row in range(starts[word], starts[word + 1])]

    # A word outside any candidate stays a unit of its own, as in the paper's figure.
    covered: dict[str, list[int]] = {}
    for phrase, found in enumerate(text.occurrences):
        for start, end in found:
            if start - first in words and end - first <= len(pieces):
                covered.setdefault(text.phrases[phrase], []).extend(range(start, end))
    inside = set(itertools.chain(*covered.values()))
    units = [(text.words[first + w], [first + w]) for w in words if first + w not in inside]
    units = sorted([*units, *covered.items()], key=lambda unit: unit[1])
    holds = np.array([[first + w in own for _, own in units] for w in range(len(pieces))], float)

    matrices: dict[str, tuple[list[str], Array]] = {
        "Pieces": ([name for w in words for name in pieces[w]], by_piece[np.ix_(rows, rows)]),
        "Words": ([text.words[first + w] for w in words], by_word[np.ix_(words, words)]),
        "Phrases": ([name for name, _ in units], equations.phrase_attention(by_word, holds)),
    }
    pictures = {
        level: Matrix(
            labels, np.where(np.eye(len(labels)), np.nan, values),
            f"Attention between {level.lower()}", columns=labels,
        )
        for level, (labels, values) in matrices.items()
    }  # fmt: skip
    return pictures, words == real
