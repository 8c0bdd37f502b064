"""The step of `agrank` that pictures one sentence's attention, as the paper's Figure 1 does."""

import itertools
from dataclasses import dataclass

import numpy as np

from ukx_core.rankers.attention.agrank import equations
from ukx_core.rankers.attention.agrank.trace import AgrankTrace
from ukx_core.rankers.interface import Focus, Matrix, Step, Text
from ukx_core.rankers.interface.steps import spell

NO_PARTNER = "No other phrase in the pictures shares its sentence, so it has no edge to follow."


@dataclass(frozen=True)
class FollowedEdge:
    """The one edge by which all steps follow a phrase. No slider changes which it is."""

    partner: int
    sentence: int
    paid: float
    received: float
    """The attention that the phrase pays its partner in that sentence, and gets back."""
    row: int
    """Its place in `features.attention`."""


def followed_edge(trace: AgrankTrace, focus: Focus, phrase: int) -> FollowedEdge | None:
    """Choose the pictured phrase with which it shares most attention in its sentence."""
    pairs, edges = trace.features.pairs, trace.features.attention
    sentence = focus.sentences.get(phrase, focus.sentence)
    here = range(*np.searchsorted(pairs.sentence, [sentence, sentence + 1]))
    ends = {row: {int(pairs.source[row]), int(pairs.target[row])} for row in here}
    pictured = {each for each in focus.phrases if trace.present[each]}
    own = [row for row in here if phrase in ends[row] and ends[row] - {phrase} <= pictured]
    if not own:
        return None
    row = max(own, key=lambda row: pairs.weight[row])
    source, target = int(pairs.source[row]), int(pairs.target[row])
    forward, back = pairs.forward[row], pairs.weight[row] - pairs.forward[row]
    place = int(np.argmax((edges.sources == source) & (edges.targets == target)))
    if source == phrase:
        return FollowedEdge(target, sentence, forward, back, place)
    return FollowedEdge(source, sentence, back, forward, place)


def attention_step(text: Text, trace: AgrankTrace, focus: Focus) -> Step:
    pictures, is_whole = _pictures(text, trace, focus)

    def worked(phrase: int) -> str:
        if (edge := followed_edge(trace, focus, phrase)) is None:
            return NO_PARTNER
        return (
            f"We follow its edge to “{text.phrases[edge.partner]}”. In S{edge.sentence + 1} it "
            f"pays that phrase {spell(edge.paid)}, and gets {spell(edge.received)} back."
        )

    left_out = "" if is_whole else " Only some of its words fit."
    return Step(
        "Attention, from pieces to words to phrases",
        "The model reads one sentence at a time, and each word piece pays attention to the pieces "
        "that help to understand it. The attention from one phrase to another is the sum over "
        "their words.\nA word pays the mean of what its pieces pay, and receives the sum of what "
        "they receive. The paper adds up all heads of BERT's last layer.",
        pictures,
        caption=f"The paper's Figure 1, for sentence S{focus.sentence + 1}: a row pays attention "
        f"to a column.{left_out}",
        equations=[
            r"a(c_1, c_2) = \sum_{i \in c_1} \sum_{j \in c_2} a_{ij} \tag{Eq. 1}",
            r"v_s\langle c_1, c_2\rangle = a(c_1, c_2) \tag{Eq. 2}",
        ],
        worked=worked,
        parameters=["layer", "heads"],
        short_title="Attention",
    )


def _pictures(text: Text, trace: AgrankTrace, focus: Focus) -> tuple[dict[str, Matrix], bool]:
    """Return the three matrices, and whether they show the whole sentence."""
    first = text.sentences[focus.sentence][0]
    pieces, by_piece, by_word = text.sentence_attention(focus.sentence)
    by_word = by_word * equations.can_receive_attention(text)[first : first + len(pieces)]
    starts = [0, *itertools.accumulate(map(len, pieces))]
    real = [word for word in range(len(pieces)) if text.tags[first + word] != "symbol"]

    covered: dict[int, list[int]] = {}
    for phrase, found in enumerate(text.occurrences):
        for start, end in found:
            if first <= start and end <= first + len(pieces):
                covered.setdefault(phrase, []).extend(range(start - first, end - first))
    inside = set(itertools.chain(*covered.values()))

    # In a sentence that does not fit, the words of phrases come first.
    wanted = sorted(real, key=lambda word: word not in inside)
    sizes = itertools.accumulate(len(pieces[word]) for word in wanted)
    words = sorted(word for word, size in zip(wanted, sizes, strict=True) if size <= focus.rows)
    rows = [row for word in words for row in range(starts[word], starts[word + 1])]

    # A word outside any candidate stays a unit of its own, as in the paper's figure.
    by_focus = sorted(covered, key=lambda phrase: phrase not in focus.phrases)
    units = [(text.phrases[phrase], covered[phrase]) for phrase in by_focus]
    units += [(text.words[first + word], [word]) for word in words if word not in inside]
    units = sorted(units[: focus.rows], key=lambda unit: unit[1])
    holds = np.array([[word in own for _, own in units] for word in range(len(pieces))], float)

    matrices = {
        "Phrases": ([name for name, _ in units], trace.phrase_attention(by_word, holds)),
        "Words": ([text.words[first + word] for word in words], by_word[np.ix_(words, words)]),
        "Pieces": (
            [name.lstrip("Ġ▁") or name for word in words for name in pieces[word]],
            by_piece[np.ix_(rows, rows)],
        ),
    }
    pictures = {
        level: Matrix(
            labels,
            np.where(np.eye(len(labels)), np.nan, values),
            f"Attention between {level.lower()}",
        )
        for level, (labels, values) in matrices.items()
    }
    return pictures, words == real
