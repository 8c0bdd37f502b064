"""The themes, groups and trends of a collection, and the documents that a click on them lists."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

import streamlit as st

from ukx_core.collection_analysis.analysis import Themes
from ukx_core.collection_analysis.columns import Column
from ukx_core.collection_analysis.groups import Grouping
from ukx_core.collection_analysis.themes import default_count
from ukx_core.files.escaping import escape_html
from ukx_core.files.keyphrase_export import DocumentKeyphrases
from ukx_core.files.table import Table
from ukx_core.rankers.interface import Slider
from ukx_core.ui.actions import collection as actions
from ukx_core.ui.actions import navigation
from ukx_core.ui.state.collection_work import Extraction
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import display, inputs, messages, picks
from ukx_core.views.overview.page import Sections, overview_page
from ukx_core.views.overview.selections import Selection, excerpt

_THEMES, _GROUPS, _DATES = "theme-count", "group-column", "date-column"
_SLIDER_END = 30
_DOCUMENT = "Document (click to explore)"


class OverviewTabs:
    """What the visitor has chosen to see of an extraction, in one redraw."""

    def __init__(self, session: Session, extraction: Extraction) -> None:
        self._session, self._extraction, self._analysis = session, extraction, extraction.analysis
        self._most = min(_SLIDER_END, self._analysis.different_texts)
        count = session.state.picks.get(self._pick(_THEMES))
        self._count = count if type(count) is int and 1 <= count <= self._most else None
        self.themes: Themes = extraction.themes(self._count)
        self._by = self._picked_column(_GROUPS, extraction.group_column)
        self._dates = self._picked_column(_DATES, extraction.date_column)
        self._picked = str(session.state.picks.get(self._pick("selection")))
        self._sections = Sections(self._analysis, self.themes, self._picked)
        if isinstance(boxed := session.state.picks.get(self._pick("box")), tuple):
            inside = set(boxed)
            places = self._analysis.map_places() if self.themes.themes else {}
            self._sections.selections.add(actions.BOXED, (at for at in places if str(at) in inside))

    def _pick(self, what: str) -> str:
        return actions.pick_name(self._extraction.key, what)

    def _picked_column(self, what: str, default: Column | None) -> Column | None:
        picked = self._session.state.picks.get(self._pick(what))
        return self._extraction.columns.get(str(picked), default)

    def file(self) -> str:
        extraction = self._extraction
        grouping = self._grouping(self._by) if self._by else None
        trends = extraction.trends(self._dates) if self._dates else None
        return overview_page(extraction.upload.name, self._analysis, self.themes, grouping, trends)

    def panels(self, documents: Sequence[DocumentKeyphrases]) -> dict[str, Callable[[], None]]:
        def panel(draw: Callable[[], str]) -> None:
            with st.container():
                messages.notices(self._analysis.notices)
                html = draw()
            key = self._extraction.key
            on_box = actions.box_documents(key)
            display.markup(html, "overview", actions.list_documents(key), on_box=on_box)
            with st.container(key="listing"):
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
                message = navigation.pick(self._pick(_THEMES))
                inputs.slider(_THEMES, slider, self._count or default, message)
        messages.notices(self.themes.notices)

    def _groups(self) -> str:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            self._column_box(_GROUPS, "Compare the groups of", self._by)
            if self._by and len(self._values(self._by)) > 2:
                first, second = self._pair(self._by)
                self._group_box(self._by, "first", "Show", first, "every group")
                if first:
                    self._group_box(self._by, "second", "Against", second, "all the others")
        if self._by is None:
            st.info("Choose a column of your table, or the folder or file, to compare its groups.")
            return ""
        grouping = self._grouping(self._by)
        messages.notices(grouping.notices)
        return self._sections.groups(grouping)

    def _group_box(
        self, column: Column, side: str, label: str, value: str | None, none: str
    ) -> None:
        message = navigation.pick(self._pick(f"{side} of {column.name}"))
        options = {value: value or none for value in (None, *self._values(column))}
        inputs.select(f"group-{side}", label, value, message, options, width=200)

    def _values(self, column: Column) -> list[str]:
        return sorted(group.value for group in self._extraction.groups(column).groups)

    def _pair(self, column: Column) -> list[str | None]:
        picked = self._session.state.picks
        sides = (picked.get(self._pick(f"{side} of {column.name}")) for side in ("first", "second"))
        first, second = (str(each) if each in self._values(column) else None for each in sides)
        return [first, second if first else None]

    def _grouping(self, column: Column) -> Grouping:
        """Two chosen groups are compared with each other, and one alone with all the others."""
        chosen = tuple(filter(None, dict.fromkeys(self._pair(column))))
        if len(chosen) == 2:
            return self._extraction.groups(column, chosen)
        every = self._extraction.groups(column)
        shown = [group for group in every.groups if not chosen or group.value in chosen]
        return replace(every, groups=shown)

    def _trends(self) -> str:
        self._column_box(_DATES, "Column of years or dates", self._dates)
        if self._dates is None:
            st.info("No column looks like years or dates. If one holds them, choose it.")
            return ""
        trends = self._extraction.trends(self._dates)
        messages.notices(trends.notices)
        return self._sections.trends(trends)

    def _column_box(self, what: str, label: str, column: Column | None) -> None:
        message, names = navigation.pick(self._pick(what)), list(self._extraction.columns)
        shown = column.name if column else ""
        inputs.select(what, label, shown, message, names, placeholder="Choose", width=420)

    def _selected(self, selection: Selection) -> None:
        places = selection.documents
        with st.container(horizontal=True, vertical_alignment="center"):
            heading = f"<b>{escape_html(self._picked)}</b> ({len(places):,})"
            display.markup(f'<p class="selection">{heading}</p>', "selection")
            inputs.button("Show all documents", actions.list_documents(self._extraction.key, None))
            count = "its document" if len(places) == 1 else f"its {len(places):,} documents"
            inputs.jump(f"See {count}", "listing")
        sentence = cache(lambda row: excerpt(self._analysis, places[row], selection.phrases))
        self._list(places, "Sentence", sentence, lambda row: sentence(row).parts[1])

    def _all(self, documents: Sequence[DocumentKeyphrases]) -> None:
        places = sorted(range(len(documents)), key=lambda at: not documents[at].failure)
        self._list(places, "Keyphrases", lambda row: _summary(documents[places[row]]), lambda _: "")

    def _list(
        self,
        places: Sequence[int],
        heading: str,
        last_cell: Callable[[int], str],
        phrase_of: Callable[[int], str],
    ) -> None:
        rows = [(str(self._analysis.documents[at].id), self._theme_of(at)) for at in places]
        picks.paged_table(
            self._session,
            "documents",
            Table((_DOCUMENT, "Theme", heading), rows),
            actions.explore_document(self._extraction.key),
            last_cell=last_cell,
            pick_of=lambda row: f"{places[row]} {phrase_of(row)}",
            page_pick=self._pick("page"),
        )

    def _theme_of(self, position: int) -> int | None:
        theme = self.themes.of_document.get(position)
        return theme.number if theme else None


def _summary(document: DocumentKeyphrases) -> str:
    phrases = "; ".join(keyphrase.text for keyphrase in document.keyphrases)
    return " · ".join(filter(None, (phrases, *document.messages)))
