"""Score predictions by their likeness to gold, after KPEval (Wu et al., 2024)."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ukx_core.encoding.models import Models, for_other_languages
from ukx_core.encoding.readouts import SentenceVector
from ukx_core.evaluation import scoring
from ukx_core.evaluation.run import EvaluatedDocument, Likeness, Run
from ukx_core.rankers import maths
from ukx_core.rankers.maths import Array
from ukx_core.system import progress
from ukx_core.text.languages import by_code
from ukx_core.text.rule_types import Language


def with_meaning(run: Run, device: str) -> Run:
    """Add scores by meaning. Every run uses the default encoder, so that the scores compare."""
    models, outcomes = Models.choose(device=device), []
    for done, outcome in enumerate(run.outcomes):
        with progress.portion(done, done + 1, len(run.outcomes), "Scoring by meaning"):
            outcomes.append(replace(outcome, meaning=_likeness(outcome, models)))
    provenance = replace(run.provenance, meaning=encoders(run, device))
    return replace(run, outcomes=tuple(outcomes), provenance=provenance)


def encoders(run: Run, device: str) -> str:
    """Return the signatures of the encoders that the run's languages need."""
    roles = sorted({_role(outcome) for outcome in run.outcomes if outcome.predictions})
    return ",".join(Models.choose(device=device).facts(role).signature for role in roles) or "none"


def nearest_gold(outcome: EvaluatedDocument, phrase: str, device: str) -> tuple[str, float]:
    """Return the gold phrase that is nearest in meaning, and its cosine."""
    cosines = _cosines(outcome, [phrase], Models.choose(device=device))[0]
    return list(outcome.gold_keys.values())[int(cosines.argmax())], float(cosines.max())


def likeness(matches: Array, keys: Sequence[str], language: Language) -> Likeness:
    """`matches` is predictions by gold: 1 for the same stems, else their cosine."""
    if not matches.size:
        return Likeness(0, 0, 0)
    floored = np.clip(matches, 0, 1)
    stems = [stem for key in keys for stem in (key.split() if language.has_spaces else key)]
    return Likeness(
        precision=float(floored.max(axis=1).mean()),
        recall=float(floored.max(axis=0).mean()),
        repetition=1 - len(set(stems)) / len(stems) if stems else 0,
    )


def _likeness(outcome: EvaluatedDocument, models: Models) -> tuple[Likeness, ...]:
    language = by_code(outcome.language)
    top = list(scoring.distinct(outcome.predictions, language).items())[: max(scoring.CUTOFFS)]
    keys, matches = [key for key, _ in top], np.zeros((0, 0))
    if top and outcome.gold_keys:
        is_same = [[key in entry for entry in outcome.gold_keys] for key in keys]
        matches = np.where(is_same, 1, _cosines(outcome, [phrase for _, phrase in top], models))
    return tuple(likeness(matches[:k], keys[:k], language) for k in scoring.CUTOFFS)


def _role(outcome: EvaluatedDocument) -> str:
    role = "sentence_model"
    return role if outcome.language == "en" else for_other_languages(role)


def _cosines(outcome: EvaluatedDocument, phrases: list[str], models: Models) -> Array:
    encoder = models.sentence_encoder(_role(outcome))
    windows = [encoder.sentences.window(own) for own in (*phrases, *outcome.gold_keys.values())]
    vectors = maths.unit_vectors(encoder.read(windows, SentenceVector()))
    return np.asarray(vectors[: len(phrases)] @ vectors[len(phrases) :].T)
