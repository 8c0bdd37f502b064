"""What the user can say about how files are to be read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any

from ukx_core.document import TableReading
from ukx_core.errors import InputError
from ukx_core.files.archives import Allowance

NO_COLUMN = "none"
"""As the column of a role, it says that no column has that role."""
ROLE_ARGUMENTS = {
    "id": "id_column",
    "title": "title_column",
    "text": "text_column",
    "keyphrases": "keyphrase_column",
    "date": "date_column",
}
"""The roles that a user can give to a column, each with its name in Python."""


@dataclass(frozen=True)
class ReadOptions:
    columns: Mapping[str, str] = field(default_factory=dict)
    """The user's choice of a column or field, by role."""
    needs: tuple[str, ...] = ("text",)
    """The roles for which a table must have exactly one column."""
    references: bool = True
    header_row: int | None = None
    """The number of the header row, from 1, if the user has given it."""
    sheet: str | None = None
    by_file: Mapping[str, "ReadOptions"] = field(default_factory=dict)
    """The columns, header row and sheet of single files, by the ends of their paths."""
    allowance: Allowance | None = None
    """Inside an archive, how much more may be expanded."""

    @classmethod
    def of(cls, arguments: Mapping[str, Any]) -> "ReadOptions":
        """Take the choices for a table from `read`'s arguments, or the flags of the same names."""
        named = {role: arguments.get(argument) for role, argument in ROLE_ARGUMENTS.items()}
        columns = {role: str(name) or NO_COLUMN for role, name in named.items() if name is not None}
        sheet = str(arguments.get("sheet") or "")
        return cls(columns, header_row=arguments.get("header_row"), sheet=sheet or None)

    def for_file(self, name: str) -> "ReadOptions":
        """Put a file's own choices in the place of those for all files."""
        fitting = [each for each in self.by_file if names_file(each, name)]
        if not fitting:
            return self
        own = self.by_file[max(fitting, key=len)]
        return replace(
            self,
            columns={**self.columns, **own.columns},
            header_row=own.header_row or self.header_row,
            sheet=own.sheet or self.sheet,
        )


def names_file(given: str, file: str) -> bool:
    """A file in a folder is known by its path from there, and the user may give more or less."""
    pairs = zip(reversed(PurePath(given).parts), reversed(PurePath(file).parts), strict=False)
    return all(one == other for one, other in pairs)


class ColumnQuestion(InputError):
    """Only the user can say which column holds something."""

    def __init__(self, problem: str, role: str, table: TableReading, among: Sequence[str]) -> None:
        sheets = f" Its sheets are {', '.join(table.sheets)}." if len(table.sheets) > 1 else ""
        super().__init__(f"{problem}: {', '.join(among)}.{sheets}")
        self.problem, self.role, self.table = problem, role, table
        self.others: list[TableReading] = []
        """The tables of the other files, if none of those could be read either."""
