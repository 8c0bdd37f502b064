"""The controls. Each shows a value of the state, and sends an action's message when it is used.

Streamlit's own widgets are not used for input. They send their latest values and not what was
done, so they merge quick clicks, and lose those that a redraw or a reload overtakes.

A control with a value also takes `width`, `help`, `hides_label`, and `captions` to stand under it.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from ukx_core.rankers.interface import Slider
from ukx_core.ui.actions import navigation
from ukx_core.ui.actions.registry import Message
from ukx_core.ui.state.page_titles import route_of
from ukx_core.ui.widgets.component import Width, drawing, key_for, mount
from ukx_core.views.precomputed import slider_spec

Options = Mapping[Any, str] | Iterable[str]
"""Each value with its label, or values that are their own labels."""

_LARGEST_NUMBER = 10**9


def button(
    label: str,
    message: Message,
    *,
    look: Literal["primary", "secondary", "tertiary"] = "secondary",
    icon: str | None = None,
    help: str | None = None,
    disabled: bool = False,
    once: bool = False,
    key: str = "",
    width: Width = "content",
) -> None:
    """With `once`, a double click counts as one press."""
    spec = {"look": look, "icon": icon, "help": help, "disabled": disabled, "once": once}
    mount("button", key or key_for(label), width, label=label, message=message, **spec)


def links(key: str, labels: Mapping[str, str], icon: str | None = None) -> None:
    """Link to pages. `labels` is by their titles."""
    pages = [
        {
            "label": label,
            "icon": icon,
            "address": f"./{route_of(title)}",
            "message": navigation.go(title),
        }
        for title, label in labels.items()
    ]
    mount("links", key, "content", pages=pages, current=drawing().session.page)


def jump(label: str, target: str) -> None:
    """Offer to scroll to the element with the key `target`, while that is out of view."""
    mount("jump", f"jump-{target}", label=label, target=target)


def slide_keys(label: str, turn: Message, leave: Message) -> None:
    """An arrow key adds 1 or -1 to `turn`, and Escape sends `leave`."""
    mount("slide_keys", "slide-keys", label=label, turn=turn, leave=leave)


def _value(kind: str, key: str, label: str, value: Any, message: Message, **spec: Any) -> None:
    """`taken` tells the browser whether `value` already follows the visitor's last change."""
    mount(
        kind, key, label=label, value=value, message=message, taken=drawing().session.taken, **spec
    )


def _listed(options: Options, groups: Mapping[Any, str] | None = None) -> list[dict[str, Any]]:
    labels = options if isinstance(options, Mapping) else {each: each for each in options}
    return [
        {"value": value, "label": label, "group": (groups or {}).get(value)}
        for value, label in labels.items()
    ]


def toggle(
    key: str,
    label: str,
    value: bool,
    message: Message,
    *,
    look: Literal["checkbox", "switch", "section"] = "checkbox",
    **spec: Any,
) -> None:
    _value("toggle", key, label, value, message, look=look, **spec)


def select(
    key: str,
    label: str,
    value: Any,
    message: Message,
    options: Options,
    *,
    groups: Mapping[Any, str] | None = None,
    placeholder: str = "",
    **spec: Any,
) -> None:
    """`groups` gives the heading of each value. The placeholder shows if `value` is no option."""
    spec |= {"options": _listed(options, groups), "placeholder": placeholder}
    _value("select", key, label, value, message, **spec)


def radios(
    key: str,
    label: str,
    value: Any,
    message: Message,
    options: Options,
    *,
    look: Literal["radios", "tabs"] = "radios",
    **spec: Any,
) -> None:
    _value("options", key, label, value, message, options=_listed(options), look=look, **spec)


def chips(
    key: str,
    label: str,
    values: Sequence[str],
    message: Message,
    options: Options,
    *,
    placeholder: str = "Add",
    **spec: Any,
) -> None:
    """It sends a value, and whether that is now chosen. With `longest`, new ones can be typed."""
    spec["placeholder"] = placeholder
    _value("chips", key, label, list(values), message, options=_listed(options), **spec)


def text_box(
    box: str, label: str, value: str, message: Message, where: str = "", **spec: Any
) -> None:
    """It sends what it held and what it holds. With a `height` it has several lines."""
    typing = drawing().session.typing_in(box)
    shown = typing.text if typing else value
    _value("text_box", f"typed-{box}{where}", label, shown, message, **spec)


def field(key: str, label: str, value: str, message: Message, **spec: Any) -> None:
    """It sends its whole value on Enter or when it is left, and with `is_live` after a pause."""
    _value("field", key, label, value, message, **spec)


def number(
    key: str, label: str, value: int | None, message: Message, most: int = 0, **spec: Any
) -> None:
    """It takes a whole number from 1 up, and sends None when it is emptied."""
    _value("field", key, label, value, message, least=1, most=most or _LARGEST_NUMBER, **spec)


def slider(
    key: str,
    declared: Slider,
    value: float,
    message: Message,
    board: str = "",
    dev: Mapping[str, Any] | None = None,
    **spec: Any,
) -> None:
    """The views that `slider_stops.follow` has tied to `board` follow it during a drag.

    `dev` is a curve of F1 on a dev set, to draw under it.
    """
    spec |= {"spec": slider_spec(declared) | {"dev": dev}, "board": board}
    _value("slider", f"slider-{key}", declared.title, value, message, **spec)


def upload(
    key: str,
    label: str,
    message: Message,
    *,
    is_zone: bool = False,
    several: bool = True,
    help: str | None = None,
) -> None:
    """It sends the files ahead, and then `message` with what `actions.files.Sent` describes."""
    look, limit = (
        "secondary zone" if is_zone else "secondary",
        drawing().session.visitor.upload_limit,
    )
    spec = {"look": look, "limit": limit, "several": several, "help": help}
    mount("upload", key, "stretch" if is_zone else "content", label=label, message=message, **spec)
