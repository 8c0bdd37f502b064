from helpers import rank
from ukx_core.engine import ranker_calls
from ukx_core.engine.settings import Settings
from ukx_core.rankers.interface import Request, Text
from ukx_core.rankers.interface.requests import ModelReader
from ukx_core.rankers.spec import keyword_arguments


def scores_from(readings, text, ranker, values):
    """Run a ranker on model output that was made up, so that its result can be worked by hand."""
    found, settings = rank(text, "firstphrases"), Settings.parse(ranker, None, values)
    spec, values = settings.spec, settings.values_for(None)
    requests = dict.fromkeys(readings, Request(spec.ranker.needs[0]))
    reader = ModelReader(found.document, found.candidates, None, None, requests, readings)
    prepared = spec.ranker.prepare(
        Text(found.document, spec.ranker.needs, reader),
        **keyword_arguments(spec.structural, values),
    )
    context = ranker_calls.Context(found.document, found.candidates, values, None, None, {})
    return ranker_calls.score(spec, context, (reader, prepared))
