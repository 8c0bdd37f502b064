"""Ask an OpenAI-compatible endpoint, and keep its replies in the cache."""

import json
import re
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from ukx_core.errors import ModelError, ReplyError, first_line
from ukx_core.system import access, cache, progress
from ukx_core.system.endpoint import KEY, MODEL, URL, Endpoint

_TIMEOUT_SECONDS, _CONNECT_SECONDS = 180, 10
_TOO_LONG = re.compile(r"context[ _](?:length|size|window)|too (?:long|large)|max_model_len", re.I)
_USUAL_CONTEXTS = [2**power for power in range(11, 18)]


@dataclass(frozen=True)
class Reply:
    content: str
    finish_reason: str
    refusal: str
    reasoning: str
    most_tokens: int
    """The limit under which it was written."""


@dataclass(frozen=True)
class Question:
    endpoint: Endpoint
    prompt: str
    """It holds the text."""
    most_tokens: int

    @property
    def key(self) -> bytes:
        return cache.key("reply", self.endpoint.url, self.endpoint.model, self.prompt)


class NotSent(ModelError):
    """The question has no reply yet, and the user has not asked for it to be sent."""

    def __init__(self, message: str, question: Question) -> None:
        super().__init__(message)
        self.question = question


def estimated_tokens(text: str) -> int:
    """Count a token for every four bytes, which is near enough for most scripts."""
    return len(text.encode("utf-8", "replace")) // 4


def kept_reply(question: Question) -> Reply | None:
    """Return the cached reply, unless it was cut off at a lower limit."""
    if (stored := cache.load([question.key]).get(question.key)) is None:
        return None
    reply = Reply(**json.loads(stored["json"].tobytes()))
    is_too_short = reply.finish_reason == "length" and reply.most_tokens < question.most_tokens
    return None if is_too_short else reply


def ask(question: Question) -> Reply:
    """Return the cached reply, or send the question if the user has allowed that."""
    if kept := kept_reply(question):
        return kept
    if access.current().sends_to not in (access.ANY_ENDPOINT, question.endpoint.url):
        raise NotSent(f"Nothing goes to {question.endpoint} until you press Run or Send.", question)
    progress.report(f"Waiting for {question.endpoint.host}", 0, 1)
    reply = _send(question)
    if reply.content.strip() or reply.refusal or reply.finish_reason == "length":
        content = np.frombuffer(json.dumps(asdict(reply)).encode(), np.uint8)
        cache.save({question.key: {"json": content}})
    return reply


def _send(question: Question) -> Reply:
    endpoint = question.endpoint
    client = _client(endpoint.url, endpoint.key)  # It says so if the package is missing.
    import openai

    try:
        completion = _complete(client, question)
    except openai.APIError as error:
        raise _named(error, endpoint) from None  # The library's error can quote the key.
    if not getattr(completion, "choices", None):
        raise ModelError(f"{endpoint.host} does not answer as a chat endpoint. Check {URL}.")
    _refuse_if_cut(question, getattr(completion.usage, "prompt_tokens", None) or 0)
    choice = completion.choices[0]

    def said(*fields: str) -> str:
        values = (getattr(choice.message, name, None) for name in fields)
        return _without_key("".join(each for each in values if isinstance(each, str)), endpoint)

    reasoning, ending = said("reasoning") or said("reasoning_content"), choice.finish_reason
    return Reply(said("content"), str(ending), said("refusal"), reasoning, question.most_tokens)


def _complete(client: Any, question: Question) -> Any:
    """OpenAI's reasoning models refuse two options that every local server expects."""
    import openai

    prompt = question.prompt.encode("utf-8", "replace").decode()
    common = {"model": question.endpoint.model, "messages": [{"role": "user", "content": prompt}]}
    create, most = client.chat.completions.create, question.most_tokens
    try:
        return create(**common, temperature=0, max_tokens=most)
    except openai.BadRequestError as error:
        if error.param not in ("temperature", "max_tokens") or _TOO_LONG.search(error.message):
            raise
    return create(**common, max_completion_tokens=most)


@lru_cache(maxsize=1)
def _client(url: str, key: str) -> Any:
    try:
        import openai
    except ImportError:
        raise ModelError('llm needs the package openai: pip install ".[llm]"') from None
    is_local = urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
    # The library would add OpenAI's own variables, and follow a redirect to any other host.
    headers = {"OpenAI-Organization": openai.Omit(), "OpenAI-Project": openai.Omit()}
    return openai.OpenAI(
        base_url=url,
        api_key=key or "none",
        default_headers={"Authorization": f"Bearer {key or 'none'}", **headers},
        timeout=openai.Timeout(_TIMEOUT_SECONDS, connect=_CONNECT_SECONDS),
        http_client=openai.DefaultHttpxClient(follow_redirects=False, trust_env=not is_local),
    )


def _named(error: Any, endpoint: Endpoint) -> ModelError | ReplyError:
    """A ModelError stops a whole job, because the next text would fare no better."""
    import openai

    host, status = endpoint.host, getattr(error, "status_code", 0)
    detail = error.body.get("message") if isinstance(error.body, dict) else None
    said = _without_key(str(detail or error.message), endpoint)
    said = first_line(Exception(said))[:300].rstrip(".")
    if isinstance(error, openai.APITimeoutError) and "Connect" not in repr(error.__cause__):
        return ReplyError(f"{host} gave no reply within {_TIMEOUT_SECONDS} seconds.")
    if isinstance(error, openai.APIConnectionError):
        return ModelError(f"{host} cannot be reached. Check that it runs, and check {URL}.")
    if status in (401, 403):
        cause = "refused the key" if endpoint.key else "wants a key"
        return ModelError(f"{host} {cause}. Set {KEY} together with {URL}.")
    if status == 429:
        return ModelError(f"{host} limits the requests: {said}. The replies so far are kept.")
    if status == 413 or _TOO_LONG.search(f"{error.code} {error.type} {said}"):
        return ReplyError(f"The text is longer than the context of {endpoint.model}: {said}.")
    if status >= 500 or error.code == "content_filter":
        return ReplyError(f"{host} failed on this text ({status}): {said}.")
    ending = "" if "/v1" in endpoint.url else ", which usually ends in /v1,"
    return ModelError(
        f"{host} refused the request ({status}): {said}. Check {URL}{ending} and {MODEL}."
    )


def _refuse_if_cut(question: Question, read: int) -> None:
    """Ollama cuts a prompt to its context without an error, so only its count shows that."""
    fills_a_context = any(0 <= size - read <= 1 for size in _USUAL_CONTEXTS)
    expected = estimated_tokens(question.prompt)
    if (1000 <= read < len(question.prompt.split())) or (fills_a_context and read < expected):
        raise ReplyError(
            f"The text is longer than the context of {question.endpoint.model}, which read "
            f"{read:,} of about {expected:,} tokens. Raise the server's context length."
        )


def _without_key(said: str, endpoint: Endpoint) -> str:
    """Local servers take any short word as a key, and that is no secret to be cut from a reply."""
    return said.replace(endpoint.key, "[key]") if len(endpoint.key) >= 8 else said
