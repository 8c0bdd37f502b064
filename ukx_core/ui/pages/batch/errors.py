"""From a count of errors down to the documents behind it, and on to Explore."""

from collections import Counter
from functools import partial

import streamlit as st

from ukx_core.errors import InputError, ModelError
from ukx_core.evaluation import score_tables
from ukx_core.evaluation.meaning import encoders, nearest_gold
from ukx_core.evaluation.mistakes import TOP
from ukx_core.evaluation.run import Run
from ukx_core.explain.causes import FALSE_POSITIVES, MISSES, Cause
from ukx_core.files.table import Table
from ukx_core.ui.state.app_state import AppState
from ukx_core.ui.state.batch_work import BatchWork
from ukx_core.ui.state.history import NEW_TEXT
from ukx_core.ui.state.reference import References
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import display, download_offers, inputs, layout, messages, picks
from ukx_core.views.evaluation_figures import cause_chart, length_chart
from ukx_core.views.figure import draw, figure
from ukx_core.views.svg.canvas import Picks

_CAUSES = {cause.label: cause for cause in (*MISSES, *FALSE_POSITIVES)}
_EVERY_DOCUMENT = "all documents, worst first"
_HINT = "rows. Click one to open its document in Explore, with its gold."


def errors(session: Session, work: BatchWork) -> None:
    runs = [run for run in work.runs if run.settings]
    if not runs:
        st.info("Run a dataset with one of ukx's rankers, and its errors appear here.")
        return
    names = score_tables.names(runs)
    place = picks.one_of(
        session, "errors-of", "Errors of", range(len(runs)), format_func=names.__getitem__
    )
    run = runs[place]
    if run.ceiling is not None:
        st.markdown(
            f"**Candidate ceiling: {run.ceiling:.1f}%** of the gold phrases are candidates at all. "
            f"Errors are counted in the top {TOP}. Click a bar or a point."
        )
    _charts(session, run)
    listed = picks.one_of(session, "cause", "List", [*_CAUSES, _EVERY_DOCUMENT], Cause.RANKED.label)
    with messages.progress_bar():
        if listed == _EVERY_DOCUMENT:
            _documents(session, run)
        else:
            _mistakes(session, run, _CAUSES[listed])


def _charts(session: Session, run: Run) -> None:
    causes, lengths = st.columns(2, gap="medium")
    with causes:
        bars = draw(cause_chart(run), Picks(_CAUSES, str(session.state.picks.get("cause"))))
        display.markup(figure("errors by cause", bars), "causes", partial(session.pick, "cause"))
    with lengths:
        caption = "The dashed line joins the means of each fifth of the documents."
        points = figure("F1 by length", draw(length_chart(run)), caption)
        display.markup(points, "lengths", lambda at: inputs.page_memory().update(point=int(at)))
    if (position := inputs.page_memory().pop("point", None)) is not None:
        open_in_explore(session, run, position)


def _documents(session: Session, run: Run) -> None:
    order = run.document_f1.argsort(kind="stable").tolist()
    found = ((run.outcomes[i], run.document_f1[i]) for i in order)
    rows = [(str(each.id), "; ".join(each.predictions[:4]), each.words, f1) for each, f1 in found]
    st.caption(f"{len(rows):,} {_HINT}")
    table = Table(("Document", "First predictions", "Words", "F1@10"), rows, ".1f")
    if (row := picks.paged_table(session, "mistakes", table)) is not None:
        open_in_explore(session, run, order[row])


def _mistakes(session: Session, run: Run, cause: Cause) -> None:
    found = [
        (i, m) for i, each in enumerate(run.outcomes) for m in each.mistakes if m.cause == cause
    ]
    if rules := Counter(mistake.rule for _, mistake in found if mistake.rule):
        st.caption("By rule: " + ", ".join(f"{rule} {n:,}" for rule, n in rules.most_common()))
    st.caption(f"{len(found):,} {_HINT}")
    device = session.models.device

    def nearest(row: int) -> str:
        position, mistake = found[row]
        gold, cosine = nearest_gold(run.outcomes[position], mistake.phrase, device)
        return f"{gold} ({cosine:.2f})"

    has_nearest = cause in FALSE_POSITIVES and _has_encoders(run, device)
    header = ["Document", "Phrase", "What happened"] + ["Nearest gold (cosine)"] * has_nearest
    table = Table(header, [(str(run.outcomes[i].id), m.phrase, m.detail) for i, m in found])
    row = picks.paged_table(session, "mistakes", table, nearest if has_nearest else None)
    if row is not None:
        open_in_explore(session, run, found[row][0], found[row][1].phrase)


def _has_encoders(run: Run, device: str) -> bool:
    try:
        encoders(run, device)
    except ModelError as error:
        messages.caption(f"The nearest gold phrases need a model. {error}")
        download_offers.offer_remedy(error)
        return False
    return True


def open_in_explore(session: Session, run: Run, position: int, phrase: str | None = None) -> None:
    """Use the run's settings, model and collection, so that the document ranks as it did there."""
    assert run.settings is not None
    if run.settings.problem:
        raise InputError(f"This run's ranking cannot be made here. {run.settings.problem}")
    documents, settings = run.data.open().documents, run.settings
    reference = session.visitor.work(References).add(run.data.title, documents)

    def opened(state: AppState) -> AppState:
        shown = state.opened_error(documents[position], settings, phrase)
        return shown.with_fields(reference=reference).with_models(run.models)

    session.change(NEW_TEXT, opened)
    st.switch_page(layout.EXPLORE)
