"""The one Streamlit component through which `assets/app/` draws every control and view."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

import streamlit as st

from ukx_core.ui.state.session import Session

Width = int | Literal["stretch", "content"]


@dataclass
class Drawing:
    """What one run of a page has drawn so far."""

    session: Session
    downloads: dict[str, Callable[[], str | bytes]] = field(default_factory=dict)
    labels: Counter[str] = field(default_factory=Counter)


def begin(session: Session) -> None:
    st.session_state.drawing = Drawing(session)


def drawing() -> Drawing:
    present: Drawing = st.session_state.drawing
    return present


def key_for(label: str) -> str:
    """Name a control by its label, and number those that have the same one."""
    name, labels = re.sub(r"[^a-z0-9]+", "-", label.lower())[:60], drawing().labels
    labels[name] += 1
    return f"{name}-{labels[name]}"


def mount(kind: str, key: str, width: Width = "stretch", **spec: Any) -> None:
    """The key keeps a control the same element from one run to the next."""
    key = re.sub(r"__+", "_", key)  # Streamlit reserves these.
    _component()(key=key, data={"kind": kind, "key": key, **spec}, width=width)


@cache
def _component() -> Callable[..., object]:
    script = "export default (mounting) => window.ukx.mount(mounting);"
    return st.components.v2.component("ukx", js=script)
