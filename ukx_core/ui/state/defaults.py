"""What a page shows the first time, where that depends on what the visitor has done so far."""

from ukx_core.evaluation.case_studies import CASES
from ukx_core.rankers.registry import BUILT_IN, DEFAULT_RANKER
from ukx_core.ui.state import page_titles
from ukx_core.ui.state.app_state import BATCH, MAIN, PINNED, AppState
from ukx_core.ui.state.batch_work import BatchWork
from ukx_core.ui.state.choices import RankerChoices
from ukx_core.ui.state.session import Session


def fill_in(session: Session) -> None:
    state, page = session.state, session.page
    if page == page_titles.COMPARE and PINNED not in state.choices:
        taken = (DEFAULT_RANKER, state.choices_at(MAIN).ranker)
        rival = next(name for name in BUILT_IN if name not in taken)
        session.fill_in(AppState.with_choices, PINNED, RankerChoices.with_ranker, rival)
    elif page == page_titles.CASE_STUDIES and state.case is None:
        session.fill_in(AppState.with_fields, case=next(iter(CASES)))
    elif page == page_titles.BATCH and BATCH not in state.choices:
        # A new tab shows the form of the results that it finds.
        form, choices = session.visitor.work(BatchWork).last_form
        session.fill_in(AppState.with_fields, batch=form)
        session.fill_in(AppState.with_choices, BATCH, lambda _: choices)
