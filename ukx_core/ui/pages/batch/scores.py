"""The table of scores, with published figures, tests and exports."""

from functools import partial

import streamlit as st

from ukx_core.errors import InputError
from ukx_core.evaluation import paper_table, report, storage
from ukx_core.evaluation.run import Run, compare
from ukx_core.files import writing
from ukx_core.ui import components, frame
from ukx_core.ui.batch.state import BatchState
from ukx_core.views.table import figures_table, plain_table, scrolling


def scores(batch: BatchState) -> None:
    runs = batch.runs
    on = dict.fromkeys(f"{run.data.title} under {run.protocol}" for run in runs)
    st.markdown(f"#### {writing.escape_markdown(', '.join(on))}")
    names = report.names(runs)
    components.markup(figures_table(report.brief_rows(runs)), "batch-scores")
    if published := report.published_rows(runs):
        components.markup(figures_table(published), "batch-published")
    for name, other in zip(names[1:], runs[1:], strict=True):
        frame.caption(f"{name} against {names[0]}: {_paired(runs[0], other)}")

    frame.notices(dict.fromkeys(said for run in runs for said in run.warnings))
    named = list(zip(names, runs, strict=True))
    failures = [(n, str(o.id), o.problem) for n, run in named for o in run.outcomes if o.problem]
    if failures:
        st.warning("These documents failed, and score zero.")
        table = plain_table(("Ranker", "Document", "Cause"), failures)
        components.markup(scrolling(table, len(failures)), "failures")

    with st.expander("Signatures and exports"):
        full = report.full_rows(runs)
        for run in runs:
            st.code(str(run.signature), None, wrap_lines=True)
        with st.container(horizontal=True):
            components.download("CSV", "scores.csv", lambda: "\ufeff" + writing.to_csv(full))
            components.download(
                "JSON", "scores.json", lambda: writing.to_json(report.objects(runs))
            )
            components.download("Markdown", "scores.md", lambda: paper_table.markdown(runs))
            components.download("LaTeX", "scores.tex", lambda: paper_table.latex(runs))
            for number, (name, run) in enumerate(named, 1):
                label = writing.escape_markdown(f"Run {number} ({name}), whole")
                components.download(label, f"run-{number}.json", partial(storage.run_to_json, run))
            if st.button("Save these runs", icon=":material/save:"):
                with frame.messages():
                    batch.save()
                    st.toast("Saved.")


def _paired(first: Run, second: Run) -> str:
    try:
        return str(compare(first, second))
    except InputError as error:
        return str(error)
