"""The one type in which a user's text enters ukx."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

Gold = tuple[tuple[str, ...], ...]
"""One entry for each keyphrase, with all of its wordings."""

_COMMONEST_COLUMNS, _RARE_SHARE = 100, 0.01


@dataclass(frozen=True)
class TableReading:
    """How the header and the columns of a table, or the fields of JSON, were understood."""

    file: str
    columns: tuple[str, ...]
    used: Mapping[str, str]
    """The column of each role. It is "" where the user has said that there is none."""
    first_rows: tuple[tuple[str, ...], ...]
    header_row: int | None = None
    """JSON has none."""
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    """All sheets of its workbook."""
    question_rows: tuple[int, ...] = ()
    """The rows under the header that a survey tool has filled with its questions."""

    @property
    def name(self) -> str:
        return f"{self.file}, sheet {self.sheet}" if self.sheet else self.file

    def __str__(self) -> str:
        roles = ", ".join(f"{role} from “{name}”" for role, name in self.used.items() if name)
        header = f"header in row {self.header_row}; " if self.header_row else ""
        rows = " and ".join(f"row {number}" for number in self.question_rows)
        skipped = f" The survey's questions in {rows} are no documents." if rows else ""
        return f"{self.name}: {header}{roles}.{skipped}"


@dataclass(frozen=True)
class Document:
    """A text with its labels, and with all else that its source held.

    `read` and `load_dataset` return these. To make your own:

        Document("a", "Solar panels need clean glass.", ["solar panel"])
    """

    id: str | int
    text: str = ""
    keyphrases: list[str] = field(default_factory=list)
    """The labels. A label with alternative wordings is listed by its first."""
    stemmed: bool = False
    """Whether the labels are Porter stems."""
    error: str | None = None
    """Why the document could not be read, if it is one of several."""
    wordings: Gold | None = field(default=None, compare=False, repr=False)
    """The source's labels with their alternatives, or None if it had no field for labels."""
    rejected_keyphrases: tuple[str, ...] = field(default=(), repr=False)
    """The phrases that someone has crossed out."""
    partly_marked: bool = field(default=False, repr=False)
    """Whether labels may be missing, so that a phrase without one is not wrong."""
    columns: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """All that its row, object or entry held, by name. Each value fits one cell of a table."""
    source: str = field(default="", compare=False, repr=False)
    """The file that it came from (and the sheet, if several were read), or "dataset/split"."""
    notice: str | None = field(default=None, compare=False, repr=False)
    """What of its file was not read."""
    table: TableReading | None = field(default=None, compare=False, repr=False)
    """Only the first document of a table has this."""
    is_empty_cell: bool = field(default=False, compare=False, repr=False)
    """Whether its row has no text, as when a survey's question is skipped. That is no failure."""

    @property
    def has_source_labels(self) -> bool:
        """Whether `keyphrases` is still the list that `wordings` belongs to."""
        listed = [entry[0] for entry in self.wordings or ()]
        return isinstance(self.keyphrases, list) and self.keyphrases == listed

    @property
    def gold(self) -> Gold | None:
        """The labels as they are scored. Once `keyphrases` changes, no alternatives count."""
        if self.has_source_labels:
            return self.wordings
        return tuple((phrase,) for phrase in self.keyphrases)

    def with_gold(self, gold: Gold | None) -> "Document":
        """Return a copy with these labels and their alternatives."""
        return replace(self, keyphrases=[entry[0] for entry in gold or ()], wordings=gold)


def shared_columns(rows: Sequence[Mapping[str, Any]]) -> list[str]:
    """Name the rows' columns in their order. Of very many, leave out those that few rows have.

    Rows of JSON can each have a field of their own, and a table of those grows quadratically.
    """
    counts = Counter(name for row in rows for name in row)
    commonest = dict(counts.most_common(_COMMONEST_COLUMNS))
    return [n for n, count in counts.items() if n in commonest or count >= _RARE_SHARE * len(rows)]
