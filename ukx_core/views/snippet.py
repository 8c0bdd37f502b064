"""Python that gives the same ranking through the public API."""

from ukx_core.encoding.catalog import OPTIONAL
from ukx_core.encoding.models import DEFAULTS
from ukx_core.engine.ranked_text import RankedText
from ukx_core.rankers.spec import argument_name

COLLECTION_FILE, PROFILE_FILE = "collection.json", "profile.json"


def _own_model(result: RankedText) -> str | None:
    """Name a model that the environment has chosen. One that the user has is among the settings."""
    for role in result.settings.spec.roles[:1] if not result.values.get("model") else ():
        used: str = getattr(result.context.models, role)
        return None if used in (DEFAULTS[role], *(each.name for each in OPTIONAL)) else used
    return None


def snippet(result: RankedText, top: int) -> str:
    settings, model = result.settings, _own_model(result)
    arguments = {"ranker": settings.ranker, "top": top}
    arguments |= {"preset": settings.preset} if settings.preset else {}
    arguments |= {"model": model} if model else {}
    chosen = settings.chosen | ({"profile": PROFILE_FILE} if settings.profile else {})
    spelled = [f"{argument_name(name)}={value!r}" for name, value in (arguments | chosen).items()]
    lines = ["import ukx_core", "", f"text = {result.document.text!r}"]
    if result.context.collection:
        read = f"collection = json.loads(pathlib.Path({COLLECTION_FILE!r}).read_bytes())"
        lines = ["import json", "import pathlib", "", *lines, read]
        spelled.append("collection=collection")
    call = f"keyphrases = ukx_core.extract(text, {', '.join(spelled)})"
    loop = ["for keyphrase in keyphrases:", "    print(keyphrase.text, keyphrase.score)"]
    return "\n".join([*lines, call, *loop, ""])
