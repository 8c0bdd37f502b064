"""The papers' figures, computed live."""

from functools import lru_cache, partial

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.evaluation import datasets
from ukx_core.evaluation.case_studies import CASES, Case
from ukx_core.explain import attention
from ukx_core.explain.fate import fate
from ukx_core.files.records import Record
from ukx_core.rankers.registry import find_ranker
from ukx_core.teaching.marks import MarkBook, marks_of
from ukx_core.ui import components, controls, dataset_offer, frame, ranking, session, stops
from ukx_core.ui.controls import SettingsEditor
from ukx_core.ui.workspace import Workspace, samples
from ukx_core.views.attention_figures import attention_matrix
from ukx_core.views.explorer import explorer_page
from ukx_core.views.heatmap import Shading
from ukx_core.views.table import plain_table

_STAND_IN = "An embedded text with model-labelled gold stands in for the paper's document."


@lru_cache(maxsize=len(CASES))
def _papers_document(case: Case) -> Record:
    return next(r for r in datasets.load(case.dataset).records if r.id == case.document)


def _workspace(visitor: Workspace, case: Case, record: Record, is_papers: bool) -> Workspace:
    """Each case has its own, so that the visitor's text and sliders stay as they are."""
    key = f"case {visitor.case} {record.id}"
    if key not in st.session_state:
        editor = visitor.case_editors.setdefault(str(visitor.case), SettingsEditor())
        if editor.ranker not in case.rankers:
            editor.ranker = case.rankers[-1]
        editor.preset = datasets.BENCHMARKS[case.dataset].preset if is_papers else None
        book = MarkBook({record.text: marks_of(record)})
        st.session_state[key] = Workspace(
            record.text, editor, top=case.top, book=book, account=visitor.account
        )
    found: Workspace = st.session_state[key]
    found.models = visitor.models
    return found


def case_studies(visitor: Workspace) -> None:
    visitor.case = visitor.case or next(iter(CASES))
    components.field(
        st.radio, "Figure", visitor, "case", options=list(CASES), horizontal=True,
        format_func=lambda name: CASES[name].title, label_visibility="collapsed",
    )  # fmt: skip
    case = CASES[visitor.case]
    is_papers = _has_data(case)
    record = _papers_document(case) if is_papers else samples()[case.stand_in]
    space = _workspace(visitor, case, record, is_papers)
    session.keep(visitor, "case")
    _case_study(case, space, is_papers)


def _case_study(case: Case, space: Workspace, is_papers: bool) -> None:
    st.markdown(case.look_at)
    with st.sidebar:
        components.field(
            st.selectbox,
            "Sliders of",
            space.editor,
            "ranker",
            key=f"{case.title}-ranker",
            options=case.rankers,
        )
        if is_papers and any(find_ranker(name).uses_collection for name in case.rankers):
            counting = st.toggle(
                "Document frequency from the dataset", case.between is None, key=f"{case.title}-df",
                help="As in the paper. The first time, it tags every document of the dataset.",
            )  # fmt: skip
            space.reference = case.dataset if counting else None
    with frame.progress_bar():
        results = {name: space.rank(space.editor.settings_for(name)) for name in case.rankers}
    with st.sidebar:
        adjusted = results[space.editor.ranker]
        controls.sliders(space.editor, case.title, adjusted.values, adjusted.scores.inert)
    with st.container():
        for name, result in results.items():
            frame.notices(result.notices, name if len(results) > 1 else "")
    if not all(result.order for result in results.values()):
        return

    with stops.views(space):
        stops.follow(case.title, adjusted)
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


def _exports(case: Case, space: Workspace, results: dict[str, RankedText], is_papers: bool) -> None:
    source = datasets.BENCHMARKS[case.dataset].credit if is_papers else _STAND_IN
    with st.container(horizontal=True):
        for name, result in results.items():
            explorer = partial(
                explorer_page, space.features, result, space.top, space.gold_in(result),
                title=case.title, notices=[source],
            )  # fmt: skip
            components.download(f"Explorer with {name}'s sliders", f"{name}.html", explorer)


def _has_data(case: Case) -> bool:
    if datasets.is_present(case.dataset):
        return True
    st.info(_STAND_IN)
    dataset_offer.offer(case.dataset)
    return False


def _marked_article(space: Workspace, result: RankedText) -> None:
    text, tops = st.columns([3, 2], gap="medium")
    with text:
        ranking.shaded(space, result, "article", Shading(only_top=True))
        ranking.why(space, result)
    correct, gold = space.gold_in(result).correct, "; ".join(entry[0] for entry in space.gold)

    def in_fives(at: RankedText) -> str:
        marked = [at.candidates[i].text + " ✓" * (i in correct) for i in at.order[: space.top]]
        rows = [(f"Top\xa0{n + 5}", "; ".join(marked[n : n + 5])) for n in range(0, space.top, 5)]
        return plain_table(("", "✓ is correct"), [*rows, ("Gold", gold)])

    with tops:
        ranking.panel(space, result, "tops", in_fives)
        ranking.table(space, result)


def _attention_to_graph(space: Workspace, result: RankedText) -> None:
    sentences = [result.document.phrase(*words) for words in result.document.sentences]
    number = st.selectbox(
        "Fig. 1: the attention in", range(len(sentences)), format_func=sentences.__getitem__
    )
    maps = attention.in_sentence(result, number)
    for column, (key, matrix) in zip(st.columns(2), maps.items(), strict=True):
        with column:
            components.plot(attention_matrix(*matrix), f"attention-{key}")
    drawing, text = st.columns([3, 2])
    with drawing:
        st.markdown("**Fig. 2: the augmented graph**")
        ranking.graph(space, result)
    with text:
        st.markdown("**Fig. 3: the text**")
        ranking.heatmap(space, result)
        ranking.table(space, result)
        ranking.why(space, result)


def _side_by_side(case: Case, space: Workspace, results: dict[str, RankedText]) -> None:
    for column, (name, result) in zip(st.columns(2), results.items(), strict=True):
        with column:
            st.markdown(f"**{result.settings.method.title}**")
            excerpt = Shading(excerpt=case.excerpt(space.text))
            ranking.shaded(space, result, f"heatmap-{name}", excerpt)
            ranking.table(space, result, f"ranking-{name}")
            ranking.why(space, result, f"why-{name}")


def _against_the_paper(case: Case, results: dict[str, RankedText]) -> None:
    st.markdown("#### Where we differ from the paper")
    st.markdown(
        f"{case.paper_says} Our ranks with the present sliders are beside them. We tag with spaCy "
        "and the paper with CoreNLP, so some phrases are cut differently."
    )
    rows = [
        (phrase, *(_our_rank(result, phrase) for result in results.values()))
        for phrase in case.published
    ]
    components.markup(
        plain_table(("Published", *(f"Ours: {name}" for name in results)), rows), "differences"
    )


def _our_rank(result: RankedText, phrase: str) -> str:
    found = fate(result, phrase)
    if found.candidate not in result.rank_of:
        return found.message
    return f"{found.message} Normalised score {result.normalized[found.candidate]:.2f}."
