"""The files in a page's box, with what the visitor has said about how to read them.

They stay on the server, so they outlast a change of page and a reload.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ukx_core.collection_analysis.columns import columns_of
from ukx_core.collection_analysis.date_columns import date_columns
from ukx_core.document import Document, TableReading
from ukx_core.errors import InputError
from ukx_core.files import fields
from ukx_core.files.kept_columns import OwnTable
from ukx_core.files.read_options import NO_COLUMN, ColumnQuestion, ReadOptions
from ukx_core.files.reading import read_path, read_uploads
from ukx_core.text.detection import detect
from ukx_core.ui.hosting import memory
from ukx_core.ui.state.results import PageWork


@dataclass(frozen=True, eq=False)
class ReceivedFile:
    """It counts in its visitor's account for as long as it exists."""

    name: str
    content: bytes
    claim: memory.Claim


@dataclass(frozen=True)
class Source:
    """Files, or else a path on the owner's machine."""

    files: tuple[ReceivedFile, ...] = ()
    path: str = ""
    options: ReadOptions = field(default_factory=ReadOptions)

    @property
    def name(self) -> str:
        if len(self.files) > 1:
            return f"{len(self.files)} files"
        return self.files[0].name if self.files else Path(self.path).name


@dataclass(frozen=True, eq=False)
class Upload:
    name: str
    documents: Sequence[Document]
    table: OwnTable

    @classmethod
    def of(
        cls,
        name: str,
        documents: Sequence[Document],
        account: memory.Account,
        options: ReadOptions,
        content: Callable[[], bytes] | None = None,
    ) -> "Upload":
        upload = cls(name, documents, OwnTable.of(name, documents, options, content))
        account.hold(upload, memory.of_documents(documents))
        return upload

    @cached_property
    def languages(self) -> set[str]:
        return {detect(document.text) for document in self.documents}

    @cached_property
    def tables(self) -> dict[str, TableReading]:
        """Of a workbook's sheets, the first stands for all."""
        found: dict[str, TableReading] = {}
        for table in filter(None, (document.table for document in self.documents)):
            found.setdefault(table.file, table)
        return found

    @cached_property
    def date_column(self) -> str | None:
        """Name the column that gives the dates of any table for which the visitor chose none."""
        return next((each.name for each in date_columns(columns_of(self.documents))), None)

    @cached_property
    def fingerprint(self) -> int:
        rows = ((each.id, each.text, *map(str, each.columns.items())) for each in self.documents)
        return hash((*rows, *(table.used.get("date") for table in self.tables.values())))

    @property
    def is_marks_file(self) -> bool:
        return bool(fields.find("partial", self.documents[0].columns, ReadOptions()))


class UploadBox(PageWork):
    """Files that are refused, or that need an answer, leave the last good ones in use."""

    needs: tuple[str, ...] = ("text",)
    roles: tuple[str, ...] = ("text", "title", "id", "keyphrases")
    """Those that the visitor can give to a column."""

    def __init__(self, account: memory.Account) -> None:
        super().__init__(account)
        self.upload: Upload | None = None
        self.source: Source | None = None
        """Where `upload` came from."""
        self.unread: Source | None = None
        """What was chosen last, if it could not be read."""
        self.problem: InputError | None = None
        self.tables: dict[str, TableReading] = {}
        """How each table of what was chosen last was read, by its file's name."""

    @property
    def latest(self) -> Source | None:
        return self.unread or self.source

    def tables_like(self, file: str) -> list[str]:
        """Name the other tables that have all the columns that were chosen for this one."""
        own = self.latest.options.by_file.get(file) if self.latest else None
        chosen = set(own.columns.values()) - {NO_COLUMN} if own else None
        others = (table for table in self.tables.values() if table.file != file)
        return [each.file for each in others if chosen is not None and chosen <= set(each.columns)]

    def new_source(self, files: Sequence[ReceivedFile] = (), path: str = "") -> Source:
        self.tables = {}
        return Source(tuple(files), path, ReadOptions(needs=self.needs))

    def read(self, source: Source, accept: Callable[[Upload], None]) -> None:
        """Read a source and use it, unless `accept` raises an `InputError`."""
        try:
            upload = self._read(source)
            self.tables |= upload.tables
            accept(upload)
        except InputError as error:
            self.refuse(error, source)
            return
        self.upload, self.source, self.unread, self.problem = upload, source, None, None

    def refuse(self, problem: InputError, source: Source | None = None) -> None:
        # The error's frames and its cause would keep the files in memory.
        problem.__traceback__ = problem.__cause__ = problem.__context__ = None
        self.problem, self.unread = problem, None if isinstance(problem, memory.NoRoom) else source
        if isinstance(problem, ColumnQuestion):
            self.tables |= {table.file: table for table in (problem.table, *problem.others)}

    def dismiss(self) -> None:
        """Forget what could not be read."""
        self.unread = self.problem = None
        self.tables = dict(self.upload.tables) if self.upload else {}

    def empty(self) -> None:
        self.upload = self.source = None
        self.dismiss()

    def _read(self, source: Source) -> Upload:
        files, options = source.files, source.options
        if not files:
            path = Path(source.path)
            documents = read_path(source.path, options)
            content = path.read_bytes if path.is_file() else None
            return Upload.of(source.name, documents, self.account, options, content)
        contents = {file.name: file.content for file in files}
        if len(contents) < len(files):
            raise InputError("Two of the files have the same name. Rename one.")
        with self.account.reserved(memory.of_reading(sum(map(len, contents.values())))):
            documents = read_uploads(contents, options)
        content = (lambda: files[0].content) if len(files) == 1 else None
        return Upload.of(source.name, documents, self.account, options, content)


def reading_pick(box: str) -> str:
    """Name the pick that says whether a box shows its tables' first rows."""
    return f"{box}-reading"


class DocumentBox(UploadBox):
    """The file whose text is in the paste box."""


class CollectionBox(UploadBox):
    """The documents that Collection reads."""

    roles = (*UploadBox.roles, "date")


class LabelledBox(UploadBox):
    needs = ("text", "keyphrases")


class PredictionsBox(UploadBox):
    """It holds a file only while that is refused. One that is read stands among the systems."""

    needs, roles = (), ("predictions",)
