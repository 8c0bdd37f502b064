"""Every ranker, by name: ours, and the plug-ins. Those are loaded only when one may be wanted."""

import os
import threading
from collections.abc import Callable
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from ukx_core.errors import ParameterError, PluginError
from ukx_core.rankers.attention.agrank import Agrank
from ukx_core.rankers.attention.attentionrank import AttentionRank
from ukx_core.rankers.attention.samrank import SamRank
from ukx_core.rankers.embedding.embedrank import EmbedRank
from ukx_core.rankers.embedding.joint import Joint
from ukx_core.rankers.embedding.keygames import KeyGames
from ukx_core.rankers.embedding.mderank import MDERank
from ukx_core.rankers.embedding.sifrank import SIFRank
from ukx_core.rankers.fusion.ranker import Fusion
from ukx_core.rankers.graph.multipartiterank import MultipartiteRank
from ukx_core.rankers.graph.positionrank import PositionRank
from ukx_core.rankers.graph.singlerank import SingleRank
from ukx_core.rankers.graph.textrank import TextRank
from ukx_core.rankers.graph.topicrank import TopicRank
from ukx_core.rankers.plugins import loading
from ukx_core.rankers.plugins.adapter import Plugin, fault
from ukx_core.rankers.prompting.promptrank import PromptRank
from ukx_core.rankers.shared.base import Method
from ukx_core.rankers.statistical.firstphrases import FirstPhrases
from ukx_core.rankers.statistical.tfidf import TfIdf
from ukx_core.rankers.statistical.yake import YAKE

GROUP, FILES = "ukx.rankers", "UKX_PLUGINS"
DEFAULT_RANKER = Fusion.name

_OURS: tuple[Method[Any], ...] = (
    Fusion(), Agrank(), Joint(), FirstPhrases(), TfIdf(), Plugin(YAKE()), TextRank(), SingleRank(),
    PositionRank(), TopicRank(), MultipartiteRank(), EmbedRank(), Plugin(SIFRank()),
    Plugin(KeyGames()), Plugin(MDERank()), SamRank(), AttentionRank(), Plugin(PromptRank()),
)  # fmt: skip
BUILT_IN = {ranker.name: ranker for ranker in _OURS}


class Plugins:
    def __init__(self) -> None:
        self.rankers: dict[str, Plugin] = {}
        self.problems: dict[str, str] = {}
        """By the file or the entry point that has one."""
        self.files: list[Path] = []
        self._lock = threading.RLock()
        self._has_searched = False

    def add(self, ranker: Any) -> None:
        found = loading.adapted(ranker)
        if found.name in BUILT_IN:
            raise PluginError(f"The name {found.name} belongs to one of ukx's own rankers.")
        self.rankers[found.name] = found

    def load_file(self, file: str) -> None:
        path = Path(file).resolve()
        with self._lock:
            self.files.append(path)
            self._load(file, lambda: loading.run_file(path), str(path))

    def search(self) -> None:
        """Once. What the user has registered or named wins over an installed package."""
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
            found, causes = [], [fault(error, file)]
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


def register(ranker: Any) -> None:
    plugins.add(ranker)


def all_rankers() -> dict[str, Method[Any]]:
    plugins.search()
    return {**BUILT_IN, **plugins.rankers}


def problems() -> list[str]:
    """Of the plug-ins that have been tried so far."""
    return list(plugins.problems.values())


def find_ranker(name: str) -> Method[Any]:
    if isinstance(name, str):
        if found := BUILT_IN.get(name) or plugins.rankers.get(name) or all_rankers().get(name):
            return found
    elif isinstance(name, type) or hasattr(name, "score"):
        raise ParameterError("Pass a ranker to ukx_core.register, and then give its name.")
    known = f"Unknown ranker {name!r}. The rankers are {', '.join(all_rankers())}."
    raise ParameterError(" ".join([known, *problems()]))
