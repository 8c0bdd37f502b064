"""Score a run under another protocol. `present` and `absent` keep one kind of phrase."""

from dataclasses import replace

from ukx_core.errors import InputError
from ukx_core.evaluation import scoring
from ukx_core.evaluation.datasets import Dataset
from ukx_core.evaluation.run import EvaluatedDocument, Run, WholeLists
from ukx_core.system import progress
from ukx_core.text import languages, tagger
from ukx_core.text.tagged_document import TaggedDocument


def under(run: Run, protocol: str, dataset: Dataset | None = None) -> Run:
    """No ranker runs, so this also serves saved runs and other tools."""
    if scoring.check_protocol(protocol) == run.protocol:
        return run
    if not {protocol, run.protocol} & {*scoring.KINDS}:
        return replace(run, protocol=protocol)
    outcomes = [_restored(outcome) for outcome in run.outcomes]
    if protocol in scoring.KINDS:
        for position, document in enumerate((dataset or run.data.open()).documents):
            progress.report("Finding the phrases in their texts", position, len(outcomes))
            outcomes[position] = of_kind(outcomes[position], document.text, protocol)
        if not any(outcome.gold for outcome in outcomes):
            raise no_gold(protocol)
    provenance = replace(run.provenance, meaning="")
    return replace(run, protocol=protocol, outcomes=tuple(outcomes), provenance=provenance)


def no_gold(protocol: str) -> InputError:
    return InputError(f"No document has {protocol} gold phrases, so there is nothing to score.")


def tagged_whole(text: str, code: str) -> TaggedDocument | None:
    """Tag all of a text, prose or not, to look phrases up in it."""
    try:
        return tagger.tag(text, languages.for_reading(code, is_chosen=False), prose_only=False)
    except InputError:  # The runs list such a document among their failures.
        return None


def of_kind(outcome: EvaluatedDocument, text: str, protocol: str) -> EvaluatedDocument:
    """Keep the gold and the predictions of the protocol's kind, if it has one."""
    if protocol not in scoring.KINDS or not outcome.gold:
        return outcome
    language = languages.for_reading(outcome.language, is_chosen=False)
    document = tagged_whole(text, outcome.language)

    def is_kept(*wordings: str) -> bool:
        is_present = document is not None and any(map(document.locate_stems, wordings))
        return is_present == (protocol == "present")

    keys = (scoring.gold_keys((entry,), outcome.stemmed, language) for entry in outcome.gold)
    gold = tuple(entry for entry, (key,) in zip(outcome.gold, keys, strict=True) if is_kept(*key))
    listed = enumerate(outcome.predictions if gold else ())
    kept = [place for place, phrase in listed if is_kept(language.stem_phrase(phrase))]
    return replace(
        outcome,
        gold=gold,
        predictions=tuple(outcome.predictions[place] for place in kept),
        scores=tuple(outcome.scores[place] for place in kept if outcome.scores),
        whole=WholeLists(outcome.gold, outcome.predictions, outcome.scores),
    )


def _restored(outcome: EvaluatedDocument) -> EvaluatedDocument:
    lists = vars(outcome.whole) if outcome.whole else {}
    return replace(outcome, **lists, whole=None, meaning=None)
