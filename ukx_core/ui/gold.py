"""Gold phrases that the user types, and live scores against them."""

from collections.abc import Iterable, Mapping

import numpy as np
import streamlit as st

from ukx_core.evaluation import scoring
from ukx_core.files.records import parse_gold
from ukx_core.result import Result
from ukx_core.text.document import Span
from ukx_core.text.words import split_phrases
from ukx_core.ui import components
from ukx_core.ui.workspace import Workspace, samples
from ukx_core.views.table import figures_table

GoldKeys = Iterable[frozenset[str]]
_ALTERNATIVE = " = "


def gold_box(space: Workspace) -> None:
    def read(typed: str) -> None:
        space.gold = parse_gold([entry.split(_ALTERNATIVE) for entry in split_phrases(typed)])
        space.gold_is_stemmed &= bool(space.gold)

    components.bound(
        st.text_area, "Gold phrases" + " (as stems)" * space.gold_is_stemmed, "gold",
        "; ".join(map(_ALTERNATIVE.join, space.gold)), read, height=80,
        placeholder="The right answers, separated by semicolons. Join alternatives with = .",
    )  # fmt: skip
    if space.sample and not space.gold:
        labels = samples()[space.sample].gold
        st.button(
            "Use the sample's model-labelled phrases",
            on_click=setattr,
            args=(space, "gold", labels),
        )


def gold_words(result: Result, gold: GoldKeys) -> list[Span]:
    return [words for entry in gold for key in entry for words in result.document.locate(key)]


def correct_candidates(result: Result, gold: GoldKeys) -> set[int]:
    keys = {key for entry in gold for key in entry}
    return {index for index in result.order if result.candidates[index].key in keys}


def live_scores(results: Mapping[str, Result], gold: GoldKeys, top: int, key: str) -> None:
    entries, rows = list(gold), []
    for name, result in results.items():
        found = scoring.hits([k.text for k in result.top(top)], entries, repeats=False)
        scores = scoring.measure(np.array([[[sum(found), len(found), len(entries)]]]), "standard")
        row: dict[str, str | float] = {"": name, "correct": f"{sum(found)} of {len(entries)} gold"}
        row |= {
            f"P@{top}": scores.precision[0],
            f"R@{top}": scores.recall[0],
            f"F1@{top}": scores.f1[0],
        }
        rows.append(row)
    components.markup(figures_table(rows), key)
