"""The table of scores, with published figures, tests and exports."""

from collections.abc import Callable, Iterable
from functools import partial, reduce

import streamlit as st

from ukx_core.error_analysis import rows
from ukx_core.error_analysis.analysis import ErrorAnalysis
from ukx_core.error_analysis.annotations import with_notes
from ukx_core.error_analysis.note_store import NoteStore
from ukx_core.errors import InputError
from ukx_core.evaluation import paper_table, score_tables, storage
from ukx_core.evaluation.run import Run, compare
from ukx_core.files.escaping import escape_markdown
from ukx_core.files.keyphrase_export import to_json
from ukx_core.files.table import Row, Table
from ukx_core.ui.actions import batch
from ukx_core.ui.state.batch_work import BatchWork
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import display, inputs, messages, picks


def scores(session: Session, work: BatchWork) -> None:
    runs = work.runs
    on = dict.fromkeys(f"{run.data.title} under {run.protocol}" for run in runs)
    st.markdown(f"#### {escape_markdown(', '.join(on))}")
    tables = score_tables.brief_tables(runs)
    for table, key in zip(tables, ("batch-scores", "batch-published"), strict=False):
        display.markup(table.html(wide=True), key)
    named = list(zip(score_tables.names(runs), runs, strict=True))
    for name, other in named[1:]:
        messages.caption(f"{name} against {named[0][0]}: {_paired(runs[0], other)}")
    messages.notices(dict.fromkeys(said for run in runs for said in run.warnings))
    failures = [(name, str(at), str(why)) for name, run in named for at, why in run.failures]
    if failures:
        st.warning("These documents failed, and score zero.")
        table = Table(("Ranker", "Document", "Cause"), failures)
        display.table(table, "failures")
    if left_out := dict.fromkeys((str(at), why) for run in runs for at, why in run.left_out):
        table = Table(("Left out of the scores", "Cause"), list(left_out))
        picks.section(
            session,
            "left-out",
            "The documents that are left out",
            partial(display.table, table, "left-out"),
        )
    label = "Signatures and exports"
    picks.section(session, "exports", label, partial(_exports, session, runs, work.saved.notes))


def _exports(session: Session, runs: list[Run], notes: NoteStore) -> None:
    def every_row(rows_of: Callable[[ErrorAnalysis, NoteStore], Iterable[Row]]) -> Table:
        return Table.of(rows.of_all(map(ErrorAnalysis, score_tables.by_data(runs)), rows_of, notes))

    def whole(run: Run) -> str:
        return storage.run_to_json(with_notes(run, notes))

    for run in runs:
        st.code(str(run.signature), None, wrap_lines=True)
    groups = map(score_tables.system_names, score_tables.by_data(runs))
    in_all = reduce(lambda names, others: [name for name in names if name in others], groups)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label, names = "In a paper's table, mark gains over", {name: name for name in in_all}
        against = picks.one_of(session, "against", label, {"": "no system"} | names) or None
        intervals = picks.switch(session, "intervals", "Show intervals", False)
    with st.container(horizontal=True):
        display.download_csv("CSV", "scores.csv", lambda: Table.of(score_tables.full_rows(runs)))
        display.download("JSON", "scores.json", lambda: to_json(score_tables.objects(runs)))
        display.download(
            "Markdown", "scores.md", partial(paper_table.markdown, runs, against, intervals)
        )
        display.download(
            "LaTeX", "scores.tex", partial(paper_table.latex, runs, against, intervals)
        )
        for label, rows_of in (("documents", rows.document_rows), ("phrases", rows.phrase_rows)):
            display.download_csv(
                f"All {label}, as CSV", f"{label}.csv", partial(every_row, rows_of)
            )
        for number, (name, run) in enumerate(zip(score_tables.names(runs), runs, strict=True), 1):
            label = f"Run {number} ({name}), whole"
            display.download(label, f"run-{number}.json", partial(whole, run))
        inputs.button("Save these runs", batch.save_runs(), icon="save")


def _paired(first: Run, second: Run) -> str:
    try:
        return str(compare(first, second))
    except InputError as error:
        return str(error)
