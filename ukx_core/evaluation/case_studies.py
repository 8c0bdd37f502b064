"""The documents of the papers' figures, and what the papers report on them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain.fate import fate
from ukx_core.files.table import Table
from ukx_core.text.tagged_document import Span


@dataclass(frozen=True)
class Case:
    title: str
    dataset: str
    document: str
    stand_in: str
    """The embedded text that takes its place without the data."""
    rankers: tuple[str, ...]
    look_at: str
    paper_says: str
    published: tuple[str, ...]
    """The phrases that the paper singles out; for Liang's figure, its ranking."""
    between: tuple[str, str] | None = None
    """Show only the text between these two headings."""
    layout: Literal["article", "attention", "side by side"] = "side by side"
    top: int = 10

    def excerpt(self, text: str) -> Span | None:
        if self.between is None or not all(heading in text for heading in self.between):
            return None
        return text.index(self.between[0]) + len(self.between[0]) + 1, text.index(self.between[1])

    def against_the_paper(self, results: Mapping[str, RankedText]) -> Table:
        """Say where each of our rankers puts the phrases that the paper singles out."""
        rows = [
            (phrase, *(_our_rank(result, phrase) for result in results.values()))
            for phrase in self.published
        ]
        return Table(("Published", *(f"Ours: {name}" for name in results)), rows)


def _our_rank(result: RankedText, phrase: str) -> str:
    found = fate(result, phrase)
    if found.candidate not in result.rank_of:
        return found.message
    return f"{found.message} Normalised score {result.normalized[found.candidate]:.2f}."


CASES = {
    "liang-4": Case(
        "Liang Fig. 4", "duc2001", "LA061589-0143", "river-flood", ("joint",),
        "A news article puts its subject first, and the gold phrases cluster there. Shaded "
        "phrases are the top 15; one that is also underlined is correct. Lower λ, then move α, "
        "and watch the shading drift within the part that is read. As in the paper, that is only "
        "the first window; set Reach to whole to see the shading reach the article's end.",
        "The paper prints this top 15, in this order.",
        (
            "world record", "Ben Johnson", "existing world record", "World Championships",
            "International Amateur Athletic Federation", "100-meter dash", "many U.S. track",
            "legal time", "world mark", "Carl Lewis", "sport", "Athletics Congress",
            "IAAF Congress", "illegal performance-enhancing drugs", "TAC Championships",
        ),
        layout="article", top=15,
    ),
    "agrank-1-3": Case(
        "AGRank Figs. 1–3", "inspec", "2190", "solid-batteries", ("agrank",),
        "BERT's attention between words (left) is summed into attention between phrases (right), "
        "and that becomes the graph's grey links. A phrase that recurs collects links from "
        "several sentences. Raise pₛ and the green links to sentences vanish, the lightest first.",
        "The paper points to the first phrase's many links, and to a heavy link between the "
        "other two.",
        ("service discovery", "Service Location Protocol", "race"),
        layout="attention",
    ),
    "agrank-5": Case(
        "AGRank Fig. 5", "semeval2017", "S2212667812000895", "phishing",
        ("attentionrank", "agrank"),
        "Both rankers start from the same attention. AttentionRank adds up what a phrase receives, "
        "which favours long phrases; AGRank asks whom it is linked to. Compare the shades of the "
        "short gold phrases.",
        "In the paper AGRank scores the first two higher than AttentionRank does, and "
        "AttentionRank the third.",
        ("construct model", "low emotional involvement", "online teaching reformation"),
    ),
    "agrank-6": Case(
        "AGRank Fig. 6", "semeval2010", "J-31", "coral-reefs", ("joint", "agrank"),
        "The paper's abstract is shown. AGRank ranks the whole paper, and the joint ranker only "
        "its first window, as published. The joint ranker shades nearly every phrase alike, while "
        "AGRank lifts a few that recur. With document frequency on, AGRank also drops phrases "
        "that are common in the dataset.",
        "In the paper AGRank gives these two high scores.",
        ("commitment", "Bayesian games"),
        between=("ABSTRACT", "Categories and Subject Descriptors"),
    ),
}  # fmt: skip
