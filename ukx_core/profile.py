"""A profile holds what `fusion` has been taught. The file's format is in docs/teaching.md."""

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from ukx_core.errors import InputError
from ukx_core.saved_format import Json, SavedFormat
from ukx_core.system.safe_writing import write_file


def _check_amount(value: Any) -> Any:
    """Leave a whole number whole, because a profile is named by the hash of its JSON."""
    if type(value) not in (int, float) or not 0 <= value < 1e9:
        raise ValueError("It must be a number from 0 up.")
    return value


_Amounts = Mapping[str, Annotated[Any, AfterValidator(_check_amount)]]


@dataclass(frozen=True, eq=False)
class Profile:
    """The weights and phrases that `teach` learned. `load`, `save` and `summary` are public."""

    summary: Annotated[str, Field(default="")]
    """What was learned, and what it gained on documents that were held out."""
    weights: _Amounts
    default_weights: _Amounts
    """The defaults of a typical marked text. A new text's defaults move by the difference."""
    accepted: _Amounts
    rejected: _Amounts
    """Each phrase with the number of documents in which it was marked so."""
    documents: tuple[str, ...]
    """The marked texts' fingerprints, so that a score on one of them can be flagged."""

    def __post_init__(self) -> None:
        if self.weights.keys() != self.default_weights.keys():
            raise ValueError("It lacks a weight or its default.")

    @classmethod
    def load(cls, path: "str | os.PathLike[str]") -> "Profile":
        """Return the profile that `save` or `ukx teach` wrote to `path`."""
        try:
            return parse(Path(path).read_bytes(), str(path))
        except OSError as error:
            raise InputError(f"The profile {path} cannot be read: {error.strerror}.") from error

    def save(self, path: "str | os.PathLike[str]") -> None:
        """Write the profile to `path`. If that fails, an earlier file there stays as it was."""
        write_file(Path(path), to_bytes(self))

    @cached_property
    def _name(self) -> str:
        content = json.dumps(to_object(self) | {"summary": ""}, sort_keys=True)
        return f"taught-{hashlib.sha256(content.encode()).hexdigest()[:8]}"

    def __repr__(self) -> str:
        return self._name

    def __hash__(self) -> int:
        return hash(self._name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Profile) and self._name == other._name


_FORMAT = SavedFormat("ukx-profile", Profile)


def fingerprint(text: str) -> str:
    """Return a short hash of a text, whatever its spacing."""
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:8]


def to_object(profile: Profile) -> Json:
    return _FORMAT.dump(profile)


def to_bytes(profile: Profile) -> bytes:
    spelled = json.dumps(to_object(profile), indent=2, ensure_ascii=False)
    return f"{spelled}\n".encode(errors="backslashreplace")


def parse(content: bytes, name: str) -> Profile:
    return _FORMAT.parse(content, f"The profile {name}")


def from_object(stored: Any, name: str) -> Profile:
    return _FORMAT.load(stored, f"The profile {name}")
