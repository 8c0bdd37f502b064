"""What a visitor typed, in the form in which their own browser tab keeps it."""

import json
from dataclasses import asdict, replace
from typing import Any

from ukx_core.errors import UkxError
from ukx_core.files.records import parse_gold
from ukx_core.rankers.registry import DEFAULT_RANKER
from ukx_core.settings import Settings
from ukx_core.ui import address
from ukx_core.ui.workspace import Draft, Workspace

_FORMAT = {"format": "ukx-tab", "version": 1}
NOT_TRAVELLED = (
    "This link was made from a pasted text, and the text did not travel with it: only the "
    "settings did. Paste the text to see the same ranking."
)
UNREADABLE = "This tab holds a text from another version of ukx, which this one cannot read."


def to_stored(space: Workspace, query: address.Query) -> str:
    pin = {name: v for name, v in query.items() if name.startswith(address.PIN)}
    drafts = [asdict(draft) for draft in (*space.replaced, space.draft)]
    return json.dumps(_FORMAT | {"token": space.token, "pin": pin, "drafts": drafts})


def restore(space: Workspace, query: address.Query, stored: str | None, unsent: str | None) -> str:
    """Add to a workspace that `query` has set up. Returns what the visitor must be told, if any.

    `unsent` was in the paste box when the page was left, and never reached the server.
    """
    try:
        token, pin, drafts = _read(stored) if stored else (None, {}, [])
    except (ValueError, TypeError, KeyError, AttributeError, UkxError):
        return UNREADABLE
    if not space.pinned:
        address.apply(space, pin)
    is_this_tabs = query.get(address.OWN_TEXT, token) == token
    if token:
        *space.replaced, last = drafts
        is_linked = is_this_tabs and ("sample" not in query or last.text == space.text)
        last = last if unsent is None else replace(last, text=unsent)
        if is_linked:
            space.show(replace(last, lists=last.lists | space.tuning.lists))
            space.token = token
        elif last.is_own:
            space.replaced.append(last)
    return "" if is_this_tabs else NOT_TRAVELLED


def _read(stored: str) -> tuple[str | None, address.Query, list[Draft]]:
    kept = json.loads(stored)
    if not (_FORMAT.items() <= kept.items() and kept["drafts"]):
        raise ValueError
    return str(kept["token"]), dict(kept["pin"]), [_draft(each) for each in kept["drafts"]]


def _draft(stored: dict[str, Any]) -> Draft:
    lists = Settings(DEFAULT_RANKER).changed(stored["lists"]).chosen
    return Draft(str(stored["text"]), parse_gold(stored["gold"]), bool(stored["stemmed"]), lists)
