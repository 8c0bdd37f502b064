"""A workspace's settings as a page's query parameters. They never hold a pasted text."""

from collections.abc import Container

from ukx_core.engine.settings import Settings, parameters_of
from ukx_core.errors import ParameterError
from ukx_core.evaluation import datasets
from ukx_core.evaluation.case_studies import CASES
from ukx_core.rankers.registry import all_rankers
from ukx_core.rankers.shared.common import COMMON
from ukx_core.rankers.shared.parameters import Phrases
from ukx_core.text.phrase_lists import join_phrases
from ukx_core.ui.controls import SettingsEditor
from ukx_core.ui.workspace import DRAWN, LINKS, TOP, Draft, Workspace, samples

Query = dict[str, str]

OWN_TEXT = "text"
PIN, _CASE = "pin.", "case."
_VERSION = "link-version"
_LISTS = {parameter.name for parameter in COMMON if isinstance(parameter, Phrases)}
_NUMBERS = {number.name: number for number in (TOP, DRAWN, LINKS)}


def to_query(space: Workspace) -> Query:
    named = {
        "top": str(space.top),
        "sample": space.sample,
        OWN_TEXT: None if space.sample else space.token,
        "collection": space.reference if isinstance(space.reference, str) else None,
        "drawn": None if space.drawn == DRAWN.default else str(space.drawn),
        "links": None if space.links == LINKS.default else str(space.links),
        "case": space.case,
    }
    query = _spelled(space.editor.settings) | {name: v for name, v in named.items() if v}
    if space.pinned:
        query |= _spelled(space.pinned.without_lists().settings, PIN)
    if space.case in space.case_editors:
        query |= _spelled(space.case_editors[space.case].settings, _CASE)
    if _upgraded(query) != query:
        query[_VERSION] = "2"
    return query


def _upgraded(query: Query) -> Query:
    """Quote the phrases of a link of version 1, in whose lists only semicolons separate.

    The app writes `ranker` and `top` into every link, and the version wherever it matters.
    """
    if _VERSION in query or not {"ranker", "top"} <= query.keys():
        return query
    return query | {
        name: join_phrases(filter(None, map(str.strip, value.split(";"))))
        for name, value in query.items()
        if name.rpartition(".")[2] in _LISTS and ";" in value
    }


def _spelled(settings: Settings, prefix: str = "") -> Query:
    named = {"ranker": settings.ranker} | ({"preset": settings.preset} if settings.preset else {})
    chosen = {name: v for name, v in settings.chosen.items() if v is not settings.profile}
    named |= {name: settings.parameters[name].spell(v) for name, v in chosen.items()}
    return {prefix + name: value for name, value in named.items()}


def apply(space: Workspace, query: Query) -> list[str]:
    """Apply what is valid, and return what is wrong with the rest. Unknown names are ignored."""
    problems, query = [], _upgraded(query)
    # A sample empties the lists, and the ranker and the preset decide what other names mean.
    first = ("sample", "case", "ranker", "preset")
    for name in sorted(query, key=lambda name: (name.rpartition(".")[2] not in first, "." in name)):
        try:
            _apply(space, name, query[name])
        except ParameterError as error:
            problems.append(str(error))
    return problems


def _apply(space: Workspace, name: str, value: str) -> None:
    choices: dict[str, Container[str]]
    choices = {"sample": samples(), "collection": datasets.BENCHMARKS, "case": CASES}
    if name in choices and value not in choices[name]:
        raise ParameterError(f"There is no {name} {value!r}.")
    if name == "sample":
        space.show(Draft(samples()[value].text))
    elif name == "collection":
        space.reference = value
    elif name == "case":
        space.case = value
    elif name in _NUMBERS:
        setattr(space, name, _NUMBERS[name].parse(value))
    elif name.startswith(PIN):
        _set(space.pinned or space.pin(SettingsEditor()), name.removeprefix(PIN), value)
    elif name.startswith(_CASE) and space.case:
        _set(
            space.case_editors.setdefault(space.case, SettingsEditor()),
            name.removeprefix(_CASE),
            value,
        )
    else:
        _set(space.editor, name, value)


def _set(editor: SettingsEditor, name: str, value: str) -> None:
    if name == "ranker":
        editor.ranker = Settings.parse(value).ranker
    elif name == "preset":
        editor.preset = Settings.parse(None, value).preset
    elif any(name.rstrip("_") in parameters_of(ranker) for ranker in all_rankers()):
        editor.set(Settings(editor.ranker).changed({name: value}).chosen)
