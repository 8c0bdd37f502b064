"""The Export tab: the ranking as files, and the Python that makes it."""

import json
from functools import partial

import streamlit as st

from ukx_core.corpus.extraction import extracted_from
from ukx_core.engine.ranked_text import RankedText
from ukx_core.evaluation import samples
from ukx_core.files.keyphrase_export import keyphrase_table, to_json
from ukx_core.teaching.marks import Marks, corrected
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import display, picks
from ukx_core.views import snippet
from ukx_core.views.graph import GraphView
from ukx_core.views.heatmap import heatmap_page
from ukx_core.views.offline import site
from ukx_core.views.offline.pages import explorer_page, walkthrough_page

_LONGEST_SNIPPET_SHOWN = 20_000


def export(space: Workspace, result: RankedText) -> None:
    gold, marks, top = space.gold_in(result), _marks_to_apply(space), space.top
    extracted = extracted_from(space.session.state.sample or "text", result, top)
    extracted = corrected(extracted, space.text, marks)
    code = snippet.snippet(result, top)
    with st.container(horizontal=True):
        explorer = partial(explorer_page, space.features, result, top, gold, marks=marks)
        display.download("Explorer", "explorer.html", explorer)
        steps = partial(walkthrough_page, space.features, result, top, space.selected, gold)
        display.download("Walk-through", "walkthrough.html", steps)
        display.download("Site", "site.zip", partial(_site, space))
        table = keyphrase_table([extracted]).without("id", "error")
        display.download_csv("CSV", "keyphrases.csv", lambda: table)
        display.download("JSON", "keyphrases.json", lambda: to_json(extracted.to_object()))
        display.download("Heatmap", "heatmap.html", partial(heatmap_page, result, top, gold.words))
        if result.scores.graph:
            drawn = space.session.state.drawn, space.session.state.links
            display.download("Graph", "graph.html", lambda: GraphView(result, *drawn).page())
        display.download("Python", "keyphrases.py", lambda: code)
        if reference := space.reference:
            name = snippet.COLLECTION_FILE
            display.download("Its collection", name, lambda: json.dumps(reference.texts))
    if len(code) < _LONGEST_SNIPPET_SHOWN:
        st.code(code, "python")
    st.caption(
        "The explorer and the walk-through are single files with this text and working sliders, "
        "and need no server. The site has both papers' slides too, for any host of plain files. "
        "This page's address restores these settings. It never holds a pasted text."
    )


def _site(space: Workspace) -> bytes:
    site.check_length("this one", space.text)
    choices, answers = space.session.state.choices_at(space.place), space.answers
    rankings = [space.rank(choices.settings(spec.name)) for spec in site.PAPERS]
    text = site.SiteText(space.features, rankings, answers.gold, answers.stemmed)
    return site.zipped([text], samples.CREDIT if space.has_sample_gold else "")


def _marks_to_apply(space: Workspace) -> Marks:
    if not (space.marks and space.marks.is_own):
        return Marks()
    if not picks.switch(space.session, "apply-marks", "Apply my marks", True):
        st.caption("The explorer, the CSV and the JSON list the same rows as the table above.")
        return Marks()
    st.caption(
        "Unlike the table above, the explorer, the CSV and the JSON leave out the rows that you "
        "crossed, and end with your gold phrases that the list lacks."
    )
    return space.marks
