"""Rank one text with each attention head of each layer, from one pass of the model."""

from ukx_core.engine.features import Features, read_in_one_pass, sweeping
from ukx_core.engine.ranked_text import RankedText
from ukx_core.errors import InputError
from ukx_core.system import progress

MOST_TOKENS = 3_000

HeadMap = list[list[list[int]]]
"""The best phrases for each layer: first with all its heads, and then with each alone."""


def head_map(features: Features, result: RankedText, top: int) -> HeadMap:
    if len(result.document.words) > MOST_TOKENS:
        raise InputError(f"This map takes a text of up to {MOST_TOKENS:,} tokens. Batch has more.")
    facts, collections = result.context.models.facts("model"), result.context.collections
    rows = [
        [
            result.settings.changed({"layer": layer, "heads": head or ()})
            for head in range(facts.heads + 1)
        ]
        for layer in range(1, facts.layers + 1)
    ]
    leaders = []
    with sweeping([features]):
        read_in_one_pass([features], [(each, collections) for row in rows for each in row])
        for done, row in enumerate(rows):
            progress.report("Ranking with each head", done, len(rows))
            leaders.append([features.rank(each, collections).order[:top] for each in row])
    return leaders
