"""The tabs under a ranking. Each does its work only while it is open."""

import json
from functools import partial

import streamlit as st

from ukx_core.corpus.extraction import extracted_from
from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain import what_if
from ukx_core.explain.fate import fate
from ukx_core.files import writing
from ukx_core.rankers.registry import all_rankers
from ukx_core.teaching.marks import corrected
from ukx_core.ui import components, frame, gold, ranking
from ukx_core.ui.workspace import Workspace
from ukx_core.views import mechanism_figures, snippet
from ukx_core.views.explorer import explorer_page
from ukx_core.views.graph import graph_page, strongest_part
from ukx_core.views.heatmap import heatmap_page
from ukx_core.views.page import escape
from ukx_core.views.rank_figures import rank_curves
from ukx_core.views.why import tagged_words

_LEADERS = 7
_LONGEST_SNIPPET_SHOWN = 20_000


def tabs(space: Workspace, result: RankedText) -> None:
    panels = {
        "Why not this one?": _why_not,
        "What a slider does": _intuition,
        "Map": _map,
        "Equations": _equations,
        "Gold": gold.gold_box,
        "Export": _export,
    }
    components.lazy_tabs(
        "depth", {name: partial(draw, space, result) for name, draw in panels.items()}
    )


def _why_not(space: Workspace, result: RankedText) -> None:
    components.field(st.text_input, "A phrase that you expected", space, "expected")
    if not (typed := space.expected.strip()):
        return
    found = fate(result, typed)
    tags = tagged_words(result, found.words) if found.words else ""
    rule = f' <span class="muted">Rule: {found.rule}.</span>' if found.rule else ""
    components.markup(f"<p>{escape(found.message)}{rule}</p>{tags}", "fate")
    if found.candidate is None or result.rank_of.get(found.candidate, space.top + 1) <= space.top:
        return
    with frame.progress_bar():
        suggestions = what_if.suggestions(space.features, result, found.candidate, space.top)
    if not suggestions:
        st.caption(f"No single slider brings it into the top {space.top}.")
    for each in suggestions:
        label = f"Set {each.parameter.title} to {each.value:g} for rank {each.rank}"
        st.button(
            writing.escape_markdown(label),
            on_click=space.editor.set, args=({each.parameter.name: each.value},),
        )  # fmt: skip


def _intuition(space: Workspace, result: RankedText) -> None:
    ranker = result.settings.ranker
    offered = {name: p for name, p in result.settings.parameters.items() if p.grid}
    name = st.selectbox(
        "Parameter", offered, format_func=lambda name: offered[name].title, key=f"studied-{ranker}"
    )
    frame.caption(offered[name].help)
    if name in result.scores.inert:
        st.info(f"It has no effect here: {result.scores.inert[name]}.")
        return
    mechanism = result.scores.mechanisms.get(name)
    curves, *beside = st.columns([3, 2] if mechanism else 1)
    with curves, frame.progress_bar():
        selected = ranking.selected_in(space, result)
        leaders = [i for rank, i in enumerate(result.order) if rank < _LEADERS or i == selected]
        rankings = what_if.across_range(space.features, result, offered[name])
        components.plot(rank_curves(result, offered[name], rankings, leaders), "curves")
        if all(other.order == result.order for other in rankings.values()):
            st.caption("On this text the order is the same at every value tried.")
    if mechanism:
        with beside[0]:
            components.plot(mechanism_figures.mechanism_plot(shown := mechanism()), "mechanism")
            st.caption(shown.caption)


def _map(space: Workspace, result: RankedText) -> None:
    if result.scores.vectors is None or result.scores.document_vector is None:
        others = ", ".join(name for name, method in all_rankers().items() if method.has_vectors)
        frame.notices([f"{result.settings.ranker} has no phrase vectors. These do: {others}."])
        return
    components.plot(mechanism_figures.embedding_map(result, space.top), "map")
    st.caption(
        "The ranker's vectors on their two main axes (PCA). Phrases near each other are alike "
        "to the model; size is score, and numbers are ranks. Two axes cannot keep every distance."
    )


def _equations(space: Workspace, result: RankedText) -> None:
    st.markdown(writing.escape_markdown(result.settings.method.summary))
    for equation in result.settings.method.equations:
        st.latex(equation)


def _export(space: Workspace, result: RankedText) -> None:
    marked = space.gold_in(result).words
    extracted = extracted_from(space.sample or "text", result, space.top)
    extracted = corrected(extracted, space.text, space.marks)
    rows = writing.lone_text_rows(extracted)
    as_json = writing.to_json(extracted.to_object())
    code, reference = snippet.snippet(result, space.top), space.resolved_reference()
    with st.container(horizontal=True):
        explorer = partial(explorer_page, space.features, result, space.top, space.gold_in(result))
        components.download("Explorer", "explorer.html", explorer)
        # The byte order mark makes Excel read the file as UTF-8.
        components.download("CSV", "keyphrases.csv", lambda: "\ufeff" + writing.csv_lines(rows))
        components.download("JSON", "keyphrases.json", lambda: as_json)
        components.download(
            "Heatmap", "heatmap.html", lambda: str(heatmap_page(result, space.top, marked))
        )
        if result.scores.graph:
            components.download(
                "Graph", "graph.html", lambda: str(graph_page(strongest_part(result)))
            )
        components.download("Python", "keyphrases.py", lambda: code)
        if reference:
            components.download(
                "Its collection", snippet.COLLECTION_FILE, lambda: json.dumps(reference.texts)
            )
    if len(code) < _LONGEST_SNIPPET_SHOWN:
        st.code(code, "python")
    st.caption(
        "The explorer is one file with this text and working sliders, and needs no server. This "
        "page's address restores these settings. It never holds a pasted text."
    )
