"""A signature names everything that can change a run's figures."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from functools import cache
from importlib.metadata import version

from ukx_core._version import __version__
from ukx_core.encoding.models import ModelFacts
from ukx_core.engine.settings import Settings
from ukx_core.system import endpoint
from ukx_core.system.source_hash import digest, source_hash

_SCORING = (
    "evaluation/evaluator.py", "evaluation/kinds.py", "evaluation/meaning.py",
    "evaluation/run.py", "evaluation/scoring.py", "text/rule_types.py", "text/languages",
)  # fmt: skip
_RANKING = ("text", "encoding", "engine")


@dataclass(frozen=True)
class Signature:
    """A part that does not apply, or that an earlier version did not record, is empty."""

    data: str = ""
    protocol: str = ""
    ranker: str = ""
    taught_on: str = ""
    """How many of the documents a profile was taught on."""
    predictions: str = ""
    preset: str = ""
    parameters: str = ""
    model: str = ""
    endpoint: str = ""
    """The language model and its host."""
    tagger: str = ""
    stems: str = ""
    meaning: str = ""
    """The encoders behind the scores by meaning."""
    rules: str = ""
    """A hash of the code that tags, ranks and scores."""
    weights: str = ""
    libraries: str = ""
    ukx: str = ""

    def __str__(self) -> str:
        return "|".join(f"{n.replace('_', '-')}:{value}" for n, value in self.parts.items())

    @property
    def parts(self) -> dict[str, str]:
        return {name: value for name, value in asdict(self).items() if value}

    @property
    def untagged_languages(self) -> list[str]:
        """The codes of the languages that were read without a tagger."""
        taggers = (name.partition("_") for name in self.tagger.split(","))
        return [code for code, _, pipeline in taggers if pipeline == "none"]

    @classmethod
    def parse(cls, spelled: str) -> "Signature":
        names = "|".join(each.name.replace("_", "-") for each in fields(cls))
        _, *found = re.split(rf"(?:^|\|)({names}):", spelled)
        return cls(**{n.replace("-", "_"): v for n, v in zip(found[::2], found[1::2], strict=True)})


def of_scoring() -> Signature:
    """Sign the scoring of another tool's predictions."""
    return Signature(rules=source_hash(*_SCORING), libraries=_versions("nltk"), ukx=__version__)


def of_ranker(settings: Settings, models: Mapping[str, ModelFacts]) -> Signature:
    """Return the parts of a ranker's signature that are known before its run."""
    specs = [settings.spec, *settings.builds_on.values()]
    code = b"".join(each.code() for each in specs)
    fitted = filter(None, (each.ranker.fitted_weights for each in specs))
    return Signature(
        preset=settings.preset or "none",
        model=",".join(facts.signature for facts in models.values()) or "none",
        endpoint=str(endpoint.current()) if settings.spec.asks_endpoint else "",
        rules=digest(source_hash(*_SCORING, *_RANKING).encode() + code),
        weights=",".join(digest(ascii(each).encode()) for each in fitted),
        libraries=_versions("nltk", "spacy", "wordfreq"),
        ukx=__version__,
    )


@cache
def _versions(*libraries: str) -> str:
    return ",".join(f"{name}-{version(name)}" for name in libraries)
