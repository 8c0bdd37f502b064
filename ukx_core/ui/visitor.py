"""Who is looking, for state that must outlast a reload."""

import secrets

import streamlit as st

from ukx_core.ui import mode

VISITORS_KEPT = 64
_COOKIE = "ukx_visitor"


def visitor() -> str | None:
    """None for the machine's owner. On a shared server, a random name kept in a cookie."""
    if not mode.is_shared():
        return None
    if "visitor" not in st.session_state:
        sent = st.context.cookies.get(_COOKIE, "")
        is_ours = len(sent) == 32 and sent.isascii() and sent.isalnum()
        st.session_state.visitor = sent if is_ours else secrets.token_hex(16)
    cookie = f"{_COOKIE}={st.session_state.visitor}; path=/; SameSite=Strict"
    st.html(f"<script>document.cookie = '{cookie}'</script>", unsafe_allow_javascript=True)
    return str(st.session_state.visitor)
