"""A language model as a ranker: it writes keyphrases, or orders another ranker's."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ukx_core.errors import ReplyError
from ukx_core.rankers.interface import Choice, Ranker, Scores, Slider, Text
from ukx_core.rankers.interface.parameters import Values
from ukx_core.rankers.prompting import chat
from ukx_core.rankers.prompting.replies import keyphrases_in
from ukx_core.rankers.shared_parameters import Prompt
from ukx_core.system import endpoint

_PLACE, _OFFERED = "place in the reply", 30
_PROMPT = """Text:
{text}

List the 15 most important keyphrases of this text, best first. \
Write one on each line, and nothing else."""
_CHOOSE = "\n\nTake them only from these candidates, and copy them exactly:\n"


class LLM(Ranker):
    """A language model of your choice is asked for keyphrases. It can name some that the text
    lacks."""

    name = "llm"
    display_name = "LLM"
    needs = ("endpoint", "collection")
    candidates = "extended"
    parameters = (
        Choice(
            "mode", "generate", ("generate", "choose"), basic=True, structural=True,
            help=f"The model writes its own phrases, or orders a ranker's best {_OFFERED}.",
        ),
        Prompt(
            "prompt", _PROMPT, basic=True, structural=True,
            help="The text stands in place of {text}. To choose, the candidates follow.",
        ),
        Choice(
            "base", "fusion", ("fusion", "agrank", "joint", "tfidf"), structural=True,
            label="Candidates of", help="The ranker whose best phrases the model chooses among.",
        ),
        Slider(
            "reply_tokens", 1000, low=100, high=20_000, step=100, structural=True,
            help="The longest reply. A model that reasons first needs several thousand.",
        ),
    )  # fmt: skip
    part_help = {_PLACE: "One over its place in the model's list. The model gives no scores."}

    def needs_for(self, values: Values) -> list[str]:
        return [values["base"]] if values["mode"] == "choose" else []

    def score(self, text: Text, mode: str, prompt: str, base: str, reply_tokens: int) -> Scores:
        offered = _best_of(text.scores_of(base)) if mode == "choose" else []
        sent = prompt.replace("{text}", text.raw)
        if offered:
            # In the text's order, so that a model which only copies gets no credit for the ranker.
            sent += _CHOOSE + "\n".join(text.phrases[index] for index in sorted(offered))
        reply = chat.ask(chat.Question(endpoint.current(), sent, reply_tokens))
        phrases = keyphrases_in(reply, text.raw)
        shown = {"Reply": reply.content, "Reasoning": reply.reasoning, "Prompt": sent}
        scores = _chosen(text, offered, phrases) if mode == "choose" else _generated(phrases)
        if reply.finish_reason == "length":
            cut = "The reply was cut off at reply_tokens, so its last phrase is left out."
            scores = replace(scores, notices=[*scores.notices, cut])
        return replace(scores, transcript={name: said for name, said in shown.items() if said})


def _generated(phrases: list[str]) -> Scores:
    places = 1 / np.arange(1, len(phrases) + 1)
    return Scores({_PLACE: places}, phrases=phrases, inert={"base": "the mode is generate"})


def _best_of(scores: Scores) -> list[int]:
    order = np.argsort(-scores.total, kind="stable").tolist()
    return [index for index in order if index not in scores.removed][:_OFFERED]


def _chosen(text: Text, offered: list[int], phrases: list[str]) -> Scores:
    """The offered phrases that the model leaves out follow its own, in the ranker's order."""
    by_key = {text.key_of(text.phrases[index]): index for index in offered}
    keys = dict.fromkeys(map(text.key_of, phrases))
    picked = [by_key[key] for key in keys if key in by_key]
    if not picked:
        raise ReplyError(f"The reply names none of the candidates, but “{phrases[0][:100]}”.")
    order = list(dict.fromkeys([*picked, *offered]))
    places = np.zeros(len(text.phrases))
    places[order] = 1 / np.arange(1, len(order) + 1)
    said = f"The model chose {len(picked)} of {len(offered)} candidates, and any others follow."
    if strays := len(keys) - len(picked):
        said += f" Its reply has {strays} more that were not offered, which are left out."
    reason = f"it is not among the {_OFFERED} that the model was offered"
    removed = dict.fromkeys(np.flatnonzero(places == 0).tolist(), reason)
    return Scores({_PLACE: places}, removed=removed, notices=[said])


def estimate(texts: Iterable[str], values: Values) -> str:
    """Say what ranking these texts will send, and where."""
    to, prompt = endpoint.current(), values["prompt"]
    prompts = (prompt.replace("{text}", text) for text in texts if text.strip())
    if values["mode"] == "choose":  # Only the ranker knows the candidates, and so what is cached.
        sizes, bound = [chat.estimated_tokens(each) + 5 * _OFFERED for each in prompts], "up to "
    else:
        questions = (chat.Question(to, each, values["reply_tokens"]) for each in prompts)
        unsent = (each.prompt for each in questions if not chat.kept_reply(each))
        sizes, bound = list(map(chat.estimated_tokens, unsent)), ""
    if not sizes:
        return f"llm has all its replies from {to} already, and sends nothing."
    return (
        f"llm sends {bound}{len(sizes):,} request{'s' * (len(sizes) > 1)}, of about "
        f"{round(sum(sizes), -1):,} tokens in all, to {to}."
    )
