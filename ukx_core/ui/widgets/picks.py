"""Widgets for what a visitor is looking at: a tab, a page of a list, one of several options.

A pick is saved with the state. One that is no longer among the options gives way to the default.
"""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

import streamlit as st

from ukx_core.files.table import Table
from ukx_core.ui.actions import navigation
from ukx_core.ui.actions.registry import Message
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import display, inputs, messages

Option = TypeVar("Option", bound=str | int)

_ROWS_A_PAGE = 100


def one_of(
    session: Session, name: str, label: str, offered: Mapping[Option, str], **options: Any
) -> Option:
    picked = session.state.picks.get(name)
    value = next((option for option in offered if option == picked), next(iter(offered)))
    inputs.select(name, label, value, navigation.pick(name), offered, **options)
    return value


def switch(session: Session, name: str, label: str, default: bool, **options: Any) -> bool:
    is_on = bool(session.state.picks.get(name, default))
    inputs.toggle(name, label, is_on, navigation.pick(name), look="switch", **options)
    return is_on


def tabs(session: Session, name: str, panels: Mapping[str, Callable[[], None]]) -> None:
    """Only the open tab does its work."""
    picked = session.state.picks.get(name)
    chosen = next((title for title in panels if title == picked), next(iter(panels)))
    message = navigation.pick(name)
    inputs.radios(name, "View", chosen, message, list(panels), look="tabs", hides_label=True)
    with st.container(key=f"panel-{name}"), messages.showing_errors():
        panels[chosen]()


def section(session: Session, name: str, label: str, draw: Callable[[], None]) -> None:
    """Draw a heading that opens. What is under it is made only while it is open."""
    is_open, key = bool(session.state.picks.get(name)), re.sub(r"\W+", "-", name)
    with st.container(border=True, key=f"section-{key}"):
        inputs.toggle(f"open-{key}", label, is_open, navigation.pick(name), look="section")
        if is_open:
            draw()


def page_of(session: Session, name: str, label: str, count: int) -> int:
    """Return which of `count` pages the visitor wants, from 0."""
    picked = session.state.picks.get(name)
    page = picked if type(picked) is int and 1 <= picked <= count else 1
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        if count > 1:
            label = f"{label} (of {count:,})"
            inputs.number(name, label, page, navigation.pick(name), count, width=170)
            for verb, step in (("Previous", -1), ("Next", 1)):
                message = navigation.turn_page(name, count, step)
                inputs.button(verb, message, disabled=not 1 <= page + step <= count)
    return page - 1


def paged_table(
    session: Session,
    key: str,
    table: Table,
    on_pick: Message,
    *,
    last_cell: Callable[[int], str] | None = None,
    pick_of: Callable[[int], str] = str,
    page_pick: str = "",
) -> None:
    """A click adds `pick_of` the row's position to `on_pick`.

    `last_cell` makes a slow cell from a row's position, and only for the rows on show.
    """
    count = math.ceil(len(table.rows) / _ROWS_A_PAGE)
    page = page_of(session, page_pick or f"{key}-page", "Page", count)
    shown = range(len(table.rows))[page * _ROWS_A_PAGE : (page + 1) * _ROWS_A_PAGE]
    rows = [(*table.rows[i], last_cell(i)) if last_cell else table.rows[i] for i in shown]
    html = replace(table, rows=rows).html(picks=list(map(pick_of, shown)), scroll=True)
    display.markup(html, key, on_pick)
