"""Find the field that holds the predictions, and the document that each row is about."""

import re
from collections.abc import Sequence
from contextlib import suppress

from ukx_core.document import Document, shared_columns
from ukx_core.errors import InputError
from ukx_core.evaluation import scoring
from ukx_core.evaluation.datasets import Dataset
from ukx_core.evaluation.predictions.rows import EXAMPLE, INDEX, Row
from ukx_core.files import fields
from ukx_core.files.read_options import ColumnQuestion, ReadOptions
from ukx_core.text.languages import by_code
from ukx_core.text.listed_phrases import phrases_in

Predictions = dict[str, tuple[str, ...]]
"""Each document's phrases, best first, by its id as a string."""

ROLE = "predictions"
_PREDICTED = re.compile(r"\bpred|predict|extracted|generat|output|hypothes|response|reply")
_PHRASES = re.compile(r"key ?(?:phrase|word)|phrase|\bterms?\b")
_GOLD = re.compile(r"gold|\bref(?:erence)?s?\b|target|\btr?gt?\b|true|truth|label|author|expected")
_ROWS_JUDGED, _MOST_WORDS = 50, 12


def matched(
    name: str, rows: list[Row], dataset: Dataset, limit: int | None, options: ReadOptions
) -> Predictions:
    if not rows:
        raise InputError(f"{name} holds no predictions. {EXAMPLE}")
    columns, documents = shared_columns(rows), {str(each.id): each for each in dataset.documents}
    ids, id_field = _ids(name, rows, columns, dataset, limit, options)
    if unknown := next((each for each in ids if each not in documents), None):
        raise InputError(f"{name} has the id {unknown}, which {dataset.name} does not.")
    paired = [(row, documents[identity]) for row, identity in zip(rows, ids, strict=True)]
    field = _field(name, paired, [each for each in columns if each != id_field], dataset, options)
    is_a_row_a_phrase = len(set(ids)) < len(ids) and not field.lower().endswith("s")
    if is_a_row_a_phrase and all(str(row.get("rank")).isdecimal() for row in rows):
        paired.sort(key=lambda pair: int(pair[0]["rank"]))
    found: dict[str, list[str]] = {}
    for row, document in paired:
        if str(document.id) in found and not is_a_row_a_phrase:
            raise InputError(f"{name} has the id {document.id} more than once.")
        try:
            phrases = phrases_in([row[field]] if is_a_row_a_phrase else row[field])
        except (ValueError, KeyError) as error:
            problem = f"it has no “{field}”" if isinstance(error, KeyError) else error
            raise InputError(f"{name}, document {document.id}: {problem}. {EXAMPLE}") from None
        if fields.is_true(row.get("stemmed")):
            phrases = _unstemmed(phrases, document, dataset)
        found.setdefault(str(document.id), []).extend(phrases)
    lengths = [len(phrase.split()) for own in found.values() for phrase in own]
    if sum(length > _MOST_WORDS for length in lengths) > len(lengths) / 2:
        raise InputError(f"{name} holds sentences, and not phrases. {EXAMPLE}")
    return {identity: tuple(phrases) for identity, phrases in found.items()}


def _ids(
    name: str,
    rows: list[Row],
    columns: list[str],
    dataset: Dataset,
    limit: int | None,
    options: ReadOptions,
) -> tuple[list[str], str]:
    """Return each row's id and their field. Only rows that name no document go by their order."""
    known = [str(document.id) for document in dataset.documents]

    def cells(field: str) -> list[str]:
        return [re.sub(r"^(\d+)\.0$", r"\1", str(row.get(field)).strip()) for row in rows]

    named = fields.find("id", columns, options) or fields.find("id", columns, ReadOptions())
    named += [each for each in columns if re.search(r"\bid$", fields.plain_name(each))]
    others = [each for each in columns if each != INDEX and not cells(each)[0].isdecimal()]
    fitting = [each for each in (*named, *others) if set(cells(each)) <= set(known)]
    for field in fitting or named:
        return cells(field), field
    by_text = {each.text.strip(): str(each.id) for each in dataset.documents}
    for field in fields.find("text", columns, ReadOptions()):
        if len(by_text) == len(known) and set(cells(field)) <= by_text.keys():
            return [by_text[text] for text in cells(field)], field
    if INDEX in columns and _is_index_of_ids(name, cells(INDEX), known):
        return cells(INDEX), INDEX
    if len(rows) not in (len(known), len(known[:limit])):
        raise InputError(
            f"{name} has {len(rows):,} lists of phrases for {len(known[:limit]):,} documents, and "
            f"no ids. {EXAMPLE}"
        )
    return known[: len(rows)], INDEX


def _is_index_of_ids(name: str, labels: list[str], known: list[str]) -> bool:
    """An index without a name may hold ids, or only the numbers that its rows once had."""

    def counts_up(numbers: list[str], start: int) -> bool:
        return numbers == [str(n) for n in range(start, start + len(numbers))]

    if not all(map(str.isdecimal, labels)):
        return True
    if counts_up(labels, 0) or labels == known[: len(labels)] or not set(labels) <= set(known):
        return False
    if counts_up(known, 0) or counts_up(known, 1):
        raise InputError(
            f"The index of {name} may hold ids, or the rows' former places. Name it id to match "
            "by it, or drop it to match by order."
        )
    return True


def _field(
    name: str,
    paired: list[tuple[Row, Document]],
    columns: list[str],
    dataset: Dataset,
    options: ReadOptions,
) -> str:
    """Take the field whose name says so, or else the only one with phrases that are not gold."""
    table = fields.reading_of(name, columns, [row for row, _ in paired], ReadOptions())
    if ROLE in options.columns:
        for found in fields.find(ROLE, columns, options):
            return found
        problem = f"{name} has no column named {options.columns[ROLE]} among these"
        raise ColumnQuestion(problem, ROLE, table, columns)
    other_roles = {column for role, column in table.used.items() if role != "keyphrases"}
    left = [each for each in columns if each not in other_roles and each != INDEX]
    plain = {each: fields.plain_name(each) for each in left}
    judged = paired[:: len(paired) // _ROWS_JUDGED + 1]
    lists = {each: [_phrases_or_none(row.get(each)) for row, _ in judged] for each in left}
    possible = [
        each
        for each in left
        if not _GOLD.search(plain[each]) and not _is_gold(lists[each], judged, dataset)
    ]
    for fitting in (
        [each for each in left if _PREDICTED.search(plain[each]) and any(lists[each])],
        [each for each in possible if _PHRASES.search(plain[each]) and any(lists[each])],
        [each for each in possible if any(len(own) > 1 for own in lists[each])],
    ):
        if len(fitting) > 1:
            raise ColumnQuestion(
                f"Several columns of {name} could hold the {ROLE}", ROLE, table, fitting
            )
        if fitting:
            return fitting[0]
    # A file with nothing else may be meant as a check that the gold scores 100.
    if len(left) == 1 and not _GOLD.search(plain[left[0]]) and name != dataset.name:
        return left[0]
    if not left:
        raise InputError(f"{name} has no column of phrases. {EXAMPLE}")
    problem = f"{name} has no phrases but the gold, in any of its columns"
    raise ColumnQuestion(problem, ROLE, table, columns)


def _phrases_or_none(cell: object) -> list[str]:
    with suppress(ValueError):
        return [phrase for phrase in phrases_in(cell) if any(map(str.isalpha, phrase))]
    return []


def _is_gold(
    lists: Sequence[list[str]], judged: list[tuple[Row, Document]], dataset: Dataset
) -> bool:
    same = []
    for phrases, (_, document) in zip(lists, judged, strict=True):
        if document.gold:
            language = by_code(dataset.language_of(document))
            gold = scoring.gold_keys(document.gold, document.stemmed, language)
            hits = scoring.hits(phrases, gold, False, language)
            same.append(phrases == document.keyphrases or len(hits) == sum(hits) == len(gold))
    return sum(same) > 0.8 * len(same)


def _unstemmed(phrases: list[str], document: Document, dataset: Dataset) -> list[str]:
    """Give each stem a word that has it, because a stem that is stemmed again can change."""
    stem = by_code(dataset.language_of(document)).stem
    gold = " ".join(wording for entry in document.gold or () for wording in entry)
    words = re.findall(r"\w+(?:[-'’]\w+)*", f"{document.text} {'' if document.stemmed else gold}")
    word_of = {stem(word): word.lower() for word in words}

    def restored(own: str) -> str:
        endings = (own + ending for ending in ("", "e", "ed", "ion", "ation"))
        return word_of.get(own) or next((word for word in endings if stem(word) == own), own)

    return [" ".join(map(restored, phrase.lower().split())) for phrase in phrases]
