"""The Errors view: one system or two, from their totals down to the groups of examples."""

from functools import partial

import streamlit as st

from ukx_core.error_analysis import rows, slices
from ukx_core.error_analysis.buckets import ALL_DOCUMENTS
from ukx_core.evaluation.scoring import TOP
from ukx_core.evaluation.significance import MIN_DOCUMENTS
from ukx_core.files.table import Table
from ukx_core.ui.actions import examples as actions
from ukx_core.ui.pages.batch import examples, systems
from ukx_core.ui.state.batch_work import BatchWork
from ukx_core.ui.state.examples import BOXED, ExamplePlace
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import display, inputs, picks
from ukx_core.views import evaluation_figures as figures
from ukx_core.views.svg.canvas import Picks

_LARGEST_DIFFERENCES = 5
_ABOUT_INTERVALS = (
    "The difference is {1} minus {0}. Its 95% interval runs from low to high. The p-value is "
    "corrected for the number of slices, and the interval is not."
)


def errors(session: Session, work: BatchWork) -> None:
    if not work.runs:
        st.info("Run a dataset, and its errors appear here.")
        return
    systems.choose_systems(session, work)
    views = {"Phrases": _phrases, "Documents": _documents, "Slices": _slices, "Tags": _tags}
    picks.tabs(session, "errors-view", {name: partial(views[name], session) for name in views})


def _phrases(session: Session) -> None:
    place = ExamplePlace.of(session, "phrases")
    opened, analysis = place.opened, place.opened.analysis
    causes = opened.by_cause
    left, right = st.columns(2, gap="medium")
    with left:
        examples.figure(place, opened.figure("gold"), "gold")
        ceilings = (
            f"{run.ceiling:.1f}% for {name}"
            for name, run in zip(analysis.names, analysis.runs, strict=True)
            if run.ceiling is not None
        )
        said = "The union takes both top tens as one list. " if analysis.is_pair else ""
        if listed := " and ".join(ceilings):
            said += f"Candidate ceiling, the share of gold that is a candidate: {listed}."
        display.table(opened.totals().table(), "totals", said)
    with right:
        examples.figure(place, opened.figure("causes"), "causes")
    rules = causes[place.group].rules if place.group in causes else None
    by_rule = ", ".join(f"{rule} {count:,}" for rule, count in rules.most_common()) if rules else ""
    examples.browser(session, place, f"By rule: {by_rule}." if by_rule else "")


def _documents(session: Session) -> None:
    place, show = ExamplePlace.of(session, "documents"), actions.go_to_document()
    opened, analysis = place.opened, place.opened.analysis
    left, right = st.columns(2, gap="medium")
    with left:
        ring = Picks(followed=str(place.example.position) if place.example else None)
        display.figure(opened.figure("documents"), "documents", ring, show, actions.box_documents())
        st.caption("Drag a box to list its documents.")
    with right:
        if analysis.is_pair:
            examples.figure(place, opened.figure("wins"), "wins")
        is_box = place.group == BOXED
        first = place.examples if is_box else opened.by_winner[ALL_DOCUMENTS][:_LARGEST_DIFFERENCES]
        table = Table.of([rows.example_row(analysis, example) for example in first], analysis.about)
        caption = "The largest differences." if analysis.is_pair else "The worst documents."
        caption = f"The {len(first):,} documents in your box." if is_box else caption
        positions = [str(example.position) for example in first]
        display.table(table, "first-documents", caption, positions, show)
    examples.browser(session, place)


def _slices(session: Session) -> None:
    place = ExamplePlace.of(session, "slices")
    opened, analysis = place.opened, place.opened.analysis
    every = list(opened.by_slice.values())
    shown = opened.by_slice.get(place.group) or opened.by_slice[place.group.rpartition(",")[0]]
    first_slices = {each.field: each.title for each in reversed(every)}
    left, right = st.columns(2, gap="medium")
    with left:
        if slices.findings_among(every):
            examples.figure(place, opened.figure("findings"), "findings")
        elif any(each.p_value is not None for each in every):
            st.info("In no slice that is large enough do the two differ by more than chance.")
        elif analysis.is_pair:
            st.info("Every slice has too few to judge.")
        st.caption(
            f"A slice of phrases is scored by the share of its gold that is in the top {TOP}, and "
            f"a slice of documents by F1. It needs {slices.MIN_PHRASES} gold phrases from "
            f"{MIN_DOCUMENTS} documents to be judged."
        )
    with right:
        fields = {first_slices[each.field]: each.field for each in every}
        message = actions.go_to("slices")
        inputs.select("slice-field", "Slice by", first_slices[shown.field], message, fields)
        drawn = figures.slice_figure(analysis, every, shown.field)
        examples.figure(place, drawn, "slices")

    def counts() -> None:
        titles = [each.title for each in every if each.field == shown.field]
        caption = _ABOUT_INTERVALS.format(*analysis.names) if analysis.is_pair else ""
        table = drawn.rows().table().without("field")
        display.table(table, "slice-counts", caption, titles, message)

    picks.section(session, "slice-table", "These slices' counts and intervals", counts)
    has_others = shown.wrong_examples and place.group == shown.title
    remark = "These are the slice's gold phrases. Its wrong ones are next in the list of groups."
    examples.browser(session, place, remark if has_others else "")


def _tags(session: Session) -> None:
    place = ExamplePlace.of(session, "tags")
    notes = place.notes()
    if not notes.examples:
        st.info("Give an example a tag or a note in the other views, and it is counted here.")
        return
    # The example comes first, so that the figure and the list can grow without moving its boxes.
    with st.container():
        examples.browser(session, place)
    left, right = st.columns(2, gap="medium")
    with left:
        if len(place.groups) > 1:
            examples.figure(place, figures.tags_figure(notes), "tags")
    with right:
        table = Table.of(rows.annotation_rows(notes))
        display.table(table, "notes", "A tag counts for each system that gets its example wrong.")
