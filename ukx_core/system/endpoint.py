"""Which language model ukx talks to, and whether the present user may send it a text."""

import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from ukx_core.errors import ModelError, ParameterError
from ukx_core.system import access

URL, MODEL, KEY, VISITORS = "UKX_LLM_URL", "UKX_LLM_MODEL", "UKX_LLM_KEY", "UKX_LLM_VISITORS"
EXAMPLE_URL = "http://localhost:11434/v1"
_LONGEST_VALUE = 500

_chosen: dict[str, str] = {}
"""What the owner has set in the app. It lasts until the server stops, and no link can reach it."""


@dataclass(frozen=True)
class Endpoint:
    url: str
    model: str
    key: str = field(default="", repr=False, compare=False)

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    def __str__(self) -> str:
        return f"{self.model} at {self.host}"


def setting(name: str) -> str:
    """Return the address or the model, unchecked. The owner's choice wins over the variable."""
    return _chosen.get(name) or os.environ.get(name, "").strip()


def choose(name: str, value: str) -> None:
    """Set the address or the model. An empty value goes back to the variable."""
    if len(value) > _LONGEST_VALUE or not value.isprintable():
        raise ParameterError(f"That must be one line of at most {_LONGEST_VALUE} characters.")
    _chosen[name] = _checked_url(value) if name == URL and value.strip() else value.strip()


def current() -> Endpoint:
    """Return the endpoint, or say how to set one up. Nothing is contacted."""
    is_open = os.environ.get(VISITORS, "").lower() in ("1", "true", "yes")
    if not (access.current().uses_disk or is_open):
        raise ModelError("This server's owner has not opened a language model to visitors.")
    if not (setting(URL) and setting(MODEL)):
        raise ModelError(
            f"llm needs an OpenAI-compatible endpoint. Set {URL} to its address, such as "
            f"{EXAMPLE_URL} for Ollama, {MODEL} to the model's name, and {KEY} if it asks for a "
            "key. In the app, the owner can type the first two into the sidebar."
        )
    url = _checked_url(setting(URL))
    # A key belongs to the address that was set with it, and never to one typed in the app.
    is_the_key_s_own = url == os.environ.get(URL, "").strip().rstrip("/")
    key = os.environ.get(KEY, "").strip() if is_the_key_s_own else ""
    if not (key.isascii() and key.isprintable()):
        raise ModelError(f"{KEY} holds a character that no key has.")
    return Endpoint(url, setting(MODEL), key)


def current_or_none() -> Endpoint | None:
    try:
        return current()
    except (ModelError, ParameterError):
        return None


def _checked_url(typed: str) -> str:
    """The address is shown and saved, so it must hold no secret. No message repeats it."""
    url = typed.strip().rstrip("/")
    try:
        parts = urlsplit(url)
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address:
        raise ParameterError(f"The endpoint's address must look like {EXAMPLE_URL}.")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise ParameterError(f"The endpoint's address can hold no login or query. Use {KEY}.")
    return url
