"""The text and settings that a visitor carries from page to page, and their form in the URL."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

import streamlit as st

from ukx_core.encoding.models import Models
from ukx_core.engine import Features
from ukx_core.errors import ParameterError, UkxError
from ukx_core.evaluation import datasets
from ukx_core.explain.gold import GoldMatch, match_gold
from ukx_core.files.records import Gold, Record
from ukx_core.rankers.parameters import Number
from ukx_core.result import Result
from ukx_core.settings import Settings
from ukx_core.text.collection import Collection
from ukx_core.ui import frame
from ukx_core.ui.controls import Tuning
from ukx_core.ui.reference import Reference, benchmark_reference

TOP = Number(name="top", label="Phrases shown", help="", default=10, low=1, high=50, step=1)


@cache
def samples() -> dict[str, Record]:
    return {str(record.id): record for record in datasets.load(datasets.EMBEDDED).records}


@dataclass
class Workspace:
    text: str
    tuning: Tuning = field(default_factory=Tuning)
    top: int = 10
    selected: str | None = None
    gold: Gold = ()
    gold_is_stemmed: bool = False
    reference: Reference | str | None = None
    """A name stands for one of the benchmarks."""
    pinned: Tuning | None = None
    models: Models = field(default_factory=Models.choose)
    earlier: Result | None = None
    """From before the last change of settings."""
    _features: Features | None = None
    _last: Result | None = None

    @property
    def sample(self) -> str | None:
        return next((name for name, record in samples().items() if record.text == self.text), None)

    def gold_in(self, result: Result) -> GoldMatch:
        return match_gold(result, self.gold, self.gold_is_stemmed)

    @property
    def features(self) -> Features:
        kept = self._features
        if kept is None or kept.text != self.text or kept.models != self.models:
            kept = self._features = Features(self.text, self.models)
        return kept

    def resolved_reference(self) -> Reference | None:
        named = self.reference
        return benchmark_reference(named) if isinstance(named, str) else named

    def _collection(self, settings: Settings) -> Collection | None:
        reference = self.resolved_reference()
        return reference.corpus.collection_for(settings) if reference else None

    def open(self, text: str, gold: Gold = (), stemmed: bool = False) -> None:
        self.text, self.gold, self.gold_is_stemmed, self.selected = text, gold, stemmed, None

    def select(self, phrase: str) -> None:
        """Picking the selected phrase again lets go of it."""
        self.selected = None if phrase in ("", self.selected) else phrase

    def rank(self, settings: Settings) -> Result:
        return self.features.rank(settings, self._collection(settings))

    def rank_present(self) -> Result:
        """Rank with the present settings, and remember the ranks from before they changed."""
        settings, last = self.tuning.settings, self._last
        if (
            last
            and last.settings == settings
            and last.document is self.features.document(settings)
            and last.context.collection is self._collection(settings)
        ):
            return last
        result = self.rank(settings)
        if last is None or last.document.text != self.text:
            self.earlier = None
        elif (
            last.context.values != result.values
            or last.context.collection is not result.context.collection
        ):
            self.earlier = last
        self._last = result
        return result


def workspace() -> Workspace:
    """This visitor's, restored from the URL on their first page and written back on every one."""
    if "workspace" not in st.session_state:
        st.session_state.workspace = Workspace(next(iter(samples().values())).text)
        st.session_state.link_problems = _restore(
            st.session_state.workspace, st.query_params.to_dict()
        )
    space: Workspace = st.session_state.workspace
    problems = st.session_state.pop("link_problems", None)
    with st.container():
        if problems:
            frame.show_error(f"Part of the link was not used: {' '.join(problems)}")
    write_address(space)
    return space


def write_address(space: Workspace) -> None:
    with suppress(UkxError):
        if (query := _to_query(space)) != st.query_params.to_dict():
            st.query_params.from_dict(query)


def _to_query(space: Workspace) -> dict[str, str]:
    settings = space.tuning.settings
    named = {
        "ranker": settings.ranker,
        "preset": settings.preset,
        "top": str(space.top),
        "sample": space.sample,
        "collection": space.reference if isinstance(space.reference, str) else None,
    }
    spelled = {name: settings.parameters[name].spell(v) for name, v in settings.chosen.items()}
    return {name: value for name, value in named.items() if value} | spelled


def _restore(space: Workspace, query: dict[str, str]) -> list[str]:
    """Apply what is valid, and return what is wrong with the rest."""
    problems = []
    # The ranker and the preset decide what the other names mean.
    for name in sorted(query, key=lambda name: name not in ("ranker", "preset")):
        try:
            _apply(space, name, query[name])
        except ParameterError as error:
            problems.append(str(error))
    return problems


def _apply(space: Workspace, name: str, value: str) -> None:
    if name == "ranker":
        space.tuning.ranker = Settings.parse(value).ranker
    elif name == "preset":
        space.tuning.preset = Settings.parse(None, value).preset
    elif name == "top":
        space.top = TOP.parse(value)
    elif name == "sample" and value in samples():
        space.open(samples()[value].text)
    elif name == "collection" and value in datasets.BENCHMARKS:
        space.reference = value
    elif name in ("sample", "collection"):
        raise ParameterError(f"There is no {name} {value!r}.")
    else:
        space.tuning.set(space.tuning.settings.changed({name: value}).chosen)
