"""Call a ranker's methods with a `Text`, and check what they return."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from ukx_core.encoding.models import Models
from ukx_core.errors import PluginError
from ukx_core.rankers.interface import Graph, Scores, Text
from ukx_core.rankers.interface.parameters import Values
from ukx_core.rankers.interface.requests import ModelReader, ReadAhead, read_together
from ukx_core.rankers.interface.scores import GRAPH_PHRASES
from ukx_core.rankers.maths import Array
from ukx_core.rankers.spec import RankerSpec, keyword_arguments
from ukx_core.text.candidates import Candidate
from ukx_core.text.collection import CollectionCounts, CountsByLanguage, counts_for
from ukx_core.text.tagged_document import TaggedDocument


@dataclass(frozen=True)
class Context:
    """All the inputs of one ranking."""

    document: TaggedDocument
    candidates: tuple[Candidate, ...]
    values: Values
    models: Models
    """These are the models for the document's language."""
    collections: CountsByLanguage | None
    excluded: dict[int, str]
    """The user's own filters remove these candidates, each for the given reason."""

    @property
    def collection(self) -> CollectionCounts | None:
        return counts_for(self.document, self.collections)


ScoresOf = Callable[[str, Values], Scores]
Prepared = tuple[ModelReader, Any]
"""A ranker's model output and the result of its `prepare` outlast the moves of a slider."""


def readers_for(
    spec: RankerSpec, contexts: Sequence[Context], read_ahead: Sequence[ReadAhead]
) -> list[ModelReader]:
    """Ask the ranker what the models must read of each text."""
    ranker, readers = spec.ranker, []

    def ask(reader: ModelReader, structural: Values) -> None:
        text = Text(reader.document, ranker.needs, reader)
        reader.requests |= ranker.model_requests(text, **structural)
        if missing := {request.need for request in reader.requests.values()} - {*ranker.needs}:
            raise PluginError(f'add "{min(missing)}" to its needs')

    for context, ahead in zip(contexts, read_ahead, strict=True):
        chosen = {each.name: context.values[each.name] for each in spec.model_parameters}
        layer, heads = chosen.get("layer", ranker.layer), chosen.get("heads", ())
        reader = ModelReader(
            context.document, context.candidates, context.models, layer, heads=heads,
            sentence_layer=None if "model" in spec.roles else layer, read_ahead=ahead,
        )  # fmt: skip
        spec.call(ask, reader, keyword_arguments(spec.structural, context.values))
        readers.append(reader)
    return readers


def prepare(
    spec: RankerSpec, contexts: Sequence[Context], read_ahead: Sequence[ReadAhead]
) -> list[Prepared]:
    """Prepare several texts for one ranker. Their requests share the models' batches."""
    ranker, readers = spec.ranker, readers_for(spec, contexts, read_ahead)

    def finish(reader: ModelReader, context: Context) -> Prepared:
        structural = keyword_arguments(spec.structural, context.values)
        value = spec.call(ranker.prepare, Text(reader.document, ranker.needs, reader), **structural)
        if value is not None:  # A collection's word vectors would fill memory.
            reader.readings = {n: r for n, r in reader.readings.items() if n == "phrase_vectors"}
        return reader, value

    read_together([(reader, name) for reader in readers for name in reader.requests])
    return list(map(finish, readers, contexts))


def score(
    spec: RankerSpec, context: Context, prepared: Prepared, scores_of: ScoresOf | None = None
) -> Scores:
    """Return the ranker's scores, with parts that are arrays of finite numbers."""
    with np.errstate(all="ignore"):  # The check names the number that went wrong.
        return spec.call(_checked_scores, spec, context, *prepared, scores_of)


def _checked_scores(
    spec: RankerSpec, context: Context, reader: ModelReader, value: Any, scores_of: ScoresOf | None
) -> Scores:
    ranker = spec.ranker
    text = Text(
        context.document,
        ranker.needs,
        reader,
        context.collection,
        context.excluded,
        value,
        scores_of,
    )
    given = ranker.score(text, **keyword_arguments(spec.parameters, context.values))
    if not isinstance(given, Scores):
        given = Scores(given if isinstance(given, Mapping) else {"score": given})
    if not given.parts:
        raise PluginError("score must return a number for each phrase, or named parts")
    phrases = text.phrases if given.phrases is None else _strings(given.phrases)
    positions = range(len(phrases))
    removed = {positions[index]: str(reason) for index, reason in given.removed.items()}
    parts = np.array([_numbers(name, part, len(positions)) for name, part in given.parts.items()])
    combine = parts.prod if given.product else parts.sum
    if not np.isfinite(combine(axis=0)).all():
        for name, part in zip(given.parts, parts, strict=True):
            _require_finite(name, part, phrases, removed)
        _require_finite("total", combine(axis=0), phrases, {})
    graph = partial(_graph_of_links, given.links, combine(axis=0)) if given.links else given.graph
    vectors, document_vector = given.vectors, given.document_vector
    if vectors is None and given.phrases is None and "phrase_vectors" in reader.requests:
        vectors, document_vector = text.phrase_vectors, text.vector
    notices = [given.notices] if isinstance(given.notices, str) else given.notices
    return replace(
        given,
        parts=dict(zip(map(str, given.parts), parts, strict=True)),
        removed=removed,
        phrases=None if given.phrases is None else phrases,
        notices=(*reader.notices, *notices),
        graph=partial(spec.call, graph) if graph else None,
        evidence=partial(spec.call, given.evidence) if given.evidence else None,
        experiments=partial(spec.call, given.experiments) if given.experiments else None,
        vectors=vectors,
        document_vector=document_vector,
    )


def _strings(phrases: Any) -> tuple[str, ...]:
    if isinstance(phrases, str) or not all(isinstance(p, str) and p.strip() for p in phrases):
        raise PluginError("phrases must be a list of strings that are not empty")
    return tuple(" ".join(phrase.split()) for phrase in phrases)


def _numbers(name: object, part: Any, count: int) -> Array:
    try:
        numbers = np.asarray(part, np.float64)
    except (TypeError, ValueError):
        numbers = np.zeros(())
    if numbers.shape != (count,):
        shape = f"has the shape {numbers.shape}" if numbers.ndim else f"is a {type(part).__name__}"
        raise PluginError(
            f"“{name}” must hold a number for each of the {count} phrases, and {shape}"
        )
    return numbers


def _require_finite(
    name: object, numbers: Array, phrases: Sequence[str], removed: dict[int, str]
) -> None:
    """A removed phrase may have any number, which is set to zero."""
    for index in np.flatnonzero(~np.isfinite(numbers)).tolist():
        if index not in removed:
            raise PluginError(f"“{name}” is {numbers[index]} for “{phrases[index]}”")
        numbers[index] = 0


def _graph_of_links(links: Callable[[], Any], total: Array) -> Graph:
    matrix = links()
    if np.shape(matrix) != (len(total), len(total)):
        raise PluginError("links must give a matrix of phrases by phrases")
    best = np.argsort(-total, kind="stable")[:GRAPH_PHRASES]
    weights = sparse.csr_array(matrix)[best][:, best].toarray().astype(np.float64)
    return Graph.among(best, np.where(np.isfinite(weights), weights, 0))
