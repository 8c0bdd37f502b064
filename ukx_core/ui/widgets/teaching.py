"""Learn from the marks, and keep what was learned."""

from dataclasses import replace

import streamlit as st

from ukx_core import profile as profiles
from ukx_core.corpus.local import Corpus
from ukx_core.document import Document
from ukx_core.files.escaping import escape_markdown
from ukx_core.profile import Profile
from ukx_core.teaching.learn import learn, lessons_in
from ukx_core.teaching.marks import to_json_lines
from ukx_core.ui.hosting import memory
from ukx_core.ui.state.drafts import marked_documents
from ukx_core.ui.state.editor import Editor
from ukx_core.ui.state.results import Result
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.workspace import MARK, Workspace
from ukx_core.ui.widgets import display, inputs, layout, messages, uploads


def marks_box(space: Workspace) -> None:
    session, past = space.session, space.session.history.past
    documents = marked_documents(session.state.drafts)
    can_undo = bool(past) and past[-1].action == MARK
    if not (documents or can_undo):
        return
    with st.container(border=True):
        if space.marks:
            inputs.bound(
                st.checkbox, "This text has no other keyphrases", f"complete-{hash(space.text)}",
                space.marks.is_complete,
                lambda is_on: space.mark(replace(space.marks, is_complete=is_on)),
                help="Then every unmarked phrase counts as rejected. Otherwise only crosses do.",
            )  # fmt: skip
        with st.container(horizontal=True):
            label = f"Learn from {len(documents)} text{'s' * (len(documents) != 1)}"
            is_asked = st.button(label, type="primary", disabled=not documents, key="learn")
            st.button("Undo mark", on_click=layout.undo, args=(session,), disabled=not can_undo)
            display.download("Marks", "marks.jsonl", lambda: to_json_lines(documents))
        if is_asked:
            _learn_from(session, documents)
        if learned := st.session_state.get("learned"):
            messages.warn_if_out_of_date(learned, {"the marks": documents}, "Learn")
            report(learned.value)


def _learn_from(session: Session, documents: list[Document]) -> None:
    room = session.visitor.account.reserved(memory.of_longest(documents, []))
    with room, messages.progress_bar():
        learned = learn(lessons_in(Corpus(documents, session.models)))
    st.session_state.learned = Result(learned, {"the marks": documents})
    if learned.weights:
        Editor(session).use_profile(learned)
        st.rerun()


def report(profile: Profile) -> None:
    (st.success if profile.weights else st.info)(escape_markdown(profile.summary))


def profile_box(editor: Editor) -> None:
    used, key = editor.choices.profile, f"{editor.place}-profile"
    with st.expander("Profile"):
        if used:
            messages.caption(f"{used!r}. {used.summary}")
            with st.container(horizontal=True):
                download(used)
                st.button("Stop using it", on_click=editor.use_profile, args=(None,))
        for number, kept in enumerate(editor.session.state.profiles):
            if kept != used:
                label = escape_markdown(f"Use {kept!r}")
                st.button(label, key=f"{key}-{number}", on_click=editor.use_profile, args=(kept,))
        for file in uploads.file_box("Open a profile", f"{key}-file", type="json") or ():
            if inputs.page_memory().get(key) != file.file_id:
                with messages.showing_errors():
                    editor.use_profile(profiles.parse(file.getvalue(), file.name))
                    inputs.page_memory()[key] = file.file_id
                    st.rerun()


def download(profile: Profile) -> None:
    display.download("Save profile", "profile.json", lambda: profiles.to_bytes(profile))
