"""The content of a profile's file. It is apart from `Profile` because pydantic imports slowly."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, model_validator

from ukx_core.saved_format import SavedFormat


def _check_amount(value: Any) -> Any:
    """Leave a whole number whole, because a profile is named by the hash of its JSON."""
    if type(value) not in (int, float) or not 0 <= value < 1e9:
        raise ValueError("It must be a number from 0 up.")
    return value


_Amounts = dict[str, Annotated[Any, AfterValidator(_check_amount)]]


class StoredProfile(BaseModel):
    summary: str = ""
    weights: _Amounts
    default_weights: _Amounts
    accepted: _Amounts
    rejected: _Amounts
    documents: tuple[str, ...]

    @model_validator(mode="after")
    def _check_weights(self) -> Self:
        if self.weights.keys() != self.default_weights.keys():
            raise ValueError("It lacks a weight or its default.")
        return self


PROFILE_FORMAT = SavedFormat("ukx-profile", StoredProfile)
