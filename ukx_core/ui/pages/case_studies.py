"""The papers' figures, computed live."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial

import streamlit as st

from ukx_core.document import Document
from ukx_core.engine.ranked_text import RankedText
from ukx_core.evaluation import datasets
from ukx_core.evaluation.case_studies import CASES, Case
from ukx_core.evaluation.samples import samples
from ukx_core.explain.walkthrough import Walkthrough
from ukx_core.files.table import Table
from ukx_core.rankers.registry import find_ranker
from ukx_core.teaching.marks import Marks, marks_of
from ukx_core.ui.actions import settings
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import (
    controls,
    display,
    download_offers,
    inputs,
    messages,
    picks,
    ranking_views,
    slider_stops,
)
from ukx_core.views import steps
from ukx_core.views.heatmap import Shading
from ukx_core.views.offline.pages import explorer_page

_ATTENTION_STEP = 1  # It follows the candidates in the walk-through of AGRank.
_STAND_IN = "An embedded text with model-labelled gold stands in for the paper's document."


@dataclass
class _CaseWorkspace(Workspace):
    """A case has its own text, gold and collection, so the visitor's stay as they are."""

    collection: str | None = None

    @property
    def top(self) -> int:
        return CASES[self.name].top

    @property
    def marks(self) -> Marks:
        return marks_of(self.document) if self.document else Marks()

    @property
    def reference_key(self) -> str | None:
        return self.collection


@lru_cache(maxsize=len(CASES))
def _papers_document(case: Case) -> Document:
    return next(each for each in datasets.load(case.dataset).documents if each.id == case.document)


def case_studies(session: Session) -> None:
    name, titles = str(session.state.case), {name: case.title for name, case in CASES.items()}
    inputs.radios("case", "Figure", name, settings.choose_case(), titles, hides_label=True)
    case = CASES[name]
    is_papers = datasets.is_present(case.dataset)
    with st.container():
        if not is_papers:
            st.info(_STAND_IN)
            download_offers.offer_dataset(case.dataset)
    st.markdown(case.look_at)
    document = _papers_document(case) if is_papers else samples()[case.stand_in]
    space = _CaseWorkspace(session, name, document)
    results = _rank_with_sidebar(case, space, is_papers)
    if not all(result.order for result in results.values()):
        return
    adjusted = results[session.state.choices_at(name).ranker]
    slider_stops.follow(name, space, adjusted)
    if case.layout == "side by side":
        _side_by_side(case, space, results)
    elif case.layout == "article":
        _marked_article(space, adjusted)
    else:
        _attention_to_graph(space, adjusted)
    _exports(case, space, results, is_papers)
    if is_papers:
        _against_the_paper(case, results)
        benchmark = datasets.BENCHMARKS[case.dataset]
        st.caption(f"Document {case.document} of {benchmark.title}. {benchmark.credit}")


def _rank_with_sidebar(case: Case, space: _CaseWorkspace, is_papers: bool) -> dict[str, RankedText]:
    session, place = space.session, space.name
    with st.sidebar:
        controls.ranker_picker(session, place, "Sliders of", case.rankers)
        if is_papers and any(find_ranker(name).uses_collection for name in case.rankers):
            is_counting = picks.switch(
                space.session, f"{space.name}-df", "Document frequency from the dataset",
                case.between is None,
                help="As in the paper. The first time, it tags every document of the dataset.",
            )  # fmt: skip
            space.collection = case.dataset if is_counting else None
    preset = datasets.BENCHMARKS[case.dataset].preset if is_papers else None
    choices = session.state.choices_at(place).with_shared_preset(preset)
    results = {name: space.rank(choices.settings(name)) for name in case.rankers}
    with st.sidebar:
        adjusted = results[choices.ranker]
        controls.sliders(session, place, adjusted)
    with st.container():
        for name, result in results.items():
            messages.notices(result.notices, name if len(results) > 1 else "")
    return results


def _exports(case: Case, space: Workspace, results: dict[str, RankedText], is_papers: bool) -> None:
    source = datasets.BENCHMARKS[case.dataset].credit if is_papers else _STAND_IN
    with st.container(horizontal=True):
        for name, result in results.items():
            explorer = partial(
                explorer_page, space.features, result, space.top, space.gold_in(result),
                title=case.title, notices=[source],
            )  # fmt: skip
            display.download(f"Explorer with {name}'s sliders", f"{name}.html", explorer)


def _marked_article(space: Workspace, result: RankedText) -> None:
    text, tops = st.columns([3, 2], gap="medium")
    with text:
        ranking_views.shaded(space, result, "article", Shading(only_top=True))
        ranking_views.why(space, result)
    correct, gold = space.gold_in(result).correct, "; ".join(entry[0] for entry in space.marks.gold)

    def in_fives(at: RankedText) -> str:
        marked = [at.candidates[i].text + " ✓" * (i in correct) for i in at.order[: space.top]]
        rows = [(f"Top\xa0{n + 5}", "; ".join(marked[n : n + 5])) for n in range(0, space.top, 5)]
        return Table(("", "✓ is correct"), [*rows, ("Gold", gold)]).html()

    with tops:
        ranking_views.panel(space, result, "tops", in_fives)
        ranking_views.table(space, result)


def _attention_to_graph(space: Workspace, result: RankedText) -> None:
    sentences = [result.document.phrase(*words) for words in result.document.sentences]
    number = picks.one_of(
        space.session, "sentence", "Fig. 1: the attention in", dict(enumerate(sentences))
    )
    walk = Walkthrough.of(space.features, result, space.top, space.selected)
    walk = replace(walk, focus=replace(walk.focus, sentence=number))
    step = walk.step(_ATTENTION_STEP, result)
    assert isinstance(step.picture, dict)
    for column, level in zip(st.columns(2, gap="medium"), ("Words", "Phrases"), strict=True):
        with column:
            one_level = replace(step, picture=step.picture[level], caption="")
            display.markup(
                steps.picture(walk, one_level, result),
                f"attention-{level}",
                ranking_views.selecting(space),
            )
    messages.caption(step.caption)
    drawing, text = st.columns([3, 2])
    with drawing:
        st.markdown("**Fig. 2: the augmented graph**")
        ranking_views.graph(space, result)
    with text:
        st.markdown("**Fig. 3: the text**")
        ranking_views.heatmap(space, result)
        ranking_views.table(space, result)
        ranking_views.why(space, result)


def _side_by_side(case: Case, space: Workspace, results: dict[str, RankedText]) -> None:
    for column, (name, result) in zip(st.columns(2), results.items(), strict=True):
        with column:
            st.markdown(f"**{result.settings.spec.title}**")
            excerpt = Shading(excerpt=case.excerpt(space.text))
            ranking_views.shaded(space, result, f"heatmap-{name}", excerpt)
            ranking_views.table(space, result, f"ranking-{name}")
            ranking_views.why(space, result, f"why-{name}", offers_jump=name == case.rankers[-1])


def _against_the_paper(case: Case, results: dict[str, RankedText]) -> None:
    st.markdown("#### Where we differ from the paper")
    st.markdown(
        f"{case.paper_says} Our ranks with the present sliders are beside them. We tag with spaCy "
        "and the paper with CoreNLP, so some phrases are cut differently."
    )
    display.markup(case.against_the_paper(results).html(), "differences")
