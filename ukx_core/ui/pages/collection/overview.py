"""The themes, groups and trends of a collection, and the documents that a click on them lists."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from ukx_core.collection_analysis.analysis import Themes
from ukx_core.collection_analysis.columns import Column
from ukx_core.collection_analysis.themes import default_count
from ukx_core.files.escaping import escape_html
from ukx_core.files.keyphrase_export import DocumentKeyphrases
from ukx_core.files.table import Table
from ukx_core.rankers.interface import Slider
from ukx_core.ui.pages.collection.work import Extraction
from ukx_core.ui.state.app_state import MAIN, SELECTED, AppState
from ukx_core.ui.state.choices import RankerChoices
from ukx_core.ui.state.history import NEW_TEXT
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import display, inputs, layout, messages, picks
from ukx_core.views.overview.page import Sections, overview_page
from ukx_core.views.overview.selections import Selection, excerpt

_THEMES, _GROUPS, _DATES = "theme-count", "group-column", "date-column"
_SELECTION, _LIST = "collection-selection", "documents"
_SLIDER_END = 30
_DOCUMENT = "Document (click to explore)"


class OverviewTabs:
    """What the visitor has chosen to see of an extraction, in one redraw."""

    def __init__(self, session: Session, extraction: Extraction) -> None:
        self._session, self._extraction, self._analysis = session, extraction, extraction.analysis
        self._most = min(_SLIDER_END, self._analysis.different_texts)
        count = session.state.picks.get(_THEMES)
        self._count = count if type(count) is int and 1 <= count <= self._most else None
        self.themes: Themes = extraction.themes(self._count)
        self._by = self._picked_column(_GROUPS, extraction.group_column)
        self._dates = self._picked_column(_DATES, extraction.date_column)
        self._picked = str(session.state.picks.get(_SELECTION))
        self._sections = Sections(self._analysis, self.themes, self._picked)

    def _picked_column(self, name: str, default: Column | None) -> Column | None:
        return self._extraction.columns.get(str(self._session.state.picks.get(name)), default)

    def file(self) -> str:
        extraction = self._extraction
        grouping = extraction.groups(self._by) if self._by else None
        trends = extraction.trends(self._dates) if self._dates else None
        return overview_page(extraction.upload.name, self._analysis, self.themes, grouping, trends)

    def panels(self, documents: Sequence[DocumentKeyphrases]) -> dict[str, Callable[[], None]]:
        def panel(draw: Callable[[], str]) -> None:
            messages.notices(self._analysis.notices)
            display.markup(draw(), "overview", self._select)
            if selection := self._sections.selections.get(self._picked):
                self._selected(selection)
            else:
                self._all(documents)

        drawn = {"Themes": self._themes, "Groups": self._groups, "Trends": self._trends}
        return {name: partial(panel, draw) for name, draw in drawn.items()}

    def _themes(self) -> str:
        self._slider()
        return self._sections.themes()

    def _slider(self) -> None:
        if self._most > 1:
            default = default_count(self._analysis.different_texts)
            slider = Slider("themes", default, 1, self._most, 1, label="Number of themes")
            with st.container(width=420):
                inputs.slider(slider, self._count or default, partial(self._session.pick, _THEMES))
        messages.notices(self.themes.notices)

    def _groups(self) -> str:
        self._column_box(_GROUPS, "Compare the groups of", self._by)
        if self._by is None:
            st.info("Choose a column of your table, or the folder or file, to compare its groups.")
            return ""
        grouping = self._extraction.groups(self._by)
        messages.notices(grouping.notices)
        return self._sections.groups(grouping)

    def _trends(self) -> str:
        self._column_box(_DATES, "Column of years or dates", self._dates)
        if self._dates is None:
            st.info("No column looks like years or dates. If one holds them, choose it.")
            return ""
        trends = self._extraction.trends(self._dates)
        messages.notices(trends.notices)
        return self._sections.trends(trends)

    def _column_box(self, name: str, label: str, column: Column | None) -> None:
        inputs.bound(
            st.selectbox, label, name, column and column.name, partial(self._session.pick, name),
            options=list(self._extraction.columns), width=420,
        )  # fmt: skip

    def _select(self, title: str | None) -> None:
        self._session.pick(_SELECTION, title)
        self._session.pick(f"{_LIST}-page", 1)

    def _selected(self, selection: Selection) -> None:
        places = selection.documents
        with st.container(horizontal=True, vertical_alignment="center"):
            heading = f"<b>{escape_html(self._picked)}</b> ({len(places):,})"
            display.markup(f'<p class="selection">{heading}</p>', "selection")
            st.button("Show all documents", on_click=self._select, args=(None,))
        rows = [(str(self._analysis.documents[at].id), self._theme_of(at)) for at in places]
        table = Table((_DOCUMENT, "Theme", "Sentence"), rows)
        sentence = partial(excerpt, self._analysis, phrases=selection.phrases)
        row = self._clicked_row(table, lambda row: sentence(places[row]))
        if row is not None:
            self._explore(places[row], sentence(places[row]).parts[1])

    def _all(self, documents: Sequence[DocumentKeyphrases]) -> None:
        places = sorted(range(len(documents)), key=lambda at: not documents[at].failure)
        rows = [(str(documents[at].id), self._theme_of(at)) for at in places]
        table = Table((_DOCUMENT, "Theme", "Keyphrases"), rows)
        row = self._clicked_row(table, lambda row: _summary(documents[places[row]]))
        if row is not None:
            self._explore(places[row])

    def _theme_of(self, position: int) -> int | None:
        theme = self.themes.of_document.get(position)
        return theme.number if theme else None

    def _clicked_row(self, table: Table, last_cell: Callable[[int], str]) -> int | None:
        """A page can be changed only from the script, and not from a click's callback."""
        memory = inputs.page_memory()
        picks.paged_table(self._session, _LIST, table, lambda n: memory.update(row=n), last_cell)
        row: int | None = memory.pop("row", None)
        return row if row is not None and row < len(table.rows) else None

    def _explore(self, position: int, phrase: str = "") -> None:
        def opened(state: AppState) -> AppState:
            shown = state.opened_document(self._analysis.documents[position])
            shown = shown.with_choices(MAIN, RankerChoices.with_values, state.draft.values)
            return shown.with_pick(SELECTED, phrase or None)

        self._session.change(NEW_TEXT, opened)
        st.switch_page(layout.EXPLORE)


def _summary(document: DocumentKeyphrases) -> str:
    phrases = "; ".join(keyphrase.text for keyphrase in document.keyphrases)
    return " · ".join(filter(None, (phrases, *document.messages)))
