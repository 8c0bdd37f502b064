"""An analysis as flat rows, for pandas and for spreadsheets."""

from collections.abc import Callable, Iterable, Iterator

from ukx_core.document import shared_columns
from ukx_core.error_analysis import bands
from ukx_core.error_analysis.analysis import ErrorAnalysis, Example
from ukx_core.error_analysis.annotations import Notes, judged_phrase
from ukx_core.error_analysis.note_store import NoteStore
from ukx_core.error_analysis.traits import Traits
from ukx_core.evaluation import scoring
from ukx_core.evaluation.judgements import Judgement
from ukx_core.evaluation.run import Annotation
from ukx_core.evaluation.score_tables import fitted_column
from ukx_core.files.table import Row

LENGTH, GOLD_PHRASES, ABSENT_GOLD = "length", "gold phrases", "absent gold"
_OUR_COLUMNS = {
    "system", "data", "id", "predicted", "hits", "P@10", "R@10", "F1@5", "F1@10", "F1@15",
    "failure", "phrase", "outcome", "gold", "rank", "score", "cause", "detail", "tags", "note",
    LENGTH, GOLD_PHRASES, ABSENT_GOLD, *bands.phrase_fields(Traits(None)),
}  # fmt: skip


def document_fields(analysis: ErrorAnalysis) -> list[Row]:
    """Return the fields by which each document is sliced: ours, and then the user's columns."""
    outcomes, columns = analysis.runs[0].outcomes, analysis.dataset.other_columns
    shared = set(shared_columns(columns))
    columns = [{name: own[name] for name in own if name in shared} for own in columns]
    return [
        {
            # Another tool's run cannot count the words of a text without spaces.
            LENGTH: max(run.outcomes[position].words for run in analysis.runs),
            GOLD_PHRASES: len(outcome.gold_keys),
            ABSENT_GOLD: analysis.absent_share(position),
            **{f"your {n}" if n in _OUR_COLUMNS else n: v for n, v in columns[position].items()},
        }
        for position, outcome in enumerate(outcomes)
    ]


def document_rows(analysis: ErrorAnalysis, store: NoteStore) -> Iterator[Row]:
    fields, notes = document_fields(analysis), Notes(analysis, store)
    for name, run in zip(analysis.names, analysis.runs, strict=True):
        scores = scoring.measure(run.tallies[:, None], run.protocol)
        for position, outcome in enumerate(run.outcomes):
            hits, _, _ = run.tallies[position, scoring.MAIN].tolist()
            f1 = zip(scoring.cutoffs_of(run.protocol), scores.f1[position].tolist(), strict=True)
            figures = {
                "P@10": float(scores.precision[position, scoring.MAIN]),
                "R@10": float(scores.recall[position, scoring.MAIN]),
                **{f"F1@{cutoff}": score for cutoff, score in f1},
            }
            yield {
                "system": name,
                "data": run.data.title,
                "id": outcome.id,
                "predicted": int(run.returned[position, scoring.MAIN]),
                "hits": hits,
                **(figures if outcome.gold else dict.fromkeys(figures)),
                **fields[position],
                "failure": outcome.failure.message if outcome.failure else None,
                **_said(notes.on(Example(position))),
                **fitted_column(run),
            }


def phrase_rows(analysis: ErrorAnalysis, store: NoteStore) -> Iterator[Row]:
    fields, notes = document_fields(analysis), Notes(analysis, store)
    for system, (name, run) in enumerate(zip(analysis.names, analysis.runs, strict=True)):
        for position, outcome in enumerate(analysis.runs[0].outcomes):
            for each in analysis.judgements[system][position]:
                gold = None if isinstance(each.key, str) else outcome.gold_keys[each.key]
                example = Example(position, gold or each.phrase)
                yield {
                    "system": name,
                    "data": run.data.title,
                    "id": outcome.id,
                    "phrase": each.phrase,
                    "outcome": each.verdict.value,
                    "gold": gold,
                    "rank": each.rank,
                    "score": each.score,
                    "cause": each.mistake.cause.value if each.mistake else None,
                    "detail": each.mistake.detail if each.mistake else None,
                    **bands.phrase_fields(analysis.traits[position][each.key]),
                    **fields[position],
                    **_said(notes.for_system(system, example)),
                    **fitted_column(run),
                }


def of_all(
    analyses: Iterable[ErrorAnalysis],
    rows_of: Callable[[ErrorAnalysis, NoteStore], Iterable[Row]],
    store: NoteStore,
) -> list[Row]:
    return [row for analysis in analyses for row in rows_of(analysis, store)]


def annotation_rows(notes: Notes) -> list[Row]:
    names = notes.analysis.names
    return [
        {
            "wrong in": "; ".join(names[system] for system in notes.erring(example)),
            "id": notes.on(example).id,
            "phrase": example.phrase,
            **_said(notes.on(example)),
        }
        for example in notes.examples
    ]


def _said(annotation: Annotation | None) -> Row:
    if annotation is None:
        return {"tags": "", "note": ""}
    return {"tags": "; ".join(annotation.tags), "note": annotation.note.strip()}


def example_row(analysis: ErrorAnalysis, example: Example) -> Row:
    """Set the systems side by side: their F1 on a document, or what became of a phrase."""
    row: Row = {"id": analysis.ids[example.position]}
    if example.phrase is None:
        for name, run in zip(analysis.names, analysis.runs, strict=True):
            row[f"F1@10 of {name}"] = round(float(run.document_f1[example.position]), 2)
        difference = round(float(analysis.differences[example.position]), 2)
        return row | {"difference": difference} if analysis.is_pair else row
    phrase = judged_phrase(analysis, example)
    judgements = phrase.judgements if phrase else [None] * len(analysis.runs)
    outcomes = zip(analysis.names, map(_in_brief, judgements), strict=True)
    return row | {"phrase": example.phrase} | {f"in {name}": said for name, said in outcomes}


def _in_brief(judgement: Judgement | None) -> str:
    if judgement is None:
        return "not in the top ten"
    rank = f"rank {judgement.rank}" if judgement.rank else ""
    cause = judgement.mistake.cause.label if judgement.mistake else ""
    return ", ".join(filter(None, (judgement.verdict.value, rank, cause)))


def total_rows(analysis: ErrorAnalysis) -> list[Row]:
    """Score each system's top ten and, for a pair, both top tens as one list."""
    named = zip(analysis.names, analysis.runs, strict=True)
    lists = [(name, run.tallies, run.returned) for name, run in named]
    if analysis.is_pair:
        tallies, lengths = analysis.union_tallies.copy(), analysis.union_tallies[:, :, 1]
        if analysis.protocol in scoring.KINDS:  # As for each system, a short list counts as ten.
            tallies[:, :, 1] = lengths.clip(min=scoring.TOP)
        lists.append(("their union", tallies, lengths))
    rows = []
    for name, tallies, lengths in lists:
        found = scoring.measure(tallies, analysis.protocol)
        scores = {"precision": found.precision, "recall": found.recall, "F1": found.f1}
        returned = lengths[:, scoring.MAIN].sum() / len(analysis.document_order)
        row: Row = {n: float(s[scoring.MAIN].round(2)) for n, s in scores.items()}
        rows.append({"system": name, **row, "phrases returned": round(float(returned), 2)})
    return rows
