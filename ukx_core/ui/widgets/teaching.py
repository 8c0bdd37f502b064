"""Learn from the marks, and keep what was learned."""

import streamlit as st

from ukx_core import profile as profiles
from ukx_core.files.escaping import escape_markdown
from ukx_core.profile import Profile
from ukx_core.teaching.marks import to_json_lines
from ukx_core.ui.actions import files, marks, settings
from ukx_core.ui.state.drafts import marked_documents
from ukx_core.ui.state.history import MARK
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import display, inputs, messages, picks


def marks_box(space: Workspace, target: marks.Target) -> None:
    session, past = space.session, space.session.history.past
    documents = marked_documents(session.state.drafts)
    can_undo = bool(past) and past[-1].action == MARK
    if not (documents or can_undo):
        return
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True):
            label = f"Learn from {len(documents)} text{'s' * (len(documents) != 1)}"
            message = marks.learn_from_marks()
            inputs.button(label, message, look="primary", disabled=not documents, key="learn")
            inputs.button("Undo mark", marks.undo_mark(), disabled=not can_undo)
            display.download("Marks", "marks.jsonl", lambda: to_json_lines(documents))
        if space.marks:
            inputs.toggle(
                "complete",
                "This text has no other keyphrases",
                space.marks.is_complete,
                marks.call_complete(target),
                help="Then every unmarked phrase counts as rejected. Otherwise only crosses do.",
            )
        if session.learned:
            messages.warn_if_out_of_date(session.learned, {"the marks": documents}, "Learn")
            report(session.learned.value)


def report(profile: Profile) -> None:
    (st.success if profile.weights else st.info)(escape_markdown(profile.summary))


def profile_box(session: Session, place: str) -> None:
    def draw() -> None:
        if used := session.state.choices_at(place).profile:
            messages.caption(f"{used!r}. {used.summary}")
            with st.container(horizontal=True):
                download(used)
                inputs.button("Stop using it", settings.use_profile(place, None))
        for number, kept in enumerate(session.state.profiles):
            if kept != used:
                inputs.button(f"Use {kept!r}", settings.use_profile(place, number))
        inputs.upload("profile-file", "Open a profile", files.open_profile(place), several=False)

    picks.section(session, "profile", "Profile", draw)


def download(profile: Profile) -> None:
    display.download("Save profile", "profile.json", lambda: profiles.to_bytes(profile))
