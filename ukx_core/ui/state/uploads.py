"""The files in a page's box, with what the visitor has said about how to read them.

They stay on the server, so they outlast a change of page and a reload.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ukx_core.document import Document
from ukx_core.errors import InputError
from ukx_core.files import fields
from ukx_core.files.kept_columns import OwnTable
from ukx_core.files.read_options import ColumnQuestion, ReadOptions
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
    def fingerprint(self) -> int:
        rows = ((each.id, each.text, *map(str, each.columns.items())) for each in self.documents)
        return hash(tuple(rows))

    @property
    def is_marks_file(self) -> bool:
        return bool(fields.find("partial", self.documents[0].columns, ReadOptions()))


class UploadBox(PageWork):
    """Files that are refused, or that need an answer, leave the last good ones in use."""

    needs: tuple[str, ...] = ("text",)

    def __init__(self, account: memory.Account) -> None:
        super().__init__(account)
        self.upload: Upload | None = None
        self.source: Source | None = None
        """Where `upload` came from."""
        self.unread: Source | None = None
        """What was chosen last, if it could not be read."""
        self.problem: InputError | None = None
        self.columns: Sequence[str] = ()
        """Those of the table that was chosen last."""

    @property
    def latest(self) -> Source | None:
        return self.unread or self.source

    def new_source(self, files: Sequence[ReceivedFile] = (), path: str = "") -> Source:
        self.columns = ()
        return Source(tuple(files), path, ReadOptions(needs=self.needs))

    def read(self, source: Source, accept: Callable[[Upload], None]) -> None:
        """Read a source and use it, unless `accept` raises an `InputError`."""
        try:
            upload = self._read(source)
            tables = (each.table.columns for each in upload.documents if each.table)
            self.columns = next(tables, ())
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
            self.columns = self.columns or problem.columns

    def dismiss(self) -> None:
        """Forget what could not be read."""
        self.unread = self.problem = None
        documents = self.upload.documents if self.upload else ()
        self.columns = next((each.table.columns for each in documents if each.table), ())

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


class DocumentBox(UploadBox):
    """The file whose text is in the paste box."""


class CollectionBox(UploadBox):
    """The documents that Collection reads."""


class LabelledBox(UploadBox):
    needs = ("text", "keyphrases")


class PredictionsBox(UploadBox):
    needs = ("keyphrases",)
