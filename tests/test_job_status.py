from streamlit.testing.v1 import AppTest


def page_whose_job_ends_while_it_is_drawn():
    import threading

    import streamlit as st

    from ukx_core.evaluation.jobs import Job
    from ukx_core.ui.widgets.job_status import job_status

    if "job" not in st.session_state:
        st.session_state.end = threading.Event()
        st.session_state.job = Job(st.session_state.end.wait)
    job = st.session_state.job
    busy = job.running
    st.button("Run", disabled=busy)
    st.session_state.end.set()
    job.wait()
    job_status(job, busy)


def test_a_job_that_ends_while_the_page_is_drawn_frees_its_button():
    page = AppTest.from_function(page_whose_job_ends_while_it_is_drawn).run(timeout=60)
    assert not page.exception
    assert [(button.label, button.disabled) for button in page.button] == [("Run", False)]
