"""The Errors view: one system or two, from their totals down to the groups of examples."""

from functools import partial

import streamlit as st

from ukx_core.error_analysis import annotations, rows, slices
from ukx_core.error_analysis.buckets import ALL_DOCUMENTS
from ukx_core.evaluation.mistakes import TOP
from ukx_core.files.table import Table
from ukx_core.ui.pages.batch import systems
from ukx_core.ui.pages.batch.examples import ExampleBrowser
from ukx_core.ui.state.batch_work import BatchWork
from ukx_core.ui.state.error_work import OpenAnalysis
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import browser_tab, display, inputs, messages, picks
from ukx_core.views import evaluation_figures as figures
from ukx_core.views.svg.canvas import Picks

_LARGEST_DIFFERENCES = 5
_ABOUT_INTERVALS = "The difference is {1} minus {0}. Its 95% interval runs from low to high."
_ANNOTATED = "all with a tag or a note"


def errors(session: Session, work: BatchWork) -> None:
    if not work.runs:
        st.info("Run a dataset, and its errors appear here.")
        return
    _views(session, systems.chosen_systems(session, work))


@st.fragment
def _views(session: Session, opened: OpenAnalysis) -> None:
    """A click in here redraws nothing of the form and the scores above."""
    views = {"Phrases": _phrases, "Documents": _documents, "Slices": _slices, "Tags": _tags}
    with messages.showing_errors(), messages.progress_bar():
        panels = {name: partial(view, session, opened) for name, view in views.items()}
        picks.tabs(session, "errors-view", panels)
    browser_tab.save(session, "errors")


def _phrases(session: Session, opened: OpenAnalysis) -> None:
    analysis, causes = opened.analysis, {each.title: each for each in opened.causes}
    groups = opened.gold | {title: each.examples for title, each in causes.items()}
    first_errors = next((title for title in list(groups)[1:] if groups[title]), None)
    browser = ExampleBrowser(session, opened, "phrases", groups, first_errors)
    left, right = st.columns(2, gap="medium")
    with left:
        browser.figure(figures.gold_figure(opened.gold), "gold")
        ceilings = (
            f"{run.ceiling:.1f}% for {name}"
            for name, run in zip(analysis.names, analysis.runs, strict=True)
            if run.ceiling is not None
        )
        said = "The union takes both top tens as one list. " if analysis.is_pair else ""
        if listed := " and ".join(ceilings):
            said += f"Candidate ceiling, the share of gold that is a candidate: {listed}."
        display.table(Table.of(rows.total_rows(analysis)), "totals", said)
    with right:
        browser.figure(figures.causes_figure(analysis, opened.causes), "causes")
    rules = causes[browser.group].rules if browser.group in causes else None
    by_rule = ", ".join(f"{rule} {count:,}" for rule, count in rules.most_common()) if rules else ""
    browser.draw(f"By rule: {by_rule}." if by_rule else "")


def _documents(session: Session, opened: OpenAnalysis) -> None:
    analysis = opened.analysis
    browser = ExampleBrowser(session, opened, "documents", opened.documents)

    def show(position: str) -> None:
        browser.go_to(ALL_DOCUMENTS, analysis.document_order.index(int(position)))

    left, right = st.columns(2, gap="medium")
    with left:
        ring = Picks(followed=str(browser.example.position) if browser.example else None)
        display.figure(figures.documents_figure(analysis), "documents", ring, show)
    with right:
        if analysis.is_pair:
            browser.figure(figures.wins_figure(opened.documents), "wins")
        first = opened.documents[ALL_DOCUMENTS][:_LARGEST_DIFFERENCES]
        table = Table.of([rows.example_row(analysis, example) for example in first])
        caption = "The largest differences." if analysis.is_pair else "The worst documents."
        positions = [str(example.position) for example in first]
        display.table(table, "first-documents", caption, positions, show)
    browser.draw()


def _slices(session: Session, opened: OpenAnalysis) -> None:
    analysis, every = opened.analysis, {each.title: each for each in opened.slices}
    found = slices.findings_among(opened.slices)
    groups = {title: each.examples for title, each in every.items()}
    browser = ExampleBrowser(session, opened, "slices", groups, found[0].title if found else None)
    field = every[browser.group].field
    first_slices = {each.field: each.title for each in reversed(opened.slices)}
    left, right = st.columns(2, gap="medium")
    with left:
        if found:
            browser.figure(figures.findings_figure(analysis, opened.slices), "findings")
        elif analysis.is_pair:
            st.info("In no slice that is large enough do the two differ by more than chance.")
        st.caption(
            f"A slice of phrases is scored by the share of its gold that is in the top {TOP}, and "
            f"a slice of documents by F1. It needs {slices.MIN_PHRASES} gold phrases from "
            f"{slices.MIN_DOCUMENTS} documents to be judged."
        )
    with right:
        inputs.bound(
            st.selectbox, "Slice by", "slice-field", field,
            lambda chosen: browser.go_to(first_slices[chosen]),
            options=list(dict.fromkeys(each.field for each in opened.slices)),
        )  # fmt: skip
        browser.figure(figures.slice_figure(analysis, opened.slices, field), "slices")

    def counts() -> None:
        own = [each for each in opened.slices if each.field == field]
        table = Table.of([slices.slice_row(analysis, each) for each in own]).without("field")
        caption = _ABOUT_INTERVALS.format(*analysis.names) if analysis.is_pair else ""
        display.table(table, "slice-counts", caption, [each.title for each in own], browser.go_to)

    picks.section(session, "slice-table", "These slices' counts and intervals", counts)
    is_of_phrases = every[browser.group].measure == slices.RECALL
    browser.draw(
        "The slice's gold phrases come first, then its wrong ones." if is_of_phrases else ""
    )


def _tags(session: Session, opened: OpenAnalysis) -> None:
    analysis = opened.analysis
    annotated = annotations.annotated_examples(analysis)
    if not annotated:
        st.info("Give an example a tag or a note in the other views, and it is counted here.")
        return
    groups = {_ANNOTATED: list(annotated)}
    for example, annotation in annotated.items():
        for tag in annotation.tags:
            groups.setdefault(figures.tag_title(tag), []).append(example)
    browser = ExampleBrowser(session, opened, "tags", groups)
    left, right = st.columns(2, gap="medium")
    with left:
        if len(groups) > 1:
            browser.figure(figures.tags_figure(analysis), "tags")
    with right:
        table = Table.of(rows.annotation_rows(analysis))
        display.table(table, "notes", "They are saved with each run that makes the error.")
    browser.draw()
