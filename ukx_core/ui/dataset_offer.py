"""Show a missing dataset's terms, and let the owner fetch it."""

import streamlit as st

from ukx_core.evaluation import datasets
from ukx_core.files.writing import escape_markdown
from ukx_core.system import downloads
from ukx_core.ui import frame, visitors


def offer(name: str) -> None:
    benchmark = datasets.BENCHMARKS[name]
    with st.container(border=True):
        missing = f"{benchmark.title} is not on this machine. Its terms: {benchmark.terms}"
        st.markdown(escape_markdown(missing))
        if not visitors.is_owner():
            st.caption("Only this server's owner can download it.")
            return
        files = ", ".join(benchmark.files)
        st.caption(f"If you have it already, set `UKX_DATA_DIR` to the folder that holds {files}.")
        label = f"I accept these terms: download {benchmark.title}"
        if st.button(label, icon=":material/download:"):
            downloads.agree(name)
            with frame.messages(), frame.progress_bar():
                datasets.fetch(name)
                st.rerun()
