"""The sections of an overview, and all of them as one HTML file that needs no network."""

import json
from collections.abc import Iterable

from ukx_core.collection_analysis.analysis import CollectionAnalysis, Themes
from ukx_core.collection_analysis.groups import Grouping
from ukx_core.collection_analysis.trends import Trends
from ukx_core.files.escaping import escape_html
from ukx_core.system.paths import script_module
from ukx_core.views.exhibits import Figure, figure_html
from ukx_core.views.overview import differences
from ukx_core.views.overview.selections import Selections, excerpt
from ukx_core.views.overview.themes import map_figure, themes_html
from ukx_core.views.page import Html, page, paragraphs
from ukx_core.views.svg.canvas import Picks

_DIALOG = (
    '<dialog><form method="dialog"><h3></h3><button>Close</button></form><table><thead><tr>'
    "<th>Document</th><th>Theme</th><th>Sentence</th></tr></thead><tbody></tbody></table></dialog>"
)


class Sections:
    """It draws the sections, and collects what a click in them leads to."""

    def __init__(self, analysis: CollectionAnalysis, themes: Themes, picked: str | None = None):
        """Only the app says what is `picked`, if only with an empty string."""
        self._analysis, self._themes, self._picked = analysis, themes, picked
        self.selections = Selections()

    def themes(self) -> str:
        if not self._themes.themes:
            return ""
        drawn = self._analysis, self._themes, self.selections, self._picked
        listed = themes_html(*drawn)
        return f'<div class="beside"><div>{listed}</div>{self._figures([map_figure(*drawn)])}</div>'

    def groups(self, grouping: Grouping) -> str:
        figures = differences.group_figures(self._analysis, grouping, self.selections)
        if not figures:
            return _remarks(differences.plain_groups(grouping))
        remarks = _remarks(differences.HOW_TO_READ, differences.plain_groups(grouping))
        return f'{remarks}<div class="panels">{self._figures(figures)}</div>'

    def trends(self, trends: Trends) -> str:
        if not trends.periods:
            return ""
        shares = self._figures([differences.shares_figure(self._themes, trends, self.selections)])
        changes = differences.change_figures(self._analysis, trends, self.selections)
        remark = _remarks(differences.HOW_TO_READ) if changes else ""
        return f'<div class="panels">{shares}<div>{self._figures(changes)}{remark}</div></div>'

    def _figures(self, figures: Iterable[Figure]) -> str:
        picks = Picks(self.selections, self._picked)
        return "".join(
            figure_html(figure, picks, in_app=self._picked is not None) for figure in figures
        )


def _remarks(*texts: str) -> str:
    return f'<p class="remark">{escape_html(" ".join(texts).strip())}</p>'


def overview_page(
    title: str,
    analysis: CollectionAnalysis,
    themes: Themes,
    grouping: Grouping | None,
    trends: Trends | None,
) -> Html:
    sections = Sections(analysis, themes)
    body = f"<h1>{escape_html(title)}</h1>{paragraphs(analysis.notices)}"
    body += f"<h2>Themes of {len(analysis.usable):,} documents</h2>"
    body += paragraphs(themes.notices) + sections.themes()
    if grouping:
        body += f"<h2>Groups by {escape_html(grouping.column)}</h2>"
        body += paragraphs(grouping.notices) + sections.groups(grouping)
    if trends:
        body += f"<h2>Trends by {escape_html(trends.column)}</h2>"
        body += paragraphs(trends.notices) + sections.trends(trends)
    # Without "<", no text can end the script element.
    data = json.dumps(_listings(analysis, themes, sections.selections)).replace("<", "\\u003c")
    body += f'{_DIALOG}<script type="application/json" id="listings">{data}</script>'
    body += f'<script type="module">{script_module("pictures/overview_file.js")}</script>'
    return page(title, body, "body { max-width: 72rem }")


def _listings(analysis: CollectionAnalysis, themes: Themes, selections: Selections) -> object:
    """Many selections list the same row, which is stored once."""
    rows: dict[tuple[str, ...], int] = {}
    listed = {}
    for title, selection in selections.items():
        listed[title] = list[int]()
        for at in selection.documents:
            found = excerpt(analysis, at, selection.phrases)
            row = str(analysis.documents[at].id), str(themes.of_document[at].number), *found.parts
            listed[title].append(rows.setdefault(row, len(rows)))
    return {"rows": list(rows), "selections": listed}
