"""Gold phrases that the user types, and live scores against them."""

from dataclasses import replace

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.text.phrase_lists import join_entries, split_entries
from ukx_core.ui import components
from ukx_core.ui.workspace import Workspace, samples
from ukx_core.views.table import plain_table, scrolling


def gold_box(space: Workspace, result: RankedText) -> None:
    def read(typed: str) -> None:
        gold = split_entries(typed, space.text)
        space.mark(replace(space.marks, gold=gold, stemmed=space.marks.stemmed and bool(gold)))

    components.bound(
        st.text_area, "Gold phrases" + " (as stems)" * space.marks.stemmed, "gold",
        join_entries(space.gold), read, height=80,
        placeholder="The right answers, with commas between them. Join alternatives with = .",
    )  # fmt: skip
    if space.gold:
        fates = space.gold_in(result).fates
        rows = [(" or ".join(f"“{w}”" for w in entry), f.message) for entry, f in fates.items()]
        header = (f"Read as {len(rows)} gold phrase{'s' * (len(rows) > 1)}", result.settings.ranker)
        components.markup(scrolling(plain_table(header, rows), len(rows)), "understood")
    if space.sample and not space.gold:
        labels = samples()[space.sample].gold
        marks = replace(space.marks, gold=labels or (), is_complete=True)
        st.button("Use the sample's model-labelled phrases", on_click=space.mark, args=(marks,))
