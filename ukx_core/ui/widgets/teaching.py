"""Learn from the marks, and keep what was learned."""

from collections.abc import Iterator
from dataclasses import replace

import streamlit as st

from ukx_core import profile as profiles
from ukx_core.engine.features import Features
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError
from ukx_core.files.writing import escape_markdown
from ukx_core.profile import Profile
from ukx_core.rankers.registry import DEFAULT_RANKER
from ukx_core.system import progress
from ukx_core.teaching.learn import learn, lesson_or_cause
from ukx_core.teaching.lesson import Lesson
from ukx_core.teaching.marks import to_json_lines
from ukx_core.ui import components, frame
from ukx_core.ui.controls import SettingsEditor
from ukx_core.ui.uploads import file_box
from ukx_core.ui.workspace import Workspace


def marks_box(space: Workspace) -> None:
    book, records = space.book, space.book.records()
    if not (records or book.can_undo(space.text)):
        st.caption("Tick or cross a row, or select words in the text, to teach ukx your style.")
        return
    with st.container(border=True):
        if space.marks:
            components.bound(
                st.checkbox, "This text has no other keyphrases", f"complete-{hash(space.text)}",
                space.marks.is_complete,
                lambda is_on: space.mark(replace(space.marks, is_complete=is_on)),
                help="Then every unmarked phrase counts as rejected. Otherwise only crosses do.",
            )  # fmt: skip
        with st.container(horizontal=True):
            label = f"Learn from {len(records)} text{'s' * (len(records) != 1)}"
            is_asked = st.button(label, type="primary", disabled=not records, key="learn")
            st.button(
                "Undo mark", on_click=book.undo, args=(space.text,),
                disabled=not book.can_undo(space.text),
            )  # fmt: skip
            components.download("Marks", "marks.jsonl", lambda: to_json_lines(records))
        if is_asked:
            with frame.progress_bar():
                learned = learn(_lessons(space))
            st.session_state.learned = records, learned
            if learned.weights:
                space.editor.adopt(learned)
                st.rerun()
        last = st.session_state.get("learned")
        if last and last[0] == records:
            report(last[1])


def report(profile: Profile) -> None:
    (st.success if profile.weights else st.info)(escape_markdown(profile.summary))


def _lessons(space: Workspace) -> Iterator[Lesson | str]:
    records, known = space.book.records(), space.book.results
    for done, record in enumerate(records):
        progress.report("Reading the marked texts", done, len(records))
        try:
            if record.text not in known:
                known[record.text] = Features(record.text, space.models).rank(
                    Settings(DEFAULT_RANKER)
                )
            yield lesson_or_cause(record, known[record.text])
        except InputError as error:
            yield lesson_or_cause(record, str(error))


def profile_box(editor: SettingsEditor, key: str) -> None:
    with st.expander("Profile"):
        if profile := editor.profile:
            frame.caption(f"{profile!r}. {profile.summary}")
            with st.container(horizontal=True):
                download(profile)
                st.button("Stop using it", on_click=setattr, args=(editor, "profile", None))
        for file in file_box("Open a profile", f"{key}-profile-file", type="json"):
            if st.session_state.get("opened-profile") != file.file_id:
                with frame.messages():
                    editor.adopt(profiles.parse(file.getvalue(), file.name))
                    st.session_state["opened-profile"] = file.file_id
                    st.rerun()


def download(profile: Profile) -> None:
    components.download("Save profile", "profile.json", lambda: profiles.to_bytes(profile))
