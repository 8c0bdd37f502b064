"""Name each action, and carry out what the browser sends: in order, and each exactly once."""

import logging
from collections.abc import Callable, Sequence
from typing import Any

from pydantic import ConfigDict, validate_call

from ukx_core.errors import UkxError
from ukx_core.ui.state import defaults
from ukx_core.ui.state.session import Session

Message = list[Any]
"""An action's name and its first arguments. A control adds the rest, such as what was chosen."""

UNEXPECTED = "ukx has met a fault of its own, which is in the server's log. Your work is kept."

_FUNCTIONS: dict[str, Callable[..., None]] = {}


def action(function: Callable[..., None]) -> Callable[..., Message]:
    """Turn a function of a session into one that makes its message, for a control to send.

    An action works on the state as the actions before it have left it, so it needs no page to
    have been drawn. It must not call Streamlit, which could stop it halfway. Its arguments come
    from the browser, and are checked against its annotations.
    """
    name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"
    checked = validate_call(config=ConfigDict(arbitrary_types_allowed=True, defer_build=True))
    _FUNCTIONS[name] = checked(function)
    return lambda *arguments: [name, *arguments]


def take(session: Session, numbered: Sequence[tuple[int, Message]]) -> None:
    """The browser repeats a message until it hears that it was taken, so old ones are skipped."""
    for number, (name, *arguments) in numbered:
        with session.lock:
            if number <= session.taken:
                continue
            session.taken = number
            try:
                _FUNCTIONS[name](session, *arguments)
                defaults.fill_in(session)
            except UkxError as error:
                session.say(str(error), is_error=True)
            except Exception:
                logging.getLogger(__name__).exception("The action %r failed", name)
                session.say(UNEXPECTED, is_error=True)
