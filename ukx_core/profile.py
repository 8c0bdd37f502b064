"""What `fusion` has been taught. The file's format is in docs/teaching.md."""

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from ukx_core.errors import InputError
from ukx_core.system.safe_writing import write_file

# Every version that was ever released must stay readable: tests/fixtures has one file of each.
_FORMAT, _VERSION = "ukx-profile", 1


@dataclass(frozen=True, eq=False)
class Profile:
    """Made by `teach` or `Profile.load`. Only `load`, `save` and `summary` are public."""

    summary: str
    """What was learned, and what it gained on documents that were held out."""
    weights: Mapping[str, float]
    default_weights: Mapping[str, float]
    """For a typical one of the marked texts. Any text's own defaults move by the difference."""
    accepted: Mapping[str, int]
    rejected: Mapping[str, int]
    """Each phrase with the number of documents in which it was marked so."""
    documents: tuple[str, ...]
    """Their fingerprints, so that a score on one of them can be flagged."""

    @classmethod
    def load(cls, path: "str | os.PathLike[str]") -> "Profile":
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


def fingerprint(text: str) -> str:
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:8]


def to_object(profile: Profile) -> dict[str, Any]:
    content = {field.name: getattr(profile, field.name) for field in fields(profile)}
    return {"format": _FORMAT, "version": _VERSION} | content


def to_bytes(profile: Profile) -> bytes:
    spelled = json.dumps(to_object(profile), indent=2, ensure_ascii=False)
    return f"{spelled}\n".encode(errors="backslashreplace")


def parse(content: bytes, name: str) -> Profile:
    try:
        stored = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The profile {name} is damaged: it is not JSON ({error}).") from error
    return from_object(stored, name)


def from_object(stored: Any, name: str) -> Profile:
    if not isinstance(stored, dict) or stored.get("format") != _FORMAT:
        raise InputError(f"{name} is not a {_FORMAT} file.")
    if stored.get("version") != _VERSION:
        raise InputError(
            f"The profile {name} has format version {stored.get('version')}, and this ukx reads "
            f"version {_VERSION}. Update ukx."
        )

    def numbers(field: str) -> dict[str, Any]:
        found = stored.get(field)
        if not isinstance(found, dict) or not all(map(_is_amount, found.values())):
            raise InputError(f"The profile {name} is damaged: {field} must hold numbers from 0 up.")
        return found

    weights, defaults = numbers("weights"), numbers("default_weights")
    documents = stored.get("documents")
    if weights.keys() != defaults.keys() or not isinstance(documents, list | tuple):
        raise InputError(f"The profile {name} is damaged: it lacks a weight or its documents.")
    return Profile(
        str(stored.get("summary", "")), weights, defaults, numbers("accepted"), numbers("rejected"),
        tuple(map(str, documents)),
    )  # fmt: skip


def _is_amount(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value < 1e9
