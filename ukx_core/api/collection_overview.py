"""What a collection is about: its themes, its groups and its trends."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from ukx_core.api import arguments
from ukx_core.api.open_documents import read
from ukx_core.collection_analysis.analysis import CollectionAnalysis
from ukx_core.collection_analysis.columns import Column, as_value, columns_of, find_column
from ukx_core.collection_analysis.date_columns import date_columns, dates_of
from ukx_core.collection_analysis.groups import Group, Grouping, members_of, pair_of
from ukx_core.collection_analysis.themes import MOST_THEMES
from ukx_core.collection_analysis.trends import Trends
from ukx_core.corpus.local import Corpus
from ukx_core.document import Document
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError, ParameterError
from ukx_core.files.keyphrase_export import DocumentKeyphrases
from ukx_core.files.read_options import NO_COLUMN
from ukx_core.files.table import Table
from ukx_core.notices import Notice, NoticeCode
from ukx_core.text.labels import is_sequence, join_labels
from ukx_core.views.exhibits import Figure, Rows
from ukx_core.views.overview import differences
from ukx_core.views.overview.page import overview_page
from ukx_core.views.overview.selections import Selections
from ukx_core.views.overview.themes import map_figure, theme_rows
from ukx_core.views.page import Html


@dataclass(frozen=True)
class ThemeSummary:
    name: str
    size: int
    phrases: list[str]
    documents: list[str | int]
    """The ids of its documents, the most typical first."""
    typical: list[str | int]
    """The first three of them."""


@dataclass(frozen=True)
class GroupSummary:
    value: str
    size: int
    phrases: list[str]
    counts: list[int]
    """For each phrase, the number of the group's documents that have it."""
    counts_elsewhere: list[int]


@dataclass(frozen=True)
class TrendSummary:
    column: str
    periods: list[str]
    shares: list[list[float]]
    """For each theme, its share of each period's documents."""
    rising: GroupSummary
    """The later half of the documents, and the phrases that it has more of."""
    falling: GroupSummary


class Overview:
    """The result of `overview`. It displays in a notebook."""

    def __init__(
        self,
        _analysis: CollectionAnalysis,
        _count: int | None,
        _grouping: Grouping | None,
        _trends: Trends | None,
    ) -> None:
        self._analysis, self._grouping, self._trends = _analysis, _grouping, _trends
        self._themes = _analysis.themes(_count)

    def with_themes(self, themes: int | None) -> "Overview":
        """Return the overview with another number of themes. No model runs."""
        return Overview(self._analysis, theme_count(themes), self._grouping, self._trends)

    @property
    def themes(self) -> list[ThemeSummary]:
        """The largest theme is first."""
        ids = [document.id for document in self._analysis.documents]
        return [
            ThemeSummary(
                theme.name,
                len(theme.documents),
                [phrase.text for phrase in theme.phrases],
                [ids[position] for position in theme.documents],
                [ids[position] for position in theme.typical],
            )
            for theme in self._themes.themes
        ]

    @property
    def groups(self) -> list[GroupSummary]:
        """A group has no phrases if none sets it apart by more than chance."""
        return list(map(_summary, self._grouping.groups)) if self._grouping else []

    @property
    def trends(self) -> TrendSummary | None:
        if not (self._trends and self._trends.periods):
            return None
        periods, (earlier, later) = self._trends.periods, self._trends.halves
        shares = [[period.share_of(theme) for period in periods] for theme in self._themes.themes]
        labels = [period.label for period in periods]
        return TrendSummary(self._trends.column, labels, shares, _summary(later), _summary(earlier))

    @property
    def notices(self) -> list[str]:
        """What a reader should know, such as which documents were left out."""
        parts = (self._analysis, self._themes, self._grouping, self._trends)
        return [str(notice) for part in parts if part for notice in part.notices]

    def documents(self) -> Rows:
        """Return a row for each document, with its id, its theme and its keyphrases."""
        return Rows(
            {
                "id": each.id,
                "theme": each.theme,
                "keyphrases": join_labels([keyphrase.text for keyphrase in each.keyphrases]),
            }
            for each in self._extractions()
        )

    def figures(self) -> dict[str, Figure]:
        """Return the map and the figures of the groups and the trends, by name."""
        analysis, themes, unused = self._analysis, self._themes, Selections()
        figures = [map_figure(analysis, themes, unused)] if themes.themes else []
        if self._grouping:
            figures += differences.group_figures(analysis, self._grouping, unused)
        if self._trends and self._trends.periods:
            figures.append(differences.shares_figure(themes, self._trends, unused))
            figures += differences.change_figures(analysis, self._trends, unused)
        return {figure.name: figure for figure in figures}

    def html(self, title: str = "Overview") -> Html:
        """Return one HTML page that needs no network. It holds sentences of the documents."""
        return overview_page(title, self._analysis, self._themes, self._grouping, self._trends)

    def to_dict(self) -> dict[str, Any]:
        """Return what `ukx overview --format json` prints."""
        return {
            "themes": list(map(asdict, self.themes)),
            "groups": list(map(asdict, self.groups)),
            "trends": asdict(trends) if (trends := self.trends) else None,
            "left_out": [each.id for each in self._extractions() if not each.theme],
            "notices": self.notices,
        }

    def _extractions(self) -> list[DocumentKeyphrases]:
        return self._themes.added_to(self._analysis.extractions)

    def _repr_html_(self) -> str:
        return self.html()._repr_html_()

    def __repr__(self) -> str:
        themes = Table.of(theme_rows(self._analysis, self._themes))
        tables = [themes] if themes.rows else []
        if self._grouping and self._grouping.groups:
            tables.append(differences.groups_table(self._grouping.column, self._grouping.groups))
        if self._trends and self._trends.periods:
            tables.append(differences.shares_table(self._themes, self._trends))
            tables.append(differences.groups_table(self._trends.column, self._trends.halves))
        notes = "\n".join(f"Note: {notice}" for notice in self.notices)
        return "\n\n".join(filter(None, [*(table.plain() for table in tables), notes]))


def _summary(group: Group) -> GroupSummary:
    return GroupSummary(
        group.value,
        len(group.documents),
        [phrase.text for phrase in group.phrases],
        [phrase.inside for phrase in group.phrases],
        [phrase.outside for phrase in group.phrases],
    )


def overview(
    documents: Any,
    by: str | Iterable[object] | None = None,
    themes: int | None = None,
    *,
    dates: str | Iterable[object] | None = None,
    between: Iterable[object] | None = None,
    text_column: str | None = None,
    model: str | os.PathLike[str] | None = None,
    device: str | None = None,
    **params: Any,
) -> Overview:
    """Return an `Overview` of texts, `Document`s or dicts, of a DataFrame, or of a path.

    `by` makes groups, and has no effect on the themes. It names a column, "folder" or "file", or
    lists a value for each document. `dates` does the same for the trends, and by default a column
    of dates is looked for. `between` names two groups, to compare only with each other.
    `params` are the ranker's, such as `language` and `blocklist`.

        overview(read("answers.csv"), by="country", themes=8)
    """
    if isinstance(documents, str | os.PathLike):
        listed = read(documents, text_column=text_column)
    else:
        listed = arguments.unlabelled(documents, text_column)
    settings = Settings.parse(params.pop("ranker", None), None, arguments.values(params))
    corpus = Corpus(listed, Models.choose(device=device).with_own(model))
    return overview_of(corpus, settings, by, themes, dates, between)


def overview_of(
    corpus: Corpus, settings: Settings, by: Any, themes: Any, dates: Any, between: Any
) -> Overview:
    """The arguments are checked before the slow work starts."""
    count, documents = theme_count(themes), corpus.documents
    columns, others = columns_of(documents), list[Column]()
    by, pair = _column("by", by, columns, documents), _pair(between)
    if pair and not by:
        raise ParameterError("between names two groups, so it needs the column that has them.")
    if pair:
        pair_of(by.name, members_of(dict(enumerate(by.cells))), pair)
    if dates is None:
        dates = by if by and date_columns([by]) else dates_of(documents, columns)
        others = date_columns(columns) if dates in columns and dates is not by else []
    elif isinstance(dates, str) and dates == NO_COLUMN:
        dates = None
    else:
        dates = _column("dates", dates, columns, documents)
    analysis = CollectionAnalysis(corpus, settings)
    trends = dates and analysis.trends(dates)
    if names := ", ".join(f"“{each.name}”" for each in others if each is not dates):
        said = Notice(NoticeCode.COLUMN, f"The trends follow “{dates.name}”, and not {names}.")
        trends = replace(trends, notices=[said, *trends.notices])
    return Overview(analysis, count, by and analysis.groups(by, pair), trends)


def _pair(between: Any) -> tuple[str, ...]:
    pair = tuple(map(as_value, between)) if is_sequence(between) else ()
    if between is not None and len(set(pair)) != 2:
        raise ParameterError(f"between must name two different groups, not {between!r}.")
    return pair


def theme_count(given: Any) -> int | None:
    if (count := arguments.count("themes", given, 1)) and count > MOST_THEMES:
        raise ParameterError(f"There can be at most {MOST_THEMES} themes, not {count:,}.")
    return count


def _column(
    argument: str, given: Any, columns: list[Column], documents: Sequence[Document]
) -> Column | None:
    if given is None:
        return None
    if isinstance(given, str):
        return find_column(columns, given)
    if not is_sequence(given):
        raise InputError(
            f"{argument} must name a column or list a value for each document, not be "
            f"{arguments.kind(given)}."
        )
    if len(cells := tuple(map(as_value, given))) != len(documents):
        raise InputError(f"{argument} has {len(cells):,} values for {len(documents):,} documents.")
    return Column(str(getattr(given, "name", None) or argument), cells)
