"""Look up a language's rules and its tagger. A language with no file here gets generic rules."""

import importlib.util
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from ukx_core.errors import InputError, ModelError
from ukx_core.system.downloads import NotFetched
from ukx_core.text import spacy_model
from ukx_core.text.languages import universal
from ukx_core.text.languages.chinese import CHINESE
from ukx_core.text.languages.dutch import DUTCH
from ukx_core.text.languages.english import ENGLISH
from ukx_core.text.languages.french import FRENCH
from ukx_core.text.languages.german import GERMAN
from ukx_core.text.languages.italian import ITALIAN
from ukx_core.text.languages.polish import POLISH
from ukx_core.text.languages.portuguese import PORTUGUESE
from ukx_core.text.languages.spanish import SPANISH
from ukx_core.text.rule_types import Language

_SUPPORTED = (ENGLISH, CHINESE, DUTCH, FRENCH, GERMAN, ITALIAN, POLISH, PORTUGUESE, SPANISH)
LANGUAGES = {language.code: language for language in _SUPPORTED}
_CODES = {language.name.lower(): code for code, language in LANGUAGES.items()}


def parse_name(name: str) -> str:
    """Turn a code or an English name into a code. A spaCy pipeline's name is returned as it is."""
    tag = re.fullmatch(r"([a-z]{2,3})(?:[-_][a-z]{2,4})?", name.lower())
    if name.lower() in _CODES:
        return _CODES[name.lower()]
    if tag and (tag[1] in LANGUAGES or universal.is_known(tag[1])):
        return tag[1]
    if spacy_model.named(name):
        return name
    raise ValueError(name)


@cache
def by_code(code: str) -> Language:
    """Return a language's rules, whether or not its tagger is on this machine."""
    return LANGUAGES.get(code) or universal.generic(code)


def code_of(name: str) -> str:
    """Return the language code for a result of `parse_name`."""
    return name if _is_code(name) else str(spacy_model.meta(_folder_of(name))["lang"])


def for_reading(name: str, *, is_chosen: bool) -> Language:
    """Add the language's tagger. A detected language may go without one; a chosen one may not."""
    language = by_code(code_of(name))
    if missing := [each for each in language.packages if not importlib.util.find_spec(each)]:
        raise InputError(
            f"{language.name} needs the package {missing[0]}. Install ukx's extra for it: "
            f'pip install ".[{language.name.lower()}]" in its folder.'
        )
    if not _is_code(name):
        return _cached_replace(language, folder=_folder_of(name))
    try:
        folder = spacy_model.locate(language)
    except ModelError as error:
        if is_chosen or language.is_english:
            raise
        download = error.download if isinstance(error, NotFetched) else None
        return _cached_replace(language, missing_tagger_reason=str(error), download=download)
    if folder is None:
        return _cached_replace(
            language,
            missing_tagger_reason="Install a spaCy pipeline for it, and ukx will use that.",
        )
    return _cached_replace(language, folder=folder)


def _is_code(name: str) -> bool:
    return re.fullmatch("[a-z]{2,3}", name) is not None


def _folder_of(name: str) -> Path:
    if (folder := spacy_model.named(name)) is None:
        raise ModelError(f"The spaCy pipeline {name} is not on this machine.")
    return folder


@cache
def _cached_replace(language: Language, **changes: object) -> Language:
    """Make each changed copy only once, because a `Language` caches stems and frequencies."""
    return replace(language, **changes)  # type: ignore[arg-type]
