"""The table of scores, with published figures, tests and exports."""

from collections.abc import Callable, Iterable
from functools import partial

import streamlit as st

from ukx_core.error_analysis import rows
from ukx_core.error_analysis.analysis import ErrorAnalysis
from ukx_core.errors import InputError
from ukx_core.evaluation import paper_table, score_tables, storage
from ukx_core.evaluation.run import Run, compare
from ukx_core.files.escaping import escape_markdown
from ukx_core.files.keyphrase_export import to_json
from ukx_core.files.table import Row, Table
from ukx_core.ui.state.batch_work import BatchWork
from ukx_core.ui.widgets import display, messages


def scores(work: BatchWork) -> None:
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

    with st.expander("Signatures and exports"):
        for run in runs:
            st.code(str(run.signature), None, wrap_lines=True)
        with st.container(horizontal=True):
            full = score_tables.full_rows(runs)
            display.download_csv("CSV", "scores.csv", lambda: Table.of(full))
            display.download("JSON", "scores.json", lambda: to_json(score_tables.objects(runs)))
            display.download("Markdown", "scores.md", partial(paper_table.markdown, runs))
            display.download("LaTeX", "scores.tex", partial(paper_table.latex, runs))
            for label, make in (("documents", rows.document_rows), ("phrases", rows.phrase_rows)):
                table_of = partial(_every_row, runs, make)
                display.download_csv(f"All {label}, as CSV", f"{label}.csv", table_of)
            for number, (name, run) in enumerate(named, 1):
                label = escape_markdown(f"Run {number} ({name}), whole")
                display.download(label, f"run-{number}.json", partial(storage.run_to_json, run))
            if st.button("Save these runs", icon=":material/save:"):
                with messages.showing_errors():
                    work.save()
                    st.toast("Saved.")


def _every_row(runs: list[Run], make: Callable[[ErrorAnalysis], Iterable[Row]]) -> Table:
    groups = map(ErrorAnalysis, score_tables.by_data(runs))
    return Table.of([row for analysis in groups for row in make(analysis)])


def _paired(first: Run, second: Run) -> str:
    try:
        return str(compare(first, second))
    except InputError as error:
        return str(error)
