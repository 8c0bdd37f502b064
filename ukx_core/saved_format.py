"""A versioned JSON file: its declared model, and the migrations that keep old versions opening."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from ukx_core.errors import InputError

Json = dict[str, Any]
Content = TypeVar("Content")


@dataclass(frozen=True)
class SavedFormat(Generic[Content]):
    """Every version that was ever released must open: tests/fixtures has one file of each."""

    name: str
    model: type[Content]
    """A pydantic model, or a dataclass whose annotations pydantic can check."""
    migrations: Sequence[Callable[[Json], None]] = ()
    """The first changes version 1 into version 2 in place, and so on."""

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    @cached_property
    def _adapter(self) -> TypeAdapter[Content]:
        return TypeAdapter(self.model)

    def dump(self, content: Content) -> Json:
        """Return what `json.dumps` should write. pydantic's own JSON refuses a lone surrogate."""
        stored: Json = self._adapter.dump_python(content, by_alias=True)
        return {"format": self.name, "version": self.version} | stored

    def parse(self, data: str | bytes, place: str) -> Content:
        """Open a file's content. An `InputError` that starts with `place` says what is wrong."""
        try:
            stored = json.loads(data)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{place} cannot be read: it is not JSON ({error}).") from error
        return self.load(stored, place)

    def load(self, stored: Any, place: str) -> Content:
        """Open parsed JSON, as `parse` does."""
        if not isinstance(stored, dict) or stored.get("format") != self.name:
            raise InputError(f"{place} is not a {self.name} file.")
        if type(version := stored.get("version")) is not int or version < 1:
            raise InputError(f"{place} is damaged at version. It must be a number from 1 up.")
        if version > self.version:
            raise InputError(
                f"{place} has format version {version}, and this ukx reads up to version "
                f"{self.version}. Update ukx."
            )
        # A damaged file can trip a migration. The model then says where the damage is.
        with suppress(LookupError, TypeError, AttributeError):
            for migrate in self.migrations[version - 1 :]:
                migrate(stored)
        try:
            return self._adapter.validate_python(stored)
        except ValidationError as error:
            first = error.errors()[0]
            path = ".".join(map(str, first["loc"]))
            reason = first.get("ctx", {}).get("error") or f"{first['msg']}."
            where = f" at {path}" if path else ""
            raise InputError(f"{place} is damaged{where}. {reason}") from error
