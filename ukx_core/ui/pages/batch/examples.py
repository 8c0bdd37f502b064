"""Step through the examples behind a bar, tag them, and open one in Explore."""

from dataclasses import replace

import streamlit as st

from ukx_core.error_analysis import annotations, rows
from ukx_core.error_analysis.analysis import Example
from ukx_core.error_analysis.note_store import StoreError
from ukx_core.errors import ModelError
from ukx_core.evaluation.meaning import encoders, nearest_gold
from ukx_core.evaluation.run import Annotation, Run
from ukx_core.files.table import Table
from ukx_core.ui.actions import examples as actions
from ukx_core.ui.state.error_work import ErrorWork
from ukx_core.ui.state.examples import ExamplePlace, document_key
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import display, download_offers, inputs, messages, picks
from ukx_core.views.example import example_html, phrases_html
from ukx_core.views.exhibits import Figure
from ukx_core.views.svg.canvas import Picks


def figure(place: ExamplePlace, shown: Figure, key: str) -> None:
    """Show a figure whose bars lead to their examples."""
    display.figure(shown, key, Picks(place.groups, place.group), actions.go_to(place.view))


def browser(session: Session, place: ExamplePlace, remark: str = "") -> None:
    with st.container(border=True):
        _navigation(place)
        if (example := place.example) is None:
            st.caption("There are none.")
            return
        _annotation(session, place, example)
        with st.container():
            if remark:
                messages.caption(remark)
        analysis = place.opened.analysis
        pick_phrase = actions.pick_phrase(place.view, document_key(place.opened, example))
        # A saved run's lists still show if its dataset is not on this machine.
        with st.container(), messages.showing_errors():
            rankings = session.visitor.work(ErrorWork).rankings(session, example.position)
            display.markup(example_html(analysis, example, rankings), "example", pick_phrase)
            _links_to_explore(place)
        display.markup(phrases_html(analysis, example.position), "judged", pick_phrase)
    label = "These examples as a list"
    picks.section(session, "example-list", label, lambda: _list(session, place))


def _navigation(place: ExamplePlace) -> None:
    count, message = len(place.examples), actions.go_to(place.view)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        inputs.select("group", "Examples (or click a bar)", place.group, message, [*place.groups])
        for label, by in (("Previous", -1), ("Next", 1)):
            is_at_end = not 0 <= place.number + by < count
            message = actions.step(place.view, by)
            inputs.button(label, message, disabled=is_at_end, key=f"example-{label.lower()}")
        # Its width is fixed, or the buttons would move as the number grows.
        st.markdown(f"{min(place.number + 1, count):,} of {count:,}", width=110)


def _annotation(session: Session, place: ExamplePlace, example: Example) -> None:
    work, key = session.visitor.work(ErrorWork), place.note_key(example)
    problem = work.problem if work.unsaved else ""
    try:
        notes = place.notes()
        saved, known_tags = notes.on(example), sorted(notes.tag_counts())
    except StoreError as error:
        saved, known_tags, problem = Annotation(key.id, key.phrase), [], str(error)
    annotation, shown = work.with_unsaved(key, saved), actions.on_screen(session, place.view, key)
    tags, note = st.columns([2, 3])
    with tags:
        inputs.chips(
            "example-tags",
            "Tags",
            annotation.tags,
            actions.tag(shown),
            known_tags,
            placeholder="Type a tag",
            longest=annotations.MAX_TAG_CHARACTERS,
            hides_label=True,
        )
    with note:
        inputs.text_box(
            "note",
            "Note",
            annotation.note.replace("\n", " "),
            actions.type_note(shown),
            placeholder="Your note on this example",
            longest=annotations.MAX_NOTE_CHARACTERS,
            hides_label=True,
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        if work.unsaved:
            messages.error(f"Your latest tags and notes are not saved. {problem}")
            inputs.button("Try again", actions.save_notes())
        elif problem:
            messages.error(problem)


def _links_to_explore(place: ExamplePlace) -> None:
    analysis = place.opened.analysis
    with st.container(horizontal=True):
        for system, (name, run) in enumerate(zip(analysis.names, analysis.runs, strict=True)):
            if run.settings:
                message = actions.open_in_explore(place.view, system)
                inputs.button(f"Open in Explore with {name}", message, icon="open_in_new")


def _list(session: Session, place: ExamplePlace) -> None:
    analysis, device = place.opened.analysis, session.models.device
    table = Table.of([rows.example_row(analysis, each) for each in place.examples], analysis.about)
    phrases = [annotations.judged_phrase(analysis, each) for each in place.examples]

    def nearest(row: int) -> str:
        if (phrase := phrases[row]) is None or phrase.is_gold:
            return ""
        outcome = analysis.runs[0].outcomes[phrase.position]
        return "{} ({:.2f})".format(*nearest_gold(outcome, phrase.text, device))

    all_wrong = all(phrase and not phrase.is_gold for phrase in phrases)
    has_nearest = all_wrong and _has_encoders(analysis.runs[0], device)
    header = [*table.header, "nearest gold (cosine)"] if has_nearest else table.header
    picks.paged_table(
        session,
        "examples",
        replace(table, header=header),
        actions.go_to(place.view, place.group),
        last_cell=nearest if has_nearest else None,
    )
    with st.container(horizontal=True):
        display.download_csv("Examples as CSV", "examples.csv", lambda: table)
        display.download("Examples as LaTeX", "examples.tex", table.latex)


def _has_encoders(run: Run, device: str) -> bool:
    try:
        encoders(run, device)
    except ModelError as error:
        messages.caption(f"The nearest gold phrases need a model. {error}")
        download_offers.offer_remedy(error)
        return False
    return True
