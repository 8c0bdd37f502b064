"""What the user can say about how files are to be read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ukx_core.errors import InputError
from ukx_core.files.archives import Allowance


@dataclass(frozen=True)
class ReadOptions:
    columns: Mapping[str, str] = field(default_factory=dict)
    """The user's choice of a column or field, by role."""
    needs: tuple[str, ...] = ("text",)
    """The roles for which a table must have exactly one column."""
    references: bool = True
    header_row: int | None = None
    """The number of the header row, from 1, if the user has given it."""
    allowance: Allowance | None = None
    """Inside an archive, how much more may be expanded."""


class ColumnQuestion(InputError):
    """Only the user can say which column holds something."""

    def __init__(self, problem: str, role: str, columns: Sequence[str]) -> None:
        super().__init__(f"{problem}: {', '.join(columns)}.")
        self.problem, self.role, self.columns = problem, role, tuple(columns)
