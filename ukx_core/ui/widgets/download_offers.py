"""Show what is missing, with its terms, and let the machine's owner download it."""

from collections.abc import Sequence

import streamlit as st

from ukx_core.encoding import hub
from ukx_core.encoding.catalog import ALWAYS_FETCHED, OPTIONAL
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.errors import UkxError
from ukx_core.evaluation import datasets
from ukx_core.files.escaping import escape_markdown
from ukx_core.system.downloads import Download, NotFetched
from ukx_core.text import spacy_model
from ukx_core.text.languages import LANGUAGES
from ukx_core.ui.actions import downloads
from ukx_core.ui.hosting import visitors
from ukx_core.ui.state.results import Downloading
from ukx_core.ui.widgets import inputs
from ukx_core.ui.widgets.job_status import job_status


def offer_model(download: Download | None) -> None:
    if download is None or not visitors.is_owner():
        return
    verb = "Download" if download.is_commercial else "I agree to these terms: download"
    _offer(download.name, f"{verb} {download}")


def _offer(name: str, label: str) -> None:
    work = visitors.current().work(Downloading)
    is_arriving = work.name == name and work.busy
    if not is_arriving:
        inputs.button(label, downloads.fetch(name), icon="download")
    if work.name == name:
        job_status("download", work.job, is_arriving)


def offer_remedy(error: UkxError) -> None:
    """Offer the model whose absence caused an error, if that was the cause."""
    if isinstance(error, NotFetched):
        offer_model(error.download)


def offer_models_for(
    codes: set[str], all_settings: Sequence[Settings], models: Models, *, by_meaning: bool = False
) -> None:
    """Offer every download that a collection in these languages needs."""
    wanted: list[Download | None] = []
    if by_meaning and codes - {"en"}:
        wanted += [each for each in OPTIONAL if each.name == models.multilingual_sentence_model]
    for settings in all_settings:
        named = settings.rule.language
        for code in [named] if named else sorted(codes or {"en"}):
            if code in LANGUAGES and code != "en" and not spacy_model.find(LANGUAGES[code]):
                wanted.append(LANGUAGES[code].tagger)
            own = settings.models_from(models, code == "en")
            needed = [getattr(own, role) for role in settings.roles(code == "en")]
            wanted += [hub.download_of(name) for name in needed if name not in ALWAYS_FETCHED]
    missing = [each for each in dict.fromkeys(wanted) if each and not hub.is_on_disk(each.name)]
    if missing:
        st.info("These documents and rankers need models that are not here yet.")
    for download in missing:
        offer_model(download)


def offer_dataset(name: str) -> None:
    benchmark = datasets.BENCHMARKS[name]
    with st.container(border=True):
        missing = f"{benchmark.title} is not on this machine. Its terms: {benchmark.terms}"
        st.markdown(escape_markdown(missing))
        if not visitors.is_owner():
            st.caption("Only this server's owner can download it.")
            return
        files = ", ".join(benchmark.files)
        st.caption(f"If you have it already, set `UKX_DATA_DIR` to the folder that holds {files}.")
        _offer(name, f"I accept these terms: download {benchmark.title}")
