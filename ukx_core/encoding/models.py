"""The user's choice of models, and the one loaded copy of each.

Torch takes seconds to import, so the encoder and the prompter are imported on first use.
"""

import os
import threading
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from ukx_core.encoding import catalog
from ukx_core.encoding.catalog import MULTILINGUAL
from ukx_core.errors import ParameterError

if TYPE_CHECKING:
    from ukx_core.encoding.encoder import Encoder
    from ukx_core.encoding.library_encoder import LibraryEncoder
    from ukx_core.encoding.prompter import Prompter

PROMPT_ROLE = "prompt_model"
DEFAULTS = {
    "model": catalog.DEFAULT_MODEL,
    "sentence_model": catalog.DEFAULT_SENTENCE_MODEL,
    PROMPT_ROLE: catalog.PROMPT_MODEL.name,
    "device": "auto",
    "precision": "auto",
}

# One lock for each model, so that loading one does not hold up the users of another.
_loading: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


@dataclass(frozen=True)
class ModelFacts:
    name: str
    revision: str
    device: str
    precision: str
    notice: str = ""
    layers: int = 0
    heads: int = 0
    """How many there are to choose from."""

    @property
    def signature(self) -> str:
        return f"{self.name}@{self.revision}:{self.precision}"

    @property
    def description(self) -> str:
        summary = f"{self.name} on {self.device} ({self.precision})"
        return f"{summary}. {self.notice}" if self.notice else summary

    @property
    def on_gpu(self) -> bool:
        return not self.device.startswith("cpu")


@dataclass(frozen=True)
class Models:
    """The model for each role, and where to run it. A role is the name of a field."""

    model: str
    sentence_model: str
    device: str
    precision: str
    multilingual_model: str
    multilingual_sentence_model: str
    prompt_model: str

    @classmethod
    def choose(cls, **choices: "str | os.PathLike[str] | None") -> "Models":
        """Take each field from `choices`, else from its UKX_ variable, else the default."""

        def chosen(field: str) -> str:
            return _checked_name(field, choices.get(field)) or os.environ.get(
                f"UKX_{field.upper()}", ""
            )

        fields = {field: chosen(field) or default for field, default in DEFAULTS.items()}
        for role, download in MULTILINGUAL.items():
            # A model of the user's own reads every language, unless they name a second.
            own = fields[role] if fields[role] != DEFAULTS[role] else download.name
            fields[for_other_languages(role)] = chosen(for_other_languages(role)) or own
        return cls(**fields)

    def with_own(self, model: "str | os.PathLike[str] | None") -> "Models":
        """Use the model that the user named, if any, for every ranker and every language."""
        roles = [*MULTILINGUAL, *map(for_other_languages, MULTILINGUAL), PROMPT_ROLE]
        name = _checked_name("model", model)
        return replace(self, **dict.fromkeys(roles, name)) if name else self

    @property
    def multilingual(self) -> "Models":
        return replace(
            self, model=self.multilingual_model, sentence_model=self.multilingual_sentence_model
        )

    def encoder(self, role: str) -> "Encoder":
        """Return the process's one copy of the model that has this role."""
        name = getattr(self, role)
        with _loading[name]:
            return _encoder(name, self.device, self.precision)

    def prompter(self) -> "Prompter":
        with _loading[self.prompt_model]:
            return _prompter(self.prompt_model, self.device)

    def sentence_encoder(self, role: str) -> "Encoder | LibraryEncoder":
        """The default models need no library, whose import takes seconds."""
        name = getattr(self, role)
        if catalog.pin_of(name):
            return self.encoder(role)
        with _loading[name]:
            return _library_encoder(name, self.device)

    def reader(self, role: str) -> "Encoder | LibraryEncoder":
        return (
            self.sentence_encoder(role) if role.endswith("sentence_model") else self.encoder(role)
        )

    def facts(self, role: str) -> ModelFacts:
        """Load the model, and say which revision, device and precision it uses on this machine."""
        found = self.prompter() if role == PROMPT_ROLE else self.reader(role)
        return ModelFacts(
            found.name, found.revision, str(found.device), found.precision, found.notice.strip(),
            getattr(found, "depth", 0), getattr(found, "heads", 0),
        )  # fmt: skip


def for_other_languages(role: str) -> str:
    return f"multilingual_{role}" if role in MULTILINGUAL else role


def _checked_name(field: str, given: object) -> str:
    is_torch_device = type(given).__name__ == "device"
    if not (given is None or is_torch_device or isinstance(given, str | os.PathLike)):
        raise ParameterError(f"{field} must be a name, not a {type(given).__name__}.")
    return str(given or "")


@lru_cache(maxsize=1)
def _prompter(name: str, device: str) -> "Prompter":
    from ukx_core.encoding.prompter import Prompter

    return Prompter(name, device)


@lru_cache(maxsize=2)
def _library_encoder(name: str, device: str) -> "LibraryEncoder":
    from ukx_core.encoding.library_encoder import LibraryEncoder

    return LibraryEncoder(name, device)


@lru_cache(maxsize=4)
def _encoder(name: str, device: str, precision: str) -> "Encoder":
    from ukx_core.encoding.encoder import Encoder

    return Encoder(name, device, precision)
