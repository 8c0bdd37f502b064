"""A user's choice of ranker, preset and parameter values."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ukx_core.encoding.models import ModelFacts, Models, for_other_languages
from ukx_core.engine import steering
from ukx_core.errors import ParameterError, PluginError, UkxError
from ukx_core.profile import Profile
from ukx_core.rankers.interface import Preset, Slider, Text
from ukx_core.rankers.interface.parameters import PRESETS, Parameter, Values
from ukx_core.rankers.interface.requests import check_heads
from ukx_core.rankers.model_parameters import HEADS, LAYER, MODEL
from ukx_core.rankers.registry import DEFAULT_RANKER, find_ranker
from ukx_core.rankers.shared_parameters import Phrases
from ukx_core.rankers.spec import RankerSpec
from ukx_core.text import languages
from ukx_core.text.candidates import EXTENDED, CandidateRule
from ukx_core.text.collection import CollectionCounts
from ukx_core.text.detection import detect
from ukx_core.text.phrase_lists import split_phrases
from ukx_core.text.tagged_document import Span, TaggedDocument

RULE_PARAMETERS = ("candidates", "candidate_list", "prose_only", "language")


def parameters_of(ranker: str) -> dict[str, Parameter]:
    return find_ranker(ranker).all_parameters


class _TypedCandidates(CandidateRule):
    """The user's own candidates as one typed list, which each text splits for itself."""

    def _find(self, document: TaggedDocument) -> Iterable[Span]:
        phrases = split_phrases(self.own[0], document.text)
        return (words for phrase in phrases for words in document.locate(phrase))


@dataclass(frozen=True)
class Settings:
    """It holds only what was chosen. The rest follows from the preset, then from each text."""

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
    def spec(self) -> RankerSpec:
        return find_ranker(self.ranker)

    @property
    def specs_to_run(self) -> list[RankerSpec]:
        """Return the ranker, and after it the one that scores by the seeds, if there are any."""
        return [self.spec, steering.SEED_SIMILARITY] if self.chosen.get("seeds") else [self.spec]

    @property
    def builds_on(self) -> dict[str, RankerSpec]:
        """Return the rankers whose scores this one can ask for."""
        spec = self.spec
        values = spec.defaults | self.preset_used.values | self.chosen
        named = spec.call(spec.ranker.needs_for, values)
        return spec.builds_on | {name: find_ranker(name) for name in named}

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
        """Return the fields of `Models` that these settings run on a text."""
        used = (*self.specs_to_run, *self.builds_on.values())
        specs = (each for each in used if is_english or not each.ranker.models_for_english_only)
        roles = dict.fromkeys(role for spec in specs for role in spec.roles)
        return tuple(roles if is_english else map(for_other_languages, roles))

    def models_from(self, models: Models, is_english: bool = True) -> Models:
        """Put the chosen model, or the preset's, in the place of the ranker's own."""
        name: str = self._model_values(is_english).get(MODEL.name, "")
        roles = (*self.spec.roles, *map(for_other_languages, self.spec.roles))
        return replace(models, **dict.fromkeys(roles, name)) if name else models

    def with_model(self, name: object) -> "Settings":
        """Choose a model that was named for whichever ranker runs, if this one runs any."""
        return self.changed({MODEL.name: name}) if name and MODEL.name in self.parameters else self

    def check_against(self, facts: ModelFacts, is_english: bool = True) -> None:
        """Refuse a layer or a head that the ranker's model lacks."""
        values = self._model_values(is_english)
        layer, heads = values.get(LAYER.name) or 0, values.get(HEADS.name, ())
        if layer > facts.layers:
            offered = f"has {facts.layers} layers, not {layer}"
            cause = offered if facts.layers else "is run whole, so no layer of it can be chosen"
            raise ParameterError(f"The model {facts.name} {cause}.")
        if HEADS.name in values and facts.layers and not facts.heads:
            raise ParameterError(f"The model {facts.name} has no attention to read.")
        check_heads(facts.name, facts.heads, heads)

    def _model_values(self, is_english: bool) -> Values:
        given = self.spec.defaults | self._preset_values(is_english) | self.chosen
        return {each.name: given[each.name] for each in self.spec.model_parameters}

    def _preset_values(self, is_english: bool) -> Values:
        """A preset's model reads English, so other languages keep their own."""
        values = self.preset_used.values
        if is_english or MODEL.name not in values:
            return values
        return {n: v for n, v in values.items() if n not in (MODEL.name, LAYER.name, HEADS.name)}

    def language_code(self, text: str) -> str:
        return languages.code_of(self.rule.language) if self.rule.language else detect(text)

    @property
    def part_help(self) -> dict[str, str]:
        return {**self.spec.ranker.part_help, **steering.SeedSimilarity.part_help}

    @property
    def preset_used(self) -> Preset:
        return self.spec.ranker.dataset_presets.get(self.preset or "", Preset({}))

    def parameter(self, spelled: str) -> Parameter:
        name = spelled.rstrip("_")  # Python reserves `lambda`, so `lambda_` names it too.
        if name not in self.parameters:
            raise ParameterError(
                f"{self.ranker} has no parameter {spelled!r}. "
                f"Its parameters are {', '.join(self.parameters)}."
            )
        return self.parameters[name]

    def changed(self, values: Mapping[str, Any]) -> "Settings":
        given = ((self.parameter(name), value) for name, value in values.items())
        return replace(self, chosen=self.chosen | {p.name: p.parse(value) for p, value in given})

    def values_for(
        self, document: TaggedDocument | None, collection: CollectionCounts | None = None
    ) -> Values:
        """Return every parameter's value: the chosen one, else the preset's, else the default."""
        values = self._unchosen_values(document, collection) | self.chosen
        for name, parameter in self.spec.all_parameters.items():
            if document and isinstance(parameter, Phrases):
                values[name] = parameter.for_text(values[name], document.text)
        return values

    def parameters_for(
        self, document: TaggedDocument | None, collection: CollectionCounts | None = None
    ) -> dict[str, Parameter]:
        """Return the parameters, with a stop on each slider where it starts for this text."""
        offered, starts = dict(self.parameters), self._unchosen_values(document, collection)
        for name, slider in offered.items():
            if isinstance(slider, Slider) and slider.low < starts[name] < slider.high:
                is_between = starts[name] not in slider.stops
                offered[name] = replace(slider, extra_stop=starts[name]) if is_between else slider
        return offered

    def _unchosen_values(
        self, document: TaggedDocument | None, collection: CollectionCounts | None
    ) -> Values:
        spec = self.spec
        # A preset reproduces a paper, and the papers read a text without regard to its layout.
        as_published = self.preset is not None and spec.ranker.candidates != EXTENDED
        values = spec.defaults | {"candidates": spec.ranker.candidates}
        values["prose_only"] = not as_published
        if document:
            text = Text(document, spec.ranker.needs, None, collection, ())
            values |= spec.call(self._defaults_for, text)
        return values | self._preset_values(document is None or document.language.is_english)

    def _defaults_for(self, text: Text) -> Values:
        defaults = self.spec.ranker.defaults_for(text, dict(self.chosen))
        if unknown := defaults.keys() - {each.name for each in self.spec.parameters}:
            raise PluginError(f"defaults_for sets {min(unknown)!r}, which it does not declare")
        return defaults

    @cached_property
    def rule(self) -> CandidateRule:
        values = self.values_for(None)
        scheme, own, prose_only, language = (values[name] for name in RULE_PARAMETERS)
        if isinstance(own, str):
            return _TypedCandidates(scheme, (own,), prose_only, language)
        return CandidateRule(scheme, own, prose_only, language)

    @property
    def problem(self) -> str:
        """Say why these settings cannot run here. Only a saved run's can have a problem."""
        try:
            self.parse(self.ranker, self.preset, self.chosen)
        except UkxError as error:
            return str(error)
        return ""

    def describe(self) -> str:
        known = {} if self.problem else self.parameters
        spelled = (
            f"{n}={known[n].spell_briefly(v) if known else v}" for n, v in self.chosen.items()
        )
        name = f"{self.ranker} ({self.preset})" if self.preset else self.ranker
        return " ".join([name, *spelled])
