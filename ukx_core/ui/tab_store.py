"""What a visitor typed, in the form in which their own browser tab keeps it."""

import json
from dataclasses import asdict, replace
from typing import Any

from ukx_core import profile
from ukx_core.engine.settings import Settings
from ukx_core.errors import UkxError
from ukx_core.files.records import parse_gold
from ukx_core.rankers.registry import DEFAULT_RANKER
from ukx_core.teaching.marks import Marks
from ukx_core.ui import address
from ukx_core.ui.workspace import Draft, Workspace

_FORMAT = {"format": "ukx-tab", "version": 2}
NOT_TRAVELLED = (
    "This link was made from a pasted text, and the text did not travel with it: only the "
    "settings did. Paste the text to see the same ranking."
)
UNREADABLE = "This tab holds a text from another version of ukx, which this one cannot read."


def to_stored(space: Workspace, query: address.Query) -> str:
    pin = {name: v for name, v in query.items() if name.startswith(address.PIN)}
    drafts = [
        {"text": draft.text, "lists": draft.lists} | asdict(draft.marks)
        for draft in (*space.replaced, space.draft)
    ]
    marked = [
        {"text": text, "id": space.book.names.get(text)} | asdict(marks)
        for text, marks in space.book.by_text.items()
        if marks.is_own
    ]
    taught = space.editor.profile and profile.to_object(space.editor.profile)
    kept = {"token": space.token, "pin": pin, "drafts": drafts, "marked": marked, "profile": taught}
    return json.dumps(_FORMAT | kept)


def restore(
    space: Workspace,
    query: address.Query,
    stored: str | None,
    unsent: str | None,
    *,
    is_edited: bool = False,
) -> str:
    """Add to a workspace that `query` has set up. Returns what the visitor must be told, if any.

    `unsent` was in the paste box when the page was left, and never reached the server.
    With `is_edited`, the visitor has typed a text since: it stays, and Undo brings back the tab's.
    """
    try:
        token, pin, drafts = _read(stored, space) if stored else (None, {}, [])
    except (ValueError, TypeError, KeyError, AttributeError, UkxError):
        return UNREADABLE
    if not space.pinned:
        address.apply(space, pin)
    is_this_tabs = query.get(address.OWN_TEXT, token) == token
    if token:
        *space.replaced, last = drafts
        is_linked = is_this_tabs and ("sample" not in query or last.text == space.text)
        if is_linked and not is_edited:
            space.show(replace(last, lists=last.lists | space.editor.lists))
            space.token = token
            if unsent is not None:
                space.edit(unsent)
        else:
            if unsent is not None and unsent != space.text:
                last = replace(last, text=unsent)
            if last.is_own:
                space.replaced.append(last)
    return "" if is_this_tabs else NOT_TRAVELLED


def _read(stored: str, space: Workspace) -> tuple[str | None, address.Query, list[Draft]]:
    """The marked texts and the profile go into `space`, whichever link opened it."""
    kept = json.loads(stored)
    if kept["format"] != _FORMAT["format"] or kept["version"] not in (1, 2) or not kept["drafts"]:
        raise ValueError
    for each in kept.get("marked", ()):
        space.book.put(str(each["text"]), _marks(each))
        space.book.names[str(each["text"])] = each["id"]
    if kept.get("profile"):
        space.editor.profile = profile.from_object(kept["profile"], "in this tab")
    return str(kept["token"]), dict(kept["pin"]), [_draft(each) for each in kept["drafts"]]


def _draft(stored: dict[str, Any]) -> Draft:
    lists = Settings(DEFAULT_RANKER).changed(stored["lists"]).chosen
    return Draft(str(stored["text"]), _marks(stored), lists)


def _marks(stored: dict[str, Any]) -> Marks:
    return Marks(
        parse_gold(stored["gold"]),
        bool(stored["stemmed"]),
        tuple(map(str, stored.get("rejected", ()))),
        bool(stored.get("is_complete")),
        bool(stored.get("is_own", True)),
    )
