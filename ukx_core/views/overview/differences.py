"""The figures of a collection's groups and trends."""

from collections.abc import Mapping, Sequence

import numpy as np

from ukx_core.collection_analysis.analysis import CollectionAnalysis, Themes
from ukx_core.collection_analysis.groups import FALSE_DISCOVERY_RATE, Group, Grouping
from ukx_core.collection_analysis.naming import PhraseCount
from ukx_core.collection_analysis.trends import Trends
from ukx_core.files.table import Cell, Row, Table
from ukx_core.notices import NoticeCode
from ukx_core.rankers.maths import Array
from ukx_core.views.exhibits import Figure
from ukx_core.views.overview.selections import Selections
from ukx_core.views.overview.themes import colour_of
from ukx_core.views.svg.paired import Bar, GroupedBars
from ukx_core.views.svg.timelines import Timeline, Timelines

HOW_TO_READ = (
    "A bar is the share of the documents that have the phrase. Only differences beyond chance are "
    f"shown (Fisher's exact test, at a false discovery rate of {FALSE_DISCOVERY_RATE:.0%})."
)


def phrase_rows(group: Group) -> list[Row]:
    return [
        {
            "group": group.value, "phrase": phrase.text,
            "documents with it": phrase.inside, "documents": len(group.documents),
            "others with it": phrase.outside, "others": len(group.others),
        }
        for phrase in group.phrases
    ]  # fmt: skip


def groups_table(column: str, groups: Sequence[Group]) -> Table:
    def listed(group: Group) -> str:
        return "; ".join(f"{p.text} ({p.inside:,} / {p.outside:,})" for p in group.phrases)

    header = (column, "documents", "phrases (documents with it here / elsewhere)")
    return Table(header, [(each.value, len(each.documents), listed(each)) for each in groups])


def shares_table(themes: Themes, trends: Trends) -> Table:
    header = (trends.unit, "documents", *(f"theme {theme.number}" for theme in themes.themes))
    rows: list[list[Cell]] = [
        [period.label, len(period.documents), *map(period.share_of, themes.themes)]
        for period in trends.periods
    ]
    return Table(header, rows, ".0%")


def plain_groups(grouping: Grouping) -> str:
    """Name the groups that get no figure."""
    plain = [f"{g.value} ({len(g.documents):,})" for g in grouping.groups if not g.phrases]
    is_some = plain and not any(each.code is NoticeCode.NO_DIFFERENCE for each in grouping.notices)
    return f"No phrase sets these groups apart: {', '.join(plain)}." if is_some else ""


def group_figures(
    analysis: CollectionAnalysis, grouping: Grouping, selections: Selections
) -> list[Figure]:
    figures = []
    for group in (each for each in grouping.groups if each.phrases):
        rest = (g.value for g in grouping.groups if np.array_equal(g.documents, group.others))
        others = next(rest, f"all but {group.value}")
        sides = {group.value: group.documents, others: group.others}
        title = f"{grouping.column}: {group.value}"
        figures.append(_phrases_figure(analysis, group, title, sides, selections))
    return figures


def change_figures(
    analysis: CollectionAnalysis, trends: Trends, selections: Selections
) -> list[Figure]:
    earlier, later = trends.halves
    sides = {half.value: half.documents for half in (earlier, later)}
    return [
        _phrases_figure(analysis, half, title, sides, selections)
        for title, half in (("Rising", later), ("Falling", earlier))
        if half.phrases
    ]


def _phrases_figure(
    analysis: CollectionAnalysis,
    group: Group,
    title: str,
    sides: Mapping[str, Array],
    selections: Selections,
) -> Figure:
    """`sides` names the two sets of documents that are compared. One of them is the group."""

    def bar(phrase: PhraseCount, name: str) -> Bar:
        size = len(sides[name])
        having = np.intersect1d(analysis.phrases.documents_with(phrase.column), sides[name])
        pick = selections.add(f"“{phrase.text}” in {name}", having, [phrase.column])
        return Bar(len(having) / size, f"{len(having):,} of {size:,}", pick)

    bars = {phrase.text: [bar(phrase, name) for name in sides] for phrase in group.phrases}
    own = {label: pair[list(sides).index(group.value)].pick for label, pair in bars.items()}
    return Figure(title, GroupedBars(title, list(sides), bars, label_picks=own), phrase_rows(group))


def shares_figure(themes: Themes, trends: Trends, selections: Selections) -> Figure:
    timelines, rows = [], []
    for theme in themes.themes:
        bars, phrases = [], [each.column for each in theme.phrases]
        for period in trends.periods:
            own, share = period.documents_of(theme), period.share_of(theme)
            note = f"{period.label}: {len(own):,} of {len(period.documents):,} ({share:.0%})"
            pick = selections.add(f"Theme {theme.name}, in {period.label}", own, phrases)
            bars.append(Bar(share, note, pick))
            row = {"theme": theme.name, "period": period.label}
            rows.append(row | {"documents": len(own), "share": share})
        highest = f"up to {max(bar.value for bar in bars):.0%}"
        timelines.append(Timeline(theme.name, colour_of(theme), highest, bars))
    labels, gaps = zip(*((each.label, each.follows_gap) for each in trends.periods), strict=True)
    sizes = sorted(len(period.documents) for period in trends.periods)
    spread = f"{sizes[0]:,}" if sizes[0] == sizes[-1] else f"{sizes[0]:,} to {sizes[-1]:,}"
    caption = f"Each theme has its own scale. Documents in a period: {spread}."
    title = f"Each theme's share of the documents, by {trends.unit}"
    return Figure("themes over time", Timelines(title, labels, gaps, timelines), rows, caption)
