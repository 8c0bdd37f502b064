"""A dev set's figures, to show beside one text's. `benchmarks/dev_curves.py` makes them."""

import json
from functools import cache
from typing import Any

from ukx_core.system.paths import asset


@cache
def _stored() -> Any:
    return json.loads(asset("dev_curves.json"))


def f1_curve(ranker: str, slider: str, top: int) -> dict[str, Any] | None:
    """Return F1 at each of a slider's values, at the measured cut-off that is nearest `top`."""
    own = _stored()["rankers"].get(ranker)
    if own is None or slider not in own["curves"]:
        return None
    curve, cutoff = own["curves"][slider], min((5, 10, 15), key=lambda each: abs(each - top))
    name = _stored()["data"] + (" (fitted on it)" if own["is_fitted"] else "")
    return {"name": name, "top": cutoff, "values": curve["values"], "f1": curve[f"F1@{cutoff}"]}


def document_frequencies() -> tuple[str, Any]:
    """Return the dev set's name, and its `size`, `elbow` and number of `phrases` for each df."""
    return _stored()["data"], _stored()["frequencies"]
