"""Find a ranker by name. Plug-ins are loaded only when one of them may be wanted."""

import os
import threading
from collections.abc import Callable
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, TypeVar

from ukx_core.errors import ParameterError, PluginError
from ukx_core.rankers import loading
from ukx_core.rankers.attention.agrank.ranker import AGRank
from ukx_core.rankers.attention.attentionrank import AttentionRank
from ukx_core.rankers.attention.samrank import SamRank
from ukx_core.rankers.embedding.embedrank import EmbedRank
from ukx_core.rankers.embedding.joint.ranker import Joint
from ukx_core.rankers.embedding.keygames import KeyGames
from ukx_core.rankers.embedding.mderank import MDERank
from ukx_core.rankers.embedding.sifrank import SIFRank
from ukx_core.rankers.fusion.ranker import Fusion
from ukx_core.rankers.graph.topic_graphs import MultipartiteRank, TopicRank
from ukx_core.rankers.graph.word_graphs import PositionRank, SingleRank, TextRank
from ukx_core.rankers.interface import Ranker
from ukx_core.rankers.prompting.llm import LLM
from ukx_core.rankers.prompting.promptrank import PromptRank
from ukx_core.rankers.spec import RankerSpec, checked_spec, describe_error
from ukx_core.rankers.statistical.firstphrases import FirstPhrases
from ukx_core.rankers.statistical.tfidf import TfIdf
from ukx_core.rankers.statistical.yake import YAKE

Registered = TypeVar("Registered", bound=type[Ranker] | Ranker)

GROUP, FILES = "ukx.rankers", "UKX_PLUGINS"
DEFAULT_RANKER = Fusion.name
FEATURED = (Joint.name, AGRank.name, Fusion.name)
"""These have buttons of their own: the two papers' methods, and ours."""

_OURS = (
    Fusion, AGRank, Joint, FirstPhrases, TfIdf, YAKE, TextRank, SingleRank, PositionRank, TopicRank,
    MultipartiteRank, EmbedRank, SIFRank, KeyGames, MDERank, SamRank, AttentionRank, PromptRank,
    LLM,
)  # fmt: skip
BUILT_IN = {ranker.name: checked_spec(ranker) for ranker in _OURS}


class Plugins:
    def __init__(self) -> None:
        self.rankers: dict[str, RankerSpec] = {}
        self.problems: dict[str, str] = {}
        """It says why a file or an entry point could not be loaded."""
        self.files: list[Path] = []
        self._lock = threading.RLock()
        self._has_searched = False

    def add(self, ranker: Any) -> None:
        found = checked_spec(ranker, BUILT_IN | self.rankers)
        if found.name in BUILT_IN:
            raise PluginError(f"The name {found.name} belongs to one of ukx's own rankers.")
        self.rankers[found.name] = found

    def load_file(self, file: str) -> None:
        path = Path(file).resolve()
        with self._lock:
            self.files.append(path)
            self._load(file, lambda: loading.run_file(path), str(path))

    def search(self) -> None:
        """Load the installed plug-ins, once. What the user has registered or named wins."""
        with self._lock:
            if self._has_searched:
                return
            self._has_searched, own = True, dict(self.rankers)
            self.rankers = {}
            for point in entry_points(group=GROUP):
                source, earlier = f"{point.name} ({point.value})", dict(self.rankers)
                self._load(source, point.load, None)
                if taken := [name for name in earlier if self.rankers[name] is not earlier[name]]:
                    self.problems[source] = (
                        f"The plug-in {source} is not used: another has the name {taken[0]}."
                    )
                    self.rankers |= earlier
            for file in filter(None, os.environ.get(FILES, "").split(os.pathsep)):
                self.load_file(file)
            self.rankers |= own

    def _load(self, source: str, load: Callable[[], Any], file: str | None) -> None:
        before, causes = dict(self.rankers), []
        self.problems.pop(source, None)
        try:
            found = loading.rankers_in(load())
        except (Exception, SystemExit) as error:
            found, causes = [], [describe_error(error, file)]
        registered = {type(r.ranker) for n, r in self.rankers.items() if r is not before.get(n)}
        for ranker in found:
            try:
                if not (isinstance(ranker, type) and ranker in registered):
                    self.add(ranker)
            except PluginError as error:
                causes.append(str(error))
        if not causes and self.rankers == before:
            causes.append("it has no subclass of ukx_core.Ranker")
        if causes:
            said = " ".join(f"{cause.rstrip('.')}." for cause in causes)
            self.problems[source] = f"The plug-in {source} cannot be loaded: {said}"


plugins = Plugins()


def register(ranker: Registered) -> Registered:
    """Make a `Ranker` or its class known by its name, in place of a plug-in that had that name.

    It returns its argument, so `@ukx_core.register` can decorate a class.
    """
    plugins.add(ranker)
    return ranker


def all_rankers() -> dict[str, RankerSpec]:
    plugins.search()
    return {**BUILT_IN, **plugins.rankers}


def problems() -> list[str]:
    """List what went wrong with the plug-ins that have been tried so far."""
    return list(plugins.problems.values())


def find_ranker(name: str) -> RankerSpec:
    if isinstance(name, str):
        if found := BUILT_IN.get(name) or plugins.rankers.get(name) or all_rankers().get(name):
            return found
    elif isinstance(name, type) or hasattr(name, "score"):
        raise ParameterError("Pass a ranker to ukx_core.register, and then give its name.")
    known = f"Unknown ranker {name!r}. The rankers are {', '.join(all_rankers())}."
    raise ParameterError(" ".join([known, *problems()]))
