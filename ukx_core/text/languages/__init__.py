"""One file a language. Any other language gets the generic rules."""

import importlib.util
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from ukx_core.errors import InputError, ModelError
from ukx_core.system.downloads import NotFetched
from ukx_core.text import spacy_model
from ukx_core.text.language import Language
from ukx_core.text.languages import (
    chinese,
    dutch,
    english,
    french,
    german,
    italian,
    polish,
    portuguese,
    spanish,
    universal,
)

LANGUAGES = {
    language.code: language
    for language in (
        english.ENGLISH,
        chinese.CHINESE,
        dutch.DUTCH,
        french.FRENCH,
        german.GERMAN,
        italian.ITALIAN,
        polish.POLISH,
        portuguese.PORTUGUESE,
        spanish.SPANISH,
    )
}
_CODES = {language.name.lower(): code for code, language in LANGUAGES.items()}


def checked(name: str) -> str:
    """A language's code, from that or its English name; or else a spaCy pipeline's name."""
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
    """Its rules, whether or not it has a tagger here."""
    return LANGUAGES.get(code) or universal.generic(code)


def code_of(name: str) -> str:
    """For what `checked` returns."""
    return name if _is_code(name) else str(spacy_model.meta(_folder_of(name))["lang"])


def for_reading(name: str, *, is_chosen: bool) -> Language:
    """With its tagger on disk. Where none can be had, a language that was only detected goes on."""
    language = by_code(code_of(name))
    if missing := [each for each in language.packages if not importlib.util.find_spec(each)]:
        raise InputError(
            f"{language.name} needs the package {missing[0]}. Install ukx's extra for it: "
            f'pip install ".[{language.name.lower()}]" in its folder.'
        )
    if not _is_code(name):
        return _with(language, folder=_folder_of(name))
    try:
        folder = spacy_model.locate(language)
    except ModelError as error:
        if is_chosen or language.is_english:
            raise
        download = error.download if isinstance(error, NotFetched) else None
        return _with(language, lack=str(error), download=download)
    if folder is None:
        return _with(language, lack="Install a spaCy pipeline for it, and ukx will use that.")
    return _with(language, folder=folder)


def _is_code(name: str) -> bool:
    return re.fullmatch("[a-z]{2,3}", name) is not None


def _folder_of(name: str) -> Path:
    if (folder := spacy_model.named(name)) is None:
        raise ModelError(f"The spaCy pipeline {name} is not on this machine.")
    return folder


@cache
def _with(language: Language, **changes: object) -> Language:
    """Each only once, because a language remembers its words."""
    return replace(language, **changes)  # type: ignore[arg-type]
