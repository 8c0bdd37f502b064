"""A public `Ranker` as one of the engine's methods."""

import inspect
import marshal
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from ukx_core import plugin
from ukx_core.errors import ModelError, PluginError, first_line
from ukx_core.rankers.plugins import declarations
from ukx_core.rankers.plugins.text import ROLE_OF_NEED, Kept, PluginText, request
from ukx_core.rankers.shared.base import (
    GRAPH_PHRASES,
    Array,
    Context,
    Graph,
    Method,
    Readings,
    Request,
    Scores,
)


def fault(error: BaseException, file: str | None) -> str:
    """The error, with the last line of `file` that led to it."""
    said = first_line(error)
    if not isinstance(error, PluginError) and said != type(error).__name__:
        said = f"{type(error).__name__}: {said}"
    lines = [at.lineno for at in traceback.extract_tb(error.__traceback__) if at.filename == file]
    return f"{said} ({Path(file).name}, line {lines[-1]})" if file and lines else said


class Plugin(Method[Kept]):
    def __init__(self, ranker: plugin.Ranker) -> None:
        declarations.check(ranker)
        self.ranker, self.parameters = ranker, declarations.parameters(ranker)
        self.name, self.title, self.scheme = ranker.name, type(ranker).__name__, ranker.candidates
        self.summary = " ".join((type(ranker).__doc__ or "A plug-in.").split("\n\n")[0].split())
        self.equations = tuple(map(str, ranker.equations))
        self.roles = tuple(dict.fromkeys(ROLE_OF_NEED[need] for need in ranker.needs))
        self.has_vectors = "phrase_vectors" in ranker.needs
        code = getattr(inspect.unwrap(ranker.score), "__code__", None)
        self._file = code.co_filename if code else None
        self._code = self._source()

    def _source(self) -> bytes:
        """Read now, because the file may be edited while this version runs."""
        settings = (self.parameters, self.ranker.layer, self.ranker.needs, self.scheme)
        state = {n: v for n, v in vars(self.ranker).items() if isinstance(v, str | int | float)}
        if self._file and Path(self._file).is_file():
            return ascii((settings, state)).encode() + Path(self._file).read_bytes()
        members = (each for kind in type(self.ranker).__mro__ for each in vars(kind).values())
        functions = (marshal.dumps(f.__code__, 2) for f in members if inspect.isfunction(f))
        return ascii((settings, state)).encode() + b"".join(functions)

    def code(self) -> bytes:
        return self._code

    def requests(self, context: Context) -> dict[str, Request]:
        wanted = {need: request(context, need, self.ranker.layer) for need in self.ranker.needs}
        return {need: own for need, own in wanted.items() if own}

    def prepare(self, context: Context, readings: Readings) -> Kept:
        kept = Kept(dict(readings))
        with self._blamed():
            kept.prepared = self.ranker.prepare(self._text(context, kept))
        if kept.prepared is not None:  # A collection's word vectors would fill memory.
            kept.readings = {n: own for n, own in kept.readings.items() if n == "phrase_vectors"}
        return kept

    def score(self, context: Context, prepared: Kept) -> Scores:
        text, count = self._text(context, prepared), len(context.candidates)
        with self._blamed(), np.errstate(all="ignore"):  # `_numbers` names what went wrong.
            values = {each.name: context.values[each.name] for each in self.parameters}
            given = self.ranker.score(text, **values)
            if not isinstance(given, plugin.Scores):
                given = plugin.Scores(given if isinstance(given, Mapping) else {"score": given})
            if not given.parts:
                raise PluginError("score must return a number for each phrase, or named parts")
            removed = {range(count)[index]: str(why) for index, why in given.removed.items()}
            parts = {str(n): _numbers(n, own, text, removed) for n, own in given.parts.items()}
            own_notices = [given.notices] if isinstance(given.notices, str) else given.notices
            scores = Scores(
                parts,
                "product" if given.product else "sum",
                removed,
                notices=(*prepared.notices, *map(str, own_notices)),
                vectors=text.phrase_vectors if self.has_vectors else None,
                document_vector=text.vector if self.has_vectors else None,
                graph=self._graph(given.links, lambda: scores.total) if given.links else None,
            )
            _numbers("total", scores.total, text, {})
        return scores

    def _text(self, context: Context, kept: Kept) -> PluginText:
        return PluginText(context, self.ranker.needs, self.ranker.layer, kept)

    def _graph(self, links: Callable[[], Any], total: Callable[[], Array]) -> Callable[[], Graph]:
        def graph() -> Graph:
            with self._blamed():
                matrix, scores = links(), total()
                if np.shape(matrix) != (len(scores), len(scores)):
                    raise PluginError("links must give a matrix of phrases by phrases")
                best = np.argsort(-scores, kind="stable")[:GRAPH_PHRASES]
                edges = sparse.triu(sparse.csr_array(matrix)[best][:, best], 1).tocoo()
            kept = np.isfinite(edges.data) & (edges.data > 0)
            return Graph(best[edges.row[kept]], best[edges.col[kept]], edges.data[kept] + 0.0)

        return graph

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except ModelError:
            raise
        except (Exception, SystemExit) as error:
            raise PluginError(
                f"The ranker crashed in {self.name}: {fault(error, self._file)}."
            ) from error


def _numbers(name: object, given: Any, text: PluginText, removed: dict[int, str]) -> Array:
    try:
        numbers = np.array(given, np.float64)
    except (TypeError, ValueError):
        numbers = np.zeros(())
    if numbers.shape != (len(text.phrases),):
        shape = f"has the shape {numbers.shape}" if numbers.ndim else f"is a {type(given).__name__}"
        raise PluginError(
            f"“{name}” must hold a number for each of the {len(text.phrases)} phrases, and {shape}"
        )
    for index in np.flatnonzero(~np.isfinite(numbers)).tolist():
        if index not in removed:
            raise PluginError(f"“{name}” is {numbers[index]} for “{text.phrases[index]}”")
        numbers[index] = 0
    return numbers
