"""A user's choice of ranker, preset and parameter values."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

from ukx_core.encoding.models import for_other_languages
from ukx_core.errors import ParameterError, UkxError
from ukx_core.profile import Profile
from ukx_core.rankers.registry import DEFAULT_RANKER, find_ranker
from ukx_core.rankers.shared import sentence_vectors, steering
from ukx_core.rankers.shared.base import PRESETS, Method, Preset
from ukx_core.rankers.shared.common import COMMON
from ukx_core.rankers.shared.parameters import Parameter, Phrases, Values
from ukx_core.text import languages
from ukx_core.text.candidates import EXTENDED, CandidateRule
from ukx_core.text.collection import CollectionCounts
from ukx_core.text.detection import detect
from ukx_core.text.phrase_lists import split_phrases
from ukx_core.text.tagged_document import Span, TaggedDocument

RULE_PARAMETERS = ("candidates", "candidate_list", "prose_only", "language")


def parameters_of(ranker: str) -> dict[str, Parameter]:
    return _parameters(find_ranker(ranker))


@cache
def _parameters(method: Method[Any]) -> dict[str, Parameter]:
    return {parameter.name: parameter for parameter in (*method.parameters, *COMMON)}


class _TypedCandidates(CandidateRule):
    """The user's own candidates as one typed list, which each text splits for itself."""

    def _find(self, document: TaggedDocument) -> Iterable[Span]:
        phrases = dict.fromkeys(split_phrases(self.own[0], document.text))
        return (words for phrase in phrases for words in document.locate(phrase))


@dataclass(frozen=True)
class Settings:
    """Holds only what was chosen. The rest follows from the preset, then from each text."""

    ranker: str
    preset: str | None = None
    chosen: Values = field(default_factory=dict)

    @classmethod
    def parse(
        cls, ranker: str | None, preset: str | None = None, values: Mapping[str, Any] | None = None
    ) -> "Settings":
        if preset is not None and not (isinstance(preset, str) and preset in PRESETS):
            raise ParameterError(
                f"Unknown preset {preset!r}. The presets are {', '.join(PRESETS)}."
            )
        name = find_ranker(DEFAULT_RANKER if ranker is None else ranker).name
        return cls(name, preset).changed(values or {})

    @property
    def method(self) -> Method[Any]:
        return find_ranker(self.ranker)

    @property
    def parameters(self) -> dict[str, Parameter]:
        return parameters_of(self.ranker)

    @property
    def profile(self) -> Profile | None:
        return self.chosen.get("profile")

    @property
    def can_be_taught(self) -> bool:
        return "profile" in self.parameters

    def roles(self, is_english: bool = True) -> tuple[str, ...]:
        """The fields of `Models` that these settings run on a text."""
        own = self.method.roles if is_english or self.method.runs_them_on_any_language else ()
        roles = dict.fromkeys(own + ((sentence_vectors.ROLE,) if self.chosen.get("seeds") else ()))
        return tuple(roles if is_english else map(for_other_languages, roles))

    def language_code(self, text: str) -> str:
        return languages.code_of(self.rule.language) if self.rule.language else detect(text)

    @property
    def part_help(self) -> dict[str, str]:
        return self.method.part_help | steering.PART_HELP

    @property
    def preset_used(self) -> Preset:
        return self.method.presets.get(self.preset or "", Preset({}))

    def changed(self, values: Mapping[str, Any]) -> "Settings":
        checked = {}
        for spelled, value in values.items():
            name = spelled.rstrip("_")  # Python reserves `lambda`, so `lambda_` names it too.
            if name not in self.parameters:
                raise ParameterError(
                    f"{self.ranker} has no parameter {spelled!r}. "
                    f"Its parameters are {', '.join(self.parameters)}."
                )
            checked[name] = self.parameters[name].parse(value)
        return replace(self, chosen=self.chosen | checked)

    def values_for(
        self, document: TaggedDocument | None, collection: CollectionCounts | None = None
    ) -> Values:
        # A preset reproduces a paper, and the papers read a text without regard to its layout.
        as_published = self.preset is not None and self.method.scheme != EXTENDED
        values: Values = (
            {name: parameter.default for name, parameter in self.parameters.items()}
            | {"candidates": self.method.scheme, "prose_only": not as_published}
            | (self.method.defaults(document, collection, self.chosen) if document else {})
            | self.preset_used.values
            | self.chosen
        )
        for name, parameter in self.parameters.items():
            if document and isinstance(parameter, Phrases):
                values[name] = parameter.for_text(values[name], document.text)
        return values

    @cached_property
    def rule(self) -> CandidateRule:
        values = self.values_for(None)
        scheme, own, prose_only, language = (values[name] for name in RULE_PARAMETERS)
        if isinstance(own, str):
            return _TypedCandidates(scheme, (own,), prose_only, language)
        return CandidateRule(scheme, own, prose_only, language)

    @property
    def problem(self) -> str:
        """Why these cannot run here. Only a saved run's settings can have one."""
        try:
            self.parse(self.ranker, self.preset, self.chosen)
        except UkxError as error:
            return str(error)
        return ""

    def describe(self) -> str:
        known = {} if self.problem else self.parameters
        spelled = (f"{n}={known[n].spell(v) if known else v}" for n, v in self.chosen.items())
        return " ".join([self.ranker, *([f"({self.preset})"] if self.preset else []), *spelled])
