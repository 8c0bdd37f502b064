"""Widgets for what a visitor is looking at: a tab, a page of a list, one of several options.

A pick is saved with the state. One that is no longer among the options gives way to the default.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from ukx_core.files.table import Table
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import display, inputs

Option = TypeVar("Option", bound=str | int)

_ROWS_A_PAGE = 100


def _show(
    session: Session, widget: Callable[..., Any], name: str, label: str, value: Any, **options: Any
) -> Any:
    return inputs.bound(widget, label, name, value, partial(session.pick, name), **options)


def one_of(
    session: Session,
    name: str,
    label: str,
    offered: Iterable[Option],
    default: Option | None = None,
    widget: Callable[..., Any] = st.selectbox,
    **options: Any,
) -> Option:
    offered, picked = list(offered), session.state.picks.get(name, default)
    value = next((option for option in offered if option == picked), offered[0])
    _show(session, widget, name, label, value, options=offered, **options)
    return value


def some_of(
    session: Session,
    name: str,
    label: str,
    offered: Iterable[str],
    default: Sequence[str] = (),
    **options: Any,
) -> list[str]:
    offered, picked = list(offered), session.state.picks.get(name)
    values = [v for v in (picked if isinstance(picked, tuple) else default) if v in offered]
    inputs.bound(
        st.multiselect, label, name, values, lambda new: session.pick(name, tuple(new)),
        options=offered, **options,
    )  # fmt: skip
    return values


def switch(session: Session, name: str, label: str, default: bool, **options: Any) -> bool:
    is_on = bool(session.state.picks.get(name, default))
    _show(session, st.toggle, name, label, is_on, **options)
    return is_on


def tabs(session: Session, name: str, panels: Mapping[str, Callable[[], None]]) -> None:
    """Only the open tab does its work. `st.tabs` would add 13 ms to every redraw."""
    chosen = one_of(
        session, name, "View", panels, widget=st.segmented_control,
        required=True, label_visibility="collapsed",
    )  # fmt: skip
    panels[chosen]()


def section(session: Session, name: str, label: str, draw: Callable[[], None]) -> None:
    """Draw an expander, whose content is made only while it is open."""
    is_open = bool(session.state.picks.get(name))
    with _show(session, st.expander, name, label, is_open):
        if is_open:
            draw()


def page_of(session: Session, name: str, label: str, count: int) -> int:
    """Return which of `count` pages the visitor wants, from 0."""
    picked = session.state.picks.get(name)
    page = picked if type(picked) is int and 1 <= picked <= count else 1
    if count > 1:
        label = f"{label} (of {count})"
        _show(session, st.number_input, name, label, page, min_value=1, max_value=count, width=200)
    return page - 1


def paged_table(
    session: Session,
    name: str,
    table: Table,
    on_pick: Callable[[int], None],
    last_cell: Callable[[int], str] | None = None,
) -> None:
    """`on_pick` gets the position of a row that is clicked.

    `last_cell` makes a slow cell from a row's position, and only for the rows on show.
    """
    page = page_of(session, f"{name}-page", "Page", math.ceil(len(table.rows) / _ROWS_A_PAGE))
    shown = range(len(table.rows))[page * _ROWS_A_PAGE : (page + 1) * _ROWS_A_PAGE]
    rows = [(*table.rows[i], last_cell(i)) if last_cell else table.rows[i] for i in shown]
    html = replace(table, rows=rows).html(picks=list(map(str, shown)), scroll=True)
    display.markup(html, name, lambda row: on_pick(int(row)) if int(row) in shown else None)
