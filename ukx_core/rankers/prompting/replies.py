"""Read the keyphrases in a language model's reply, or name the reason why it has none."""

import re
import statistics

from ukx_core.errors import ReplyError
from ukx_core.rankers.prompting.chat import Reply
from ukx_core.text.listed_phrases import phrases_in

_THOUGHT = "think|thinking|thought|reasoning|analysis"
_ANSWER = r"(?:final (?:answer|list)|(?:final )?key ?(?:phrases|words))"
# The answer follows a closing tag, or a label that is no item of a list.
_REASONING = re.compile(
    rf"\A.*(?:</(?:{_THOUGHT})>|\[/THINK\]|<\|channel\|>final<\|message\|>)"
    rf"|\A.*^(?:#+ )?\**{_ANSWER}(?: is| of [\w ]{{1,30}}| \([\w ]{{1,30}}\))?\**:\**"
    rf"|\A.*^(?:#+ |\*\*){_ANSWER}\**$",
    re.DOTALL | re.IGNORECASE | re.MULTILINE,
)
_STILL_REASONING = re.compile(rf"\s*(?:<(?:{_THOUGHT})>|\[THINK\])")
_APOLOGY = re.compile(
    r"\W*(?:I['’]m |I am |I (?:can|won|will|do|must|apol)|(?:sorry|unfortunately)\b|as an AI)", re.I
)
_NOTHING = re.compile(r"none|n/a|no (?:\w+ )?key ?(?:phrases|words)\b.*", re.I)
_LONGEST_USUAL_PHRASE, _ENOUGH_PHRASES = 8, 15


def keyphrases_in(reply: Reply, text: str) -> list[str]:
    """Return the phrases in the reply's order. `text` is what the model was asked about."""
    if reply.refusal or reply.finish_reason == "content_filter":
        raise ReplyError(f"The model refused: {_quoted(reply.refusal or 'a content filter')}")
    answer = _REASONING.sub("", reply.content).strip()
    is_cut, is_unfinished = reply.finish_reason == "length", _STILL_REASONING.match(answer)
    if is_cut:  # The last phrase may lack its end.
        answer = "" if is_unfinished else re.sub(r"[^\n,;]*\Z", "", answer)
    elif is_unfinished:
        raise ReplyError(f"The reply ends inside its reasoning: {_quoted(answer)}")
    try:
        phrases = [" ".join(each.split()) for each in phrases_in(answer)]
    except ValueError:
        phrases = []
    if is_cut and len(phrases) < _ENOUGH_PHRASES:
        raise ReplyError(
            f"The reply was cut off at {reply.most_tokens:,} tokens, before its list was whole. "
            f"Raise reply_tokens. It began: {_quoted(reply.reasoning or reply.content)}"
        )
    if not answer:
        raise ReplyError("The model's reply is empty.")
    is_several_lines = len(phrases) > 2 and answer.count("\n") >= len(phrases) - 1
    if _APOLOGY.match(phrases[0] if phrases else answer):
        raise ReplyError(f"The model refused: {_quoted(answer)}")
    if all(map(_NOTHING.fullmatch, phrases)) or _is_prose(phrases, answer, text, is_several_lines):
        raise ReplyError(f"The reply is no list of keyphrases: {_quoted(answer)}")
    return phrases


def _is_prose(phrases: list[str], answer: str, text: str, is_several_lines: bool) -> bool:
    """A sentence that was cut at its commas is long-winded, or quotes nothing of the text."""
    if statistics.median(len(each.split()) for each in phrases) > _LONGEST_USUAL_PHRASE:
        return True
    lowered = text.lower()
    is_unrelated = not any(each.lower() in lowered for each in phrases)
    return is_unrelated and not is_several_lines and answer.endswith((".", "!", "?", "。"))


def _quoted(said: str) -> str:
    line = " ".join(said.split())
    return f"“{line[:300]}{'…' * (len(line) > 300)}”"
