"""The step of `agrank` that removes the phrases which are common in a collection."""

from collections import Counter

import numpy as np

from ukx_core.rankers import dev_curves
from ukx_core.rankers.attention.agrank.trace import AgrankTrace
from ukx_core.rankers.interface import Bars, Focus, Lines, Step, Text
from ukx_core.rankers.interface.steps import COLLECTION
from ukx_core.rankers.maths import Array

_ZOOM = 8
_TITLE = "Phrases that are common everywhere leave"
_TEXT = (
    "A phrase that turns up in many documents of a collection, such as “results” in abstracts, "
    "says little about this one. Those above the elbow of the curve never become nodes, and those "
    "in df_θ or more documents leave the list."
)
_EQUATION = r"\text{rank } c \text{ only if } \text{df}(c) < \text{df}_\theta \tag{§ 2.3}"


def filter_step(text: Text, trace: AgrankTrace, focus: Focus) -> Step:
    if "too_common" in trace.replaced or "prune" in trace.replaced:
        return _own_filter(trace, focus)
    if (collection := text.collection) is None:
        name, example = dev_curves.document_frequencies()
        return Step(
            _TITLE, _TEXT, _elbow(dict(example["phrases"]), example["size"], example["elbow"]),
            caption=f"A lone text has no collection, so nothing leaves. This curve is {name}'s.",
            equations=[_EQUATION],
            worked=trace.for_nodes(lambda _: "There is no collection to count in, so it stays."),
            parameters=[COLLECTION], short_title="Common phrases",
        )  # fmt: skip

    found, limit = text.document_frequency, trace.values["df_theta"]
    leaving = Bars(
        focus.labels, _staying(trace, focus),
        f"PageRank, and df in {collection.size:,} documents", lost="removed",
        notes=[f"df {found[phrase]}" for phrase in focus.phrases],
    )  # fmt: skip
    curve = _elbow(Counter(collection.frequency.values()), collection.size, collection.elbow)

    def worked(phrase: int) -> str:
        if found[phrase] >= limit:
            return f"df = {found[phrase]:,} ≥ {limit}, so it leaves."
        return f"df = {found[phrase]:,} < {limit}, so it stays."

    return Step(
        _TITLE, _TEXT, {"What leaves": leaving, "The elbow": curve},
        caption=f"df is counted on {collection.size:,} documents.", equations=[_EQUATION],
        worked=trace.for_nodes(worked), parameters=[COLLECTION, "df_theta", "elbow"],
        short_title="Common phrases",
    )  # fmt: skip


def _staying(trace: AgrankTrace, focus: Focus) -> dict[str, Array]:
    ranks = trace.ranks[focus.phrases]
    is_removed = np.array([phrase in trace.removed for phrase in focus.phrases])
    return {"stays": ranks * ~is_removed, "removed": ranks * is_removed}


def _own_filter(trace: AgrankTrace, focus: Focus) -> Step:
    def worked(phrase: int) -> str:
        reason = trace.removed.get(phrase)
        return f"It leaves, because {reason}." if reason else "It stays."

    picture = Bars(focus.labels, _staying(trace, focus), "PageRank", lost="removed")
    return Step("", "", picture, worked=worked, parameters=[COLLECTION], short_title="The filter")


def _elbow(phrases: dict[int, int], documents: int, elbow: int | None) -> Lines:
    """`phrases` says how many phrases are in each number of documents."""
    frequencies = sorted(phrases, reverse=True)
    places = np.cumsum([phrases[frequency] for frequency in frequencies])
    marks, shown = {}, len(places)
    if elbow is not None:
        bend = frequencies.index(elbow)
        marks[f"elbow at df {elbow}"] = float(places[bend])
        # The long tail of rare phrases would press the bend against the axis.
        shown = max(int(np.searchsorted(places, _ZOOM * places[bend])), bend + 2)
    return Lines(
        places[:shown], {"df": frequencies[:shown]},
        f"How many of {documents:,} documents hold a phrase (df)",
        x_title=f"The commonest of {sum(phrases.values()):,} phrases", marks=marks,
        y_range=(0, max(frequencies, default=1)),
    )  # fmt: skip
