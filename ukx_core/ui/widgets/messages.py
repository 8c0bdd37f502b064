"""Errors, notices and progress. Users' text in them stays text."""

import logging
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import RerunException, StopException

from ukx_core.errors import UkxError
from ukx_core.files.escaping import escape_markdown
from ukx_core.system import progress
from ukx_core.ui.actions.registry import UNEXPECTED
from ukx_core.ui.state.results import Inputs, Result

_REDRAW_SECONDS = 0.2


@contextmanager
def showing_errors() -> Iterator[None]:
    """Turn an error into one message. The rest of the page is drawn as usual."""
    try:
        yield
    except UkxError as caught:
        error(str(caught))
    except Exception:
        logging.getLogger(__name__).exception("A page failed")
        error(UNEXPECTED)


def error(message: str) -> None:
    st.error(escape_markdown(message))


def notices(found: Iterable[object], about: str = "") -> None:
    for notice in found:
        st.info(escape_markdown(f"{about}: {notice}" if about else str(notice)))


def caption(text: str) -> None:
    st.caption(escape_markdown(text))


def warn_if_out_of_date(result: Result[Any], present: Inputs, button: str) -> None:
    if changed := result.changed_inputs(present):
        st.warning(
            f"These results are out of date: you have changed {' and '.join(changed)} since. "
            f"Press “{escape_markdown(button)}” for new ones."
        )


@contextmanager
def progress_bar() -> Iterator[None]:
    """Show the progress of every slow step inside. The bar floats, so it moves nothing."""
    slot, shown_at = st.container(key="progress").empty(), time.monotonic()

    def show(step: progress.Progress) -> None:
        nonlocal shown_at
        if time.monotonic() - shown_at < _REDRAW_SECONDS:
            return
        shown_at = time.monotonic()
        label = step.name
        if step.is_download and step.total > 1e6:
            label += f": {step.done / 1e6:.0f} of {step.total / 1e6:.0f} MB"
        slot.progress(step.fraction, escape_markdown(label))

    with progress.listening(show):
        yield
    slot.empty()


@contextmanager
def interrupting_later() -> Iterator[None]:
    """Let the work inside finish, though Streamlit stops a run wherever that shows progress."""
    show, interruptions = progress.listener(), list[BaseException]()

    def show_until_interrupted(step: progress.Progress) -> None:
        try:
            if not interruptions:
                show(step)
        except (RerunException, StopException) as interruption:
            interruptions.append(interruption)

    with progress.listening(show_until_interrupted):
        yield
    if interruptions:
        raise interruptions[0]
