"""The steps that bring each earlier version of `ukx-tab` to the next."""

from ukx_core.evaluation.samples import sample_name
from ukx_core.rankers.registry import BUILT_IN
from ukx_core.saved_format import Json
from ukx_core.ui.state.choices import TEXT_PARAMETERS
from ukx_core.ui.state.history import NEW_TEXT

_MARKS = ("gold", "stemmed", "rejected", "is_complete", "is_own")


def _add_marked_texts(stored: Json) -> None:
    stored |= {"marked": [], "profile": None}


def _make_a_history(stored: Json) -> None:
    """Version 2 listed the texts that Undo brought back, and last the one in the paste box."""
    marked, profile = stored.get("marked", []), stored.get("profile")
    texts = list(dict.fromkeys(each["text"] for each in (*marked, *stored["drafts"])))
    common: Json = {"choices": _pinned(stored["pin"])}
    if profile:
        common["choices"]["main"] = {"profile": len(texts)}
        common["profiles"] = [len(texts)]
    drafts = {each["text"]: {"name": each.get("id"), "marks": _marks_in(each)} for each in marked}
    states = []
    for each in stored["drafts"]:
        draft = drafts.get(each["text"], {}) | {"values": each.get("lists", {})}
        state = common | {"text": texts.index(each["text"])}
        if each["gold"] or each.get("rejected"):
            if each.get("is_own", True):
                draft.setdefault("marks", _marks_in(each))
            else:
                state["labels"] = _marks_in(each)
        drafts[each["text"]] = draft
        state["drafts"] = [draft | {"text": texts.index(text)} for text, draft in drafts.items()]
        states.append(state)
    past = [{"action": NEW_TEXT, "state": state} for state in states[:-1]]
    stored["history"] = {"present": states[-1], "past": past}
    stored |= {"shared": [*texts, profile] if profile else texts, "holds_settings": False}


def _marks_in(text: Json) -> Json:
    return {name: text[name] for name in _MARKS if name in text}


def _pinned(query: dict[str, str]) -> Json:
    """Version 2 kept the pin as a link spells it."""
    values = {name.removeprefix("pin."): value for name, value in query.items()}
    if not values:
        return {}
    ranker, preset = values.pop("ranker"), values.pop("preset", None)
    sliders = {name: value for name, value in values.items() if name not in TEXT_PARAMETERS}
    return {"pinned": {"ranker": ranker, "preset": preset, "sliders": {ranker: sliders}}}


def _name_the_texts(stored: Json) -> None:
    """Version 3 knew a text by its words, had one preset, and gave Collection the text's lists."""
    history = stored["history"]
    steps = (*history.get("past", ()), *history.get("future", ()))
    for state in (history["present"], *(step["state"] for step in steps)):
        shown = state.pop("text")
        drafts = {draft["text"]: draft for draft in state.get("drafts", ())}
        drafts.setdefault(shown, {"text": shown})
        for position, draft in drafts.items():
            draft["key"] = str(position)
            if draft.pop("has_edited_copy", False):
                draft["edited_as"] = "unknown"
            else:
                draft["is_own"] = sample_name(stored["shared"][position]) is None
        state |= {"drafts": list(drafts.values()), "shown": str(shown)}
        state["collection_values"] = drafts[shown].get("values", {})
        state["choices"] = {
            place: choices | {"shared_preset": choices.get("preset")}
            for place, choices in state.get("choices", {}).items()
        }
        _give_each_ranker_its_model(state)


def _give_each_ranker_its_model(state: Json) -> None:
    """Version 3 had one model for all rankers of a kind."""
    models = state.pop("models", {})
    state["device"] = models.get("device", "")
    for name, spec in BUILT_IN.items():
        if spec.roles and (model := models.get(spec.roles[0])):
            for place in {"main", *state["choices"]}:
                sliders = state["choices"].setdefault(place, {}).setdefault("sliders", {})
                sliders[name] = sliders.get(name, {}) | {"model": model}


MIGRATIONS = (_add_marked_texts, _make_a_history, _name_the_texts)
