"""The field types of runs and plans, each with its checks and its form in a saved file."""

from collections.abc import Callable
from dataclasses import fields
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, GetPydanticSchema, StrictBool, StrictInt
from pydantic_core import core_schema

from ukx_core import profile
from ukx_core.document import Document, Gold
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.evaluation.scoring import check_protocol
from ukx_core.evaluation.signature import Signature
from ukx_core.failures import Failure, FailureCode
from ukx_core.saved_format import Json
from ukx_core.text.labels import parse_gold


def _stored_as(form: type, read: Callable[[Any], Any], write: Callable[[Any], Any]) -> Any:
    """Declare that a file holds a value in another form, which is checked before `read` gets it."""
    return GetPydanticSchema(
        lambda _, handler: core_schema.no_info_after_validator_function(
            read,
            handler.generate_schema(form),
            serialization=core_schema.plain_serializer_function_ser_schema(write),
        )
    )


def _check_models(models: dict[str, str]) -> dict[str, str]:
    if unknown := sorted(models.keys() - {field.name for field in fields(Models)}):
        raise ValueError(f"It has the unknown field {unknown[0]!r}.")
    return models


Count = Annotated[StrictInt, Field(ge=0, lt=2**31)]
Finite = Annotated[float, Field(strict=True, allow_inf_nan=False)]
LanguageCode = Annotated[str, Field(pattern=r"^[a-z][\w-]{0,40}$")]
ProtocolName = Annotated[str, AfterValidator(check_protocol)]
ModelNames = Annotated[dict[str, str], AfterValidator(_check_models)]
StoredGold = Annotated[Gold, AfterValidator(parse_gold)]
StoredSignature = Annotated[Signature, _stored_as(str, Signature.parse, str)]
StoredFailure = Annotated[
    Failure, _stored_as(str, lambda message: Failure(FailureCode.UNKNOWN, message), str)
]


class _Settings(BaseModel, defer_build=True):
    ranker: str
    preset: str | None
    chosen: Json

    def read(self) -> Settings:
        """Leave them unchecked if need be, so that a run opens after its ranker has changed."""
        if self.chosen.get("profile") is not None:
            self.chosen["profile"] = profile.from_object(self.chosen["profile"], "in this run")
        found = Settings(self.ranker, self.preset, self.chosen)
        return found if found.problem else Settings.parse(self.ranker, self.preset, self.chosen)

    @staticmethod
    def write(settings: Settings) -> Json:
        """Keep a profile whole, so that the run can be repeated without its file."""
        taught = {"profile": profile.to_object(settings.profile)} if settings.profile else {}
        chosen = settings.chosen | taught
        return {"ranker": settings.ranker, "preset": settings.preset, "chosen": chosen}


class _Document(BaseModel, defer_build=True):
    """The fields of a `Document` that a run keeps. Early files lack those with a default."""

    id: str | StrictInt
    text: str
    gold: StoredGold | None
    stemmed: StrictBool
    error: str | None = Field(alias="problem")
    notice: str | None = None
    rejected_keyphrases: tuple[str, ...] = Field((), alias="rejected")
    partly_marked: StrictBool = Field(False, alias="partial")
    columns: dict[str, str | StrictInt | Finite | None] = {}

    def read(self) -> Document:
        return Document(**self.model_dump(exclude={"gold"})).with_gold(self.gold)

    @classmethod
    def write(cls, document: Document) -> Json:
        declared = cls.model_fields.items()
        return {field.alias or name: getattr(document, name) for name, field in declared}


StoredSettings = Annotated[Settings, _stored_as(_Settings, _Settings.read, _Settings.write)]
StoredDocument = Annotated[Document, _stored_as(_Document, _Document.read, _Document.write)]
