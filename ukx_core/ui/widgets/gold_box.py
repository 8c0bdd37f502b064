"""Gold phrases that the visitor types, and what became of each."""

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.files.table import Table
from ukx_core.text.phrase_lists import join_entries
from ukx_core.ui.actions import texts
from ukx_core.ui.actions.marks import use_sample_labels
from ukx_core.ui.state.app_state import SAMPLE_GOLD
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import display, inputs, picks


def gold_box(space: Workspace, result: RankedText) -> None:
    marks, sample = space.marks, space.session.state.sample
    inputs.text_box(
        texts.GOLD_BOX,
        "Gold phrases (as stems)" if marks.stemmed else "Gold phrases",
        join_entries(marks.gold),
        texts.type_gold(),
        height=80,
        placeholder="The right answers, with commas between them. Join alternatives with = .",
    )
    st.caption(
        "You can also point at a row of the list and tick or cross it, or select words in the "
        "text. ukx can then learn your style."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        if sample and not marks:
            picks.switch(space.session, SAMPLE_GOLD, "The sample's right answers", True)
        if sample and not marks.gold:
            inputs.button(
                "Use the sample's model-labelled phrases",
                use_sample_labels(),
                help="Copy them into the box, to edit them or to teach with them",
            )
    if space.answers.gold:
        fates = space.gold_in(result).fates
        rows = [(" or ".join(f"“{w}”" for w in entry), f.message) for entry, f in fates.items()]
        header = (f"Read as {len(rows)} gold phrase{'s' * (len(rows) > 1)}", result.settings.ranker)
        display.markup(Table(header, rows).html(scroll=True), "understood")
