"""Choose a text's language, and agree to the downloads that it needs."""

from collections.abc import Sequence

import streamlit as st

from ukx_core.encoding import hub
from ukx_core.encoding.catalog import OPTIONAL
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.files.records import Record
from ukx_core.files.writing import escape_markdown
from ukx_core.rankers.shared.common import LANGUAGE
from ukx_core.system import downloads
from ukx_core.system.downloads import Download
from ukx_core.text import spacy_model
from ukx_core.text.detection import detect
from ukx_core.text.languages import LANGUAGES
from ukx_core.ui import components, frame, visitors
from ukx_core.ui.controls import SettingsEditor


def picker(editor: SettingsEditor, key: str, detected: str = "") -> None:
    named = editor.lists.get(LANGUAGE.name, "")
    names = {"": "detect"} | {code: language.name for code, language in LANGUAGES.items()}
    components.bound(
        st.selectbox, LANGUAGE.label, f"{key}-language", named,
        lambda code: editor.set({LANGUAGE.name: code}),
        options=list(dict.fromkeys([*names, named])), format_func=lambda c: names.get(c, c),
        help=LANGUAGE.help,
    )  # fmt: skip
    if detected and not named:
        frame.caption(f"Detected: {detected}.")


def offer(download: Download | None) -> bool:
    """A button for the machine's owner. True once the model has arrived."""
    if download is None or not visitors.is_owner():
        return False
    verb = "Download" if download.is_commercial else "I agree to these terms: download"
    if not st.button(escape_markdown(f"{verb} {download}"), icon=":material/download:"):
        return False
    downloads.agree(download.name)
    with frame.messages(), frame.progress_bar(), st.spinner("Downloading…"):
        if language := next((e for e in LANGUAGES.values() if e.tagger == download), None):
            spacy_model.locate(language)
        else:
            hub.locate(download.name)
        return True
    return False


def detected_in(records: Sequence[Record]) -> set[str]:
    """The languages to offer downloads for, found once for each upload. Visitors get no offers."""
    if not visitors.is_owner():
        return set()
    if st.session_state.get("detected", [None])[0] is not records:
        st.session_state.detected = records, {detect(record.text) for record in records}
    return set(st.session_state.detected[1])


def offer_for(
    codes: set[str], all_settings: Sequence[Settings], models: Models, *, by_meaning: bool = False
) -> None:
    """Every download that a collection in these languages needs."""
    wanted: list[Download | None] = []
    if by_meaning and codes - {"en"}:
        wanted += [each for each in OPTIONAL if each.name == models.multilingual_sentence_model]
    for settings in all_settings:
        named = settings.rule.language
        for code in [named] if named else sorted(codes or {"en"}):
            if code in LANGUAGES and code != "en" and not spacy_model.find(LANGUAGES[code]):
                wanted.append(LANGUAGES[code].tagger)
            needed = {getattr(models, role) for role in settings.roles(code == "en")}
            wanted += [each for each in OPTIONAL if each.name in needed]
    missing = [each for each in dict.fromkeys(wanted) if each and not hub.is_on_disk(each.name)]
    if missing and visitors.is_owner():
        st.info("These documents and rankers need models that are not here yet.")
    for download in missing:
        if offer(download):
            st.rerun()
