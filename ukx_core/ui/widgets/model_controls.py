"""The controls of a ranker's model, layer and heads."""

from typing import Any

from ukx_core.encoding import catalog
from ukx_core.rankers.interface.parameters import Parameter
from ukx_core.rankers.model_parameters import Layer, ModelName
from ukx_core.ui.actions.registry import Message
from ukx_core.ui.hosting import visitors
from ukx_core.ui.widgets import inputs

_LISTED = (catalog.DEFAULT_MODEL, catalog.DEFAULT_SENTENCE_MODEL)


def model_control(
    key: str, parameter: Parameter, value: Any, message: Message, **spec: Any
) -> None:
    label = parameter.title
    if isinstance(parameter, ModelName):
        names = {"": "the ranker's own"} | {name: name for name in (*_LISTED, value) if name}
        inputs.select(key, label, value, message, names)
        if visitors.is_owner():
            inputs.field(f"{key}-name", "Hub name or folder", value, message)
    elif isinstance(parameter, Layer):
        inputs.number(key, label, value, message, placeholder="the last", **spec)
    else:
        spelled = parameter.spell(value) if value else ""
        inputs.field(key, label, spelled, message, placeholder="all, or such as 2+5", **spec)
