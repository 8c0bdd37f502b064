"""Documents kept in a temporary file, so that a collection of any size can be read twice."""

import hashlib
import pickle
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any

from ukx_core.document import Document
from ukx_core.errors import InputError


class Spool(Sequence[Document]):
    def __init__(self, documents: Iterable[Document]) -> None:
        # Without a name SQLite makes a private file, which goes when the process does.
        self._database = sqlite3.connect("", check_same_thread=False)
        self._count, digest = 0, hashlib.sha256()
        try:
            self._database.execute(
                "CREATE TABLE documents (position INTEGER PRIMARY KEY, document)"
            )
            for document in documents:
                row = self._count, pickle.dumps(document)
                self._database.execute("INSERT INTO documents VALUES (?, ?)", row)
                digest.update(ascii((document, document.notice)).encode())
                self._count += 1
        except sqlite3.Error as error:
            raise InputError(
                f"The documents could not be copied to the temporary folder ({error}). "
                "Set TMPDIR to a folder with room."
            ) from error
        self.fingerprint = digest.hexdigest()

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, position: Any) -> Any:
        query = "SELECT document FROM documents WHERE position = ?"
        row = self._database.execute(query, (range(self._count)[position],)).fetchone()
        return pickle.loads(row[0])
