"""Errors whose message is meant for the user."""


class UkxError(Exception):
    """Something that the user can put right; the message says what."""


class InputError(UkxError, ValueError):
    """A text, file or dataset cannot be used."""


class ParameterError(UkxError, ValueError):
    """A ranker, preset or parameter is unknown or out of range."""


class ModelError(UkxError):
    """A model or device cannot be had."""


class ReplyError(UkxError):
    """A language model gave no usable reply for one text. It may for others."""


class PluginError(UkxError):
    """A plug-in cannot be loaded, or breaks the interface."""


def first_line(error: BaseException) -> str:
    """A library's error, short enough to stand in one of ours."""
    return (str(error).strip() or type(error).__name__).splitlines()[0]
