"""What `fusion` has been taught. The file's format is in docs/teaching.md."""

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ukx_core.errors import InputError
from ukx_core.system.safe_writing import write_file


@dataclass(frozen=True, eq=False)
class Profile:
    """Made by `teach` or `Profile.load`. Only `load`, `save` and `summary` are public.

    A pydantic model can have a field of this type. It is stored as in a profile's own file.
    """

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
        """Return the profile that `save` or `ukx teach` wrote to `path`."""
        try:
            return parse(Path(path).read_bytes(), str(path))
        except OSError as error:
            raise InputError(f"The profile {path} cannot be read: {error.strerror}.") from error

    def save(self, path: "str | os.PathLike[str]") -> None:
        """Write the profile to `path`. If that fails, an earlier file there stays as it was."""
        write_file(Path(path), to_bytes(self))

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        from pydantic_core import core_schema

        return core_schema.no_info_plain_validator_function(
            lambda given: given if isinstance(given, cls) else from_object(given, "in it"),
            serialization=core_schema.plain_serializer_function_ser_schema(to_object),
        )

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
    """Return a short hash of a text, whatever its spacing."""
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:8]


def to_object(profile: Profile) -> dict[str, Any]:
    from ukx_core.profile_format import PROFILE_FORMAT, StoredProfile

    return PROFILE_FORMAT.dump(StoredProfile.model_construct(**asdict(profile)))


def to_bytes(profile: Profile) -> bytes:
    spelled = json.dumps(to_object(profile), indent=2, ensure_ascii=False)
    return f"{spelled}\n".encode(errors="backslashreplace")


def parse(content: bytes, name: str) -> Profile:
    from ukx_core.profile_format import PROFILE_FORMAT

    return Profile(**dict(PROFILE_FORMAT.parse(content, f"The profile {name}")))


def from_object(stored: Any, name: str) -> Profile:
    from ukx_core.profile_format import PROFILE_FORMAT

    return Profile(**dict(PROFILE_FORMAT.load(stored, f"The profile {name}")))
