"""Records kept in a temporary file, so that a collection of any size can be read twice."""

import hashlib
import pickle
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any

from ukx_core.errors import InputError
from ukx_core.files.records import Record


class Spool(Sequence[Record]):
    def __init__(self, records: Iterable[Record]) -> None:
        # Without a name SQLite makes a private file, which goes when the process does.
        self._database = sqlite3.connect("", check_same_thread=False)
        self._count, digest = 0, hashlib.sha256()
        try:
            self._database.execute("CREATE TABLE records (position INTEGER PRIMARY KEY, record)")
            for record in records:
                row = self._count, pickle.dumps(record)
                self._database.execute("INSERT INTO records VALUES (?, ?)", row)
                digest.update(ascii(record).encode())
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
        query = "SELECT record FROM records WHERE position = ?"
        row = self._database.execute(query, (range(self._count)[position],)).fetchone()
        return pickle.loads(row[0])
