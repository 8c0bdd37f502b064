"""What the pages show of a language model: its endpoint, the button that sends, and its reply."""

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.rankers.prompting import chat
from ukx_core.system import endpoint
from ukx_core.ui.actions import language_model as actions
from ukx_core.ui.hosting import visitors
from ukx_core.ui.state.results import Asking
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import inputs, messages, picks
from ukx_core.ui.widgets.job_status import job_status

_QUESTIONS_KEPT = 4
_FIELDS = {
    endpoint.URL: ("Endpoint", endpoint.EXAMPLE_URL),
    endpoint.MODEL: ("Model at the endpoint", "its name there"),
}


def endpoint_fields(place: str) -> None:
    if visitors.is_owner():
        for name, (label, example) in _FIELDS.items():
            value, message = endpoint.setting(name), actions.set_endpoint(name)
            inputs.field(f"{place}-{name}", label, value, message, placeholder=example)
    elif chosen := endpoint.current_or_none():
        messages.caption(f"The model is {chosen}.")


def offer_to_send(session: Session, question: chat.Question, place: str) -> None:
    name, work = f"{question.key.hex()}-{question.most_tokens}", session.visitor.work(Asking)
    others = [each for each in session.unsent.items() if each[0] != name]
    session.unsent = dict([*others, (name, question)][-_QUESTIONS_KEPT:])
    to, is_busy = question.endpoint, work.busy
    tokens = round(chat.estimated_tokens(question.prompt), -1)
    messages.notices([f"{to} has not seen this text and prompt. They are about {tokens:,} tokens."])
    inputs.button(
        f"Send the text to {to.host}", actions.send_question(name), look="primary",
        disabled=is_busy, key=f"send-{place}",
    )  # fmt: skip
    if work.name == name or is_busy:
        # A reply that has arrived since the ranking was tried must redraw the page too.
        job_status("llm", work.job, is_busy or bool(chat.kept_reply(question)))


def transcript(session: Session, result: RankedText, key: str) -> None:
    def draw() -> None:
        for heading, said in result.scores.transcript.items():
            messages.caption(heading)
            st.code(said, None, wrap_lines=True, height=300 if len(said) > 1000 else "content")

    if result.scores.transcript:
        picks.section(session, f"{key}-transcript", "The raw reply", draw)
