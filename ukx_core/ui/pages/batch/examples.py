"""Step through the examples behind a bar, tag them, and open one in Explore."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from ukx_core.error_analysis import annotations, rows
from ukx_core.error_analysis.analysis import Example
from ukx_core.error_analysis.buckets import Buckets
from ukx_core.errors import InputError, ModelError, UkxError
from ukx_core.evaluation.meaning import encoders, nearest_gold
from ukx_core.evaluation.run import Run
from ukx_core.files.escaping import escape_markdown
from ukx_core.files.table import Table
from ukx_core.ui.state.app_state import AppState
from ukx_core.ui.state.error_work import OpenAnalysis
from ukx_core.ui.state.history import NEW_TEXT
from ukx_core.ui.state.reference import References
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import display, download_offers, inputs, layout, messages, picks
from ukx_core.views.example import example_html, phrases_html
from ukx_core.views.exhibits import Figure
from ukx_core.views.svg.canvas import Picks


class ExampleBrowser:
    """Each view has its own place. That is a pick, so it outlasts a visit to another page."""

    def __init__(
        self,
        session: Session,
        opened: OpenAnalysis,
        view: str,
        groups: Buckets,
        default: str | None = None,
    ) -> None:
        self.session, self.opened, self.view, self.groups = session, opened, view, groups
        self.analysis = opened.analysis
        self.group, self.number = default or next(iter(groups)), 0
        match session.state.picks.get(f"{view}-place"):
            case (group, number) if group in groups and number.isdecimal():
                self.group, self.number = (
                    group,
                    min(int(number[:9]), max(len(groups[group]) - 1, 0)),
                )
        self.examples = groups[self.group]
        self.example = self.examples[self.number] if self.examples else None
        match session.state.picks.get(f"{view}-phrase"):
            case (document, phrase) if self.example and document == self._document(self.example):
                self.example = self.example._replace(phrase=phrase)

    def _document(self, example: Example) -> str:
        return f"{self.analysis.runs[0].data.fingerprint} {example.position}"

    def go_to(self, group: str, number: int = 0) -> None:
        self.session.pick(f"{self.view}-place", (group, str(number)))
        self.session.pick(f"{self.view}-phrase", None)

    def figure(self, shown: Figure, key: str) -> None:
        """Show a figure whose bars lead to their examples."""
        display.figure(shown, key, Picks(self.groups, self.group), self.go_to)

    def draw(self, remark: str = "") -> None:
        with st.container(border=True):
            self._navigation()
            with st.container():
                if remark:
                    messages.caption(remark)
            if (example := self.example) is None:
                st.caption("There are none.")
                return

            def pick_phrase(phrase: str) -> None:
                self.session.pick(f"{self.view}-phrase", (self._document(example), phrase))

            self._annotation(example)
            # A saved run's lists still show if its dataset is not on this machine.
            with st.container(), messages.showing_errors():
                rankings = self.opened.rankings(example.position)
                display.markup(
                    example_html(self.analysis, example, rankings), "example", pick_phrase
                )
                self._links_to_explore(example)
            display.markup(phrases_html(self.analysis, example.position), "judged", pick_phrase)
        picks.section(self.session, "example-list", "These examples as a list", self._list)

    def _navigation(self) -> None:
        count = len(self.examples)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            inputs.bound(
                st.selectbox, "Examples (or click a bar)",
                f"{self.view}-group", self.group, self.go_to, options=list(self.groups),
            )  # fmt: skip
            for label, number in (("Previous", self.number - 1), ("Next", self.number + 1)):
                st.button(
                    label, on_click=self.go_to, args=(self.group, number),
                    disabled=not 0 <= number < count,
                )  # fmt: skip
            st.markdown(f"{min(self.number + 1, count):,} of {count:,}", width="content")

    def _annotation(self, example: Example) -> None:
        annotation, memory = annotations.annotation_of(self.analysis, example), inputs.page_memory()

        def change(field: str, value: Any) -> None:
            try:
                self.opened.annotate(example, **{field: value})
            except UkxError as error:
                memory["not annotated"] = str(error)

        # Each example has its own boxes, so that what is typed can never land on the next one.
        key = f"{self._document(example)}-{hash(example.phrase)}"
        tags, note = st.columns([2, 3])
        with tags:
            inputs.bound(
                st.multiselect, "Tags", f"tags-{key}", list(annotation.tags),
                partial(change, "tags"), accept_new_options=True,
                options=sorted(annotations.tag_counts(self.analysis)),
                placeholder="Tags: pick one, or type your own", label_visibility="collapsed",
            )  # fmt: skip
        with note:
            inputs.bound(
                st.text_input, "Note", f"note-{key}", annotation.note, partial(change, "note"),
                max_chars=annotations.MAX_NOTE_CHARACTERS, placeholder="Your note on this example",
                label_visibility="collapsed",
            )  # fmt: skip
        with st.container():
            if problem := memory.pop("not annotated", None):
                messages.error(problem)

    def _links_to_explore(self, example: Example) -> None:
        with st.container(horizontal=True):
            for name, run in zip(self.analysis.names, self.analysis.runs, strict=True):
                label = escape_markdown(f"Open in Explore with {name}")
                if run.settings and st.button(label, icon=":material/open_in_new:"):
                    self._open_in_explore(run, example)

    def _open_in_explore(self, run: Run, example: Example) -> None:
        """Use the run's settings, model and collection, so that the document ranks as it did."""
        assert run.settings is not None
        if run.settings.problem:
            raise InputError(f"This run's ranking cannot be made here. {run.settings.problem}")
        documents, settings = self.analysis.dataset.documents, run.settings
        reference = self.session.visitor.work(References).add(run.data.title, documents)

        def opened(state: AppState) -> AppState:
            shown = state.opened_error(documents[example.position], settings, example.phrase)
            return shown.with_fields(reference=reference).with_models(run.models)

        self.session.change(NEW_TEXT, opened)
        st.switch_page(layout.EXPLORE)

    def _list(self) -> None:
        table = Table.of([rows.example_row(self.analysis, each) for each in self.examples])
        phrases = [annotations.judged_phrase(self.analysis, each) for each in self.examples]
        device = self.session.models.device

        def nearest(row: int) -> str:
            if (phrase := phrases[row]) is None or phrase.is_gold:
                return ""
            outcome = self.analysis.runs[0].outcomes[phrase.position]
            return "{} ({:.2f})".format(*nearest_gold(outcome, phrase.text, device))

        all_wrong = all(phrase and not phrase.is_gold for phrase in phrases)
        has_nearest = all_wrong and _has_encoders(self.analysis.runs[0], device)
        header = [*table.header, "nearest gold (cosine)"] if has_nearest else table.header
        picks.paged_table(
            self.session, "examples", replace(table, header=header),
            partial(self.go_to, self.group), nearest if has_nearest else None,
        )  # fmt: skip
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
