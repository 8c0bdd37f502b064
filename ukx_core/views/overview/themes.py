"""The themes of a collection, as a list and on a map."""

import numpy as np

from ukx_core.collection_analysis.analysis import CollectionAnalysis, Themes
from ukx_core.collection_analysis.naming import PhraseCount
from ukx_core.collection_analysis.themes import Theme
from ukx_core.files.escaping import escape_html
from ukx_core.files.table import Row, Table
from ukx_core.views.exhibits import Figure, table_links
from ukx_core.views.overview.selections import Selections
from ukx_core.views.svg.cluster_map import Cluster, ClusterMap

# Twelve colours cannot all be told apart by everyone, so a theme always shows its number too.
_COLOURS = (
    "#3f83e0", "#e8821e", "#009e73", "#cc79a7", "#8f6ad6", "#d6453d", "#56b4e9", "#b8a400",
    "#9c6b4f", "#6fb52c", "#8a8f99", "#e04fc4",
)  # fmt: skip
_OPENING = 160


def colour_of(theme: Theme) -> str:
    return _COLOURS[(theme.number - 1) % len(_COLOURS)]


def theme_rows(analysis: CollectionAnalysis, themes: Themes) -> list[Row]:
    return [
        {
            "theme": theme.number,
            "documents": len(theme.documents),
            "phrases": "; ".join(phrase.text for phrase in theme.phrases),
            "most typical": "; ".join(str(analysis.documents[at].id) for at in theme.typical),
        }
        for theme in themes.themes
    ]


def themes_html(
    analysis: CollectionAnalysis, themes: Themes, selections: Selections, picked: str | None = None
) -> str:
    def clickable(pick: str, kind: str, tip: str = "") -> str:
        classes = f"{kind} selected" if pick == picked else kind
        about = f' data-tip="{escape_html(tip)}"' if tip else ""
        return f'class="{classes}" tabindex="0" data-pick="{escape_html(pick)}"{about}'

    def chip(theme: Theme, phrase: PhraseCount) -> str:
        pick = _phrase_pick(analysis, theme, phrase, selections)
        tip = f"Documents with it: {phrase.inside:,} in this theme, {phrase.outside:,} in others"
        return f"<span {clickable(pick, 'chip', tip)}>{escape_html(phrase.text)}</span>"

    rows = []
    for theme in themes.themes:
        phrases = " ".join(chip(theme, phrase) for phrase in theme.phrases)
        opening = " ".join(analysis.documents[theme.documents[0]].text[:_OPENING].split())
        width = len(theme.documents) / len(themes.themes[0].documents)
        colour = colour_of(theme)
        rows.append(
            f"<tr {clickable(_theme_pick(theme, selections), 'theme')}>"
            f'<td class="number"><b style="border-color: {colour}">{theme.number}</b></td>'
            f'<td>{phrases}<div class="typical">{escape_html(opening)}</div></td>'
            f'<td class="number">{len(theme.documents):,}'
            f'<div class="bar" style="width: {width:.0%}; background: {colour}"></div></td></tr>'
        )
    header = '<th colspan="2">Theme, with its phrases and its most typical document</th>'
    header += '<th class="number">Documents</th>'
    caption = "Click a theme or a phrase for its documents."
    links = table_links("themes", Table.of(theme_rows(analysis, themes)), caption)
    return f'<table class="themes"><tr>{header}</tr>{"".join(rows)}</table>{links}'


def map_figure(
    analysis: CollectionAnalysis, themes: Themes, selections: Selections, picked: str | None = None
) -> Figure:
    """The documents of a selection that is `picked` stand out."""
    places, clusters, rows, point_picks = analysis.map_places(), [], [], {}
    for theme in themes.themes:
        if not (shown := [at for at in theme.documents.tolist() if at in places]):
            continue
        for at in shown:
            identity, (x, y) = analysis.documents[at].id, places[at].tolist()
            title = f"Document {identity}, in theme {theme.number}"
            point_picks[at] = selections.add(title, [at], (each.column for each in theme.phrases))
            rows.append({"id": identity, "theme": theme.number, "x": x, "y": y})
        label = " ".join([f"{theme.number}.", *(each.text for each in theme.phrases[:1])])
        points, picks = np.array([places[at] for at in shown]), [point_picks[at] for at in shown]
        clusters.append(
            Cluster(label, colour_of(theme), _theme_pick(theme, selections), points, picks, shown)
        )
    lit = None
    if picked and picked in selections:
        lit = {point_picks[at] for at in selections[picked].documents if at in point_picks}
    caption = "Similar documents lie close together. The axes have no meaning."
    if len(places) < analysis.different_texts:
        caption += f" It shows {len(places):,} of the {len(analysis.usable):,} documents."
    elif len(places) < len(analysis.usable):
        caption += " Documents with the same text share a point."
    return Figure("map", ClusterMap("Documents by theme", clusters, lit), rows, caption)


def _theme_pick(theme: Theme, selections: Selections) -> str:
    title = f"Theme {theme.name}, with its most typical documents first"
    return selections.add(title, theme.documents, (each.column for each in theme.phrases))


def _phrase_pick(
    analysis: CollectionAnalysis, theme: Theme, phrase: PhraseCount, selections: Selections
) -> str:
    having = analysis.phrases.documents_with(phrase.column)
    own = theme.documents[np.isin(theme.documents, having)]
    title = f"“{phrase.text}”, in theme {theme.number} and then in the others"
    return selections.add(title, [*own, *np.setdiff1d(having, own)], [phrase.column])
