"""Parameters that several rankers or all of them have, and the document frequency filter."""

from ukx_core.rankers.shared.base import Context
from ukx_core.rankers.shared.parameters import Choice, LanguageName, Number, Phrases, Switch
from ukx_core.text.candidates import PAPERS, SCHEMES

NO_COLLECTION = "a lone text has no collection in its language to count document frequency in"
_ANY_LENGTH = 0

LANGUAGE = LanguageName(
    name="language", label="Language", structural=True,
    help="Detected for each text unless you name it. A short or doubtful text counts as English.",
)  # fmt: skip

COMMON = (
    LANGUAGE,
    Number(
        name="diversity", label="Diversity", default=0.0, low=0, high=1, step=0.05,
        help="The higher it is, the further a phrase moves down for resembling one above it (MMR).",
    ),
    Phrases(
        name="seeds", label="Seed phrases", structural=True,
        help="Phrases that are close to these in meaning move up.",
    ),
    Number(
        name="seed_weight", label="Seed weight", default=0.5, low=0, high=2, step=0.05,
        help="What the seeds can add, as a share of the gap between the best and the worst score.",
    ),
    Phrases(
        name="blocklist", label="Block list",
        help="These phrases never appear, in any inflection or spelling.",
    ),
    Number(
        name="min_words", label="Fewest words", default=1, low=1, high=10, step=1, sweep=(1, 2, 3),
        help="Shorter phrases leave the ranking.",
    ),
    Number(
        name="max_words", label="Most words", default=_ANY_LENGTH, low=0, high=20, step=1,
        sweep=(0, 1, 2, 3, 4, 5), help="Longer phrases leave the ranking; 0 sets no limit.",
    ),
    Choice(
        name="candidates", label="Candidate scheme", structural=True,
        default=PAPERS, options=SCHEMES,
        help="The papers' noun phrases, whole terms and names with one row for each idea, or any "
        "run of up to three words.",
    ),
    Switch(
        name="prose_only", label="Prose only", default=True, structural=True,
        help="Leave out code, markup, citations and the like, and end phrases at list items, "
        "cells and headings.",
    ),
    Phrases(
        name="candidate_list", label="Your own candidates", structural=True,
        help="Rank only these phrases, wherever the text has them.",
    ),
)  # fmt: skip

DAMPING = Number(
    name="delta", symbol="δ", label="Damping", basic=True,
    default=0.85, low=0.05, high=0.99, step=0.01, sweep=(0.3, 0.5, 0.7, 0.85, 0.95),
    help="The chance that PageRank's walker follows a link instead of jumping anywhere.",
)  # fmt: skip

DF_THETA = Number(
    name="df_theta", symbol="df_θ", label="Document frequency limit", widening=True,
    default=5, low=2, high=500, step=1, sweep=(2, 3, 5, 10, 15, 25, 35, 45, 60, 100, 500),
    help="A phrase found in this many of the collection's documents leaves the ranking.",
)  # fmt: skip


def document_frequency(context: Context) -> list[int]:
    """In how many of the collection's documents each candidate is one."""
    if context.collection is None:
        return [0] * len(context.candidates)
    return [context.collection.frequency[candidate.key] for candidate in context.candidates]


def too_common(context: Context) -> dict[int, str]:
    limit = context.values["df_theta"]
    return {
        index: f"it is in {found} documents (df_θ is {limit})"
        for index, found in enumerate(document_frequency(context))
        if found >= limit
    }
