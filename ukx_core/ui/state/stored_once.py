"""Types whose values are saved once, however many states on the undo stack hold them.

A saved state has the value's position in the list `context["shared"]`.
"""

from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, SerializationInfo, ValidationInfo

from ukx_core.profile import Profile


def _position_of(value: str | Profile, info: SerializationInfo) -> int:
    positions: dict[str | Profile, int] = (info.context or {})["shared"]
    return positions.setdefault(value, len(positions))


def _stored_once(kind: type) -> PlainValidator:
    def look_up(position: Any, info: ValidationInfo) -> Any:
        value = (info.context or {})["shared"][position]
        if not isinstance(value, kind):
            raise ValueError(f"a {kind.__name__} is expected")
        return value

    return PlainValidator(look_up)


SharedText = Annotated[str, _stored_once(str), PlainSerializer(_position_of)]
SharedProfile = Annotated[Profile, _stored_once(Profile), PlainSerializer(_position_of)]
