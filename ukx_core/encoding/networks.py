"""Run a model over a batch. No window sees another, or its own padding."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import torch
from torch.nn import functional

from ukx_core.encoding.batch import BatchLayout
from ukx_core.encoding.device import has_onednn, uses_amx
from ukx_core.encoding.readouts import LayerOutput, Readout

Network = Callable[[BatchLayout, Readout], Iterator[tuple[LayerOutput, ...]]]
"""Takes a batch that is on the model's device, and yields the output of its windows, in order.

There is one output for each of the readout's `parts`.
"""
Weights = Callable[[str], torch.Tensor]
"""Returns the checkpoint's tensor of this name, on the model's device and in its precision."""
Operation = Callable[[torch.Tensor], torch.Tensor]

# oneDNN compiles and keeps a kernel for each number of rows, so rows are padded to a multiple.
_ROW_STEP = 8
# With AMX, rounding depends on the number of rows, and above this many also on that of threads.
# So every product there gets exactly this many rows, and its result depends on neither.
_AMX_ROWS = 32
# At these lengths two plain products beat the fused kernel on a processor.
_UNFUSED_LENGTHS = range(64, 400)
_LONGEST_EAGER = 1024


class _Part:
    """One group's share of a batch."""

    def __init__(self, layout: BatchLayout, index: int) -> None:
        before, group = layout.groups[:index], layout.groups[index]
        first_window = sum(each.windows for each in before)
        first_row = sum(each.windows * each.length for each in before)
        self._layout, self._shape = layout, (group.windows, group.length)
        self._rows = slice(first_row, first_row + group.windows * group.length)
        self._lengths = layout.lengths[first_window : first_window + group.windows, None]
        self._places = torch.arange(group.length, device=layout.ids.device)
        self.is_real = self._places < self._lengths if group.is_padded else None

    def of(self, rows: torch.Tensor) -> torch.Tensor:
        """Return this group's rows, as windows by pieces."""
        return rows[self._rows].unflatten(0, self._shape)

    def mask(self, dtype: torch.dtype) -> torch.Tensor | None:
        """Return what to add to the attention's logits, so that padding receives none."""
        if self.is_real is None:
            return None
        return torch.where(self.is_real, 0, -torch.inf).to(dtype)[:, None, None]

    def outputs(
        self, hidden: torch.Tensor, attention_of: Callable[[slice], torch.Tensor] | None
    ) -> Iterator[LayerOutput]:
        """On a processor each window comes alone, as a sum's rounding depends on its shape."""
        hidden, word_numbers = hidden.float(), self.of(self._layout.word_numbers)
        step = 1 if hidden.is_cpu and self.is_real is None else len(hidden)
        for start in range(0, len(hidden), step):
            own = slice(start, start + step)
            attention = attention_of(own) if attention_of else None
            yield LayerOutput(
                hidden[own], attention, word_numbers[own], self._lengths[own], self._places
            )


def _parts(layout: BatchLayout) -> list[_Part]:
    return [_Part(layout, index) for index in range(len(layout.groups))]


class LibraryNetwork:
    """Runs any architecture through transformers, with one forward pass for each group."""

    def __init__(self, model: Any) -> None:
        self._model = model

    def __call__(self, layout: BatchLayout, readout: Readout) -> Iterator[tuple[LayerOutput, ...]]:
        needs_attention = any(each.needs_attention for each in readout.parts)
        for part in _parts(layout):
            ids = part.of(layout.ids)
            with self._attention_for(ids.shape[1], needs_attention):
                output = self._model(
                    input_ids=ids,
                    attention_mask=None if part.is_real is None else part.is_real.long(),
                    output_attentions=needs_attention,
                    output_hidden_states=any(each.layer for each in readout.parts),
                )
            yield from zip(
                *(_outputs_of(part, output, each) for each in readout.parts), strict=True
            )

    @contextmanager
    def _attention_for(self, length: int, needs_attention: bool) -> Iterator[None]:
        """Eager attention would take gigabytes for a long window, and the fused kernel does not."""
        is_fused = length > _LONGEST_EAGER and not needs_attention and self._model._supports_sdpa
        if is_fused:
            self._model.set_attn_implementation("sdpa")
        try:
            yield
        finally:
            if is_fused:
                self._model.set_attn_implementation("eager")


def _outputs_of(part: _Part, output: Any, readout: Readout) -> Iterator[LayerOutput]:
    layer = (readout.layer or 0) - 1
    hidden = output.last_hidden_state if layer < 0 else output.hidden_states[layer + 1]
    attention_of = output.attentions[layer].__getitem__ if readout.needs_attention else None
    return part.outputs(hidden, attention_of)


class PackedBert:
    """Runs BERT on all groups concatenated, so that short ones make large matrix products."""

    def __init__(self, weights: Weights, config: Mapping[str, Any]) -> None:
        self._words, self._positions, self._types = (
            weights(f"embeddings.{kind}_embeddings.weight")
            for kind in ("word", "position", "token_type")
        )
        self._row_step = _AMX_ROWS if uses_amx(self._words.device, self._words.dtype) else _ROW_STEP
        self._norm = _norm(weights, "embeddings.LayerNorm", config)
        self._layers = [
            _Layer(weights, f"encoder.layer.{number}", config)
            for number in range(config["num_hidden_layers"])
        ]

    def __call__(self, layout: BatchLayout, readout: Readout) -> Iterator[tuple[LayerOutput, ...]]:
        filler = -len(layout.ids) % self._row_step
        ids = functional.pad(layout.ids, (0, filler))
        positions = functional.pad(layout.positions, (0, filler))
        masks = {part: part.mask(self._words.dtype) for part in _parts(layout)}
        hidden = self._norm(self._words[ids] + self._types[0] + self._positions[positions])
        wanted, kept = [each.layer or len(self._layers) for each in readout.parts], {}
        for number, layer in enumerate(self._layers[: max(wanted)], 1):
            hidden, heads = layer(hidden, masks, len(layout.ids))
            if number in wanted:
                kept[number] = hidden, heads
        for part, mask in masks.items():
            outputs = []
            for number, each in zip(wanted, readout.parts, strict=True):
                hidden, heads = map(part.of, kept[number])
                attention_of = partial(_attention_in_fp32, heads, mask)
                outputs.append(part.outputs(hidden, attention_of if each.needs_attention else None))
            yield from zip(*outputs, strict=True)


def _attention_in_fp32(
    projections: torch.Tensor, mask: torch.Tensor | None, windows: slice
) -> torch.Tensor:
    query, key = _by_head(projections[windows, :, :2].float())
    return _attention_weights(query, key, None if mask is None else mask[windows])


def _by_head(projections: torch.Tensor) -> tuple[torch.Tensor, ...]:
    """Return the queries, keys and so on, each as windows by heads by pieces by dimensions."""
    return tuple(projections.permute(2, 0, 3, 1, 4).unbind())


def _attention_weights(
    query: torch.Tensor, key: torch.Tensor, mask: torch.Tensor | None
) -> torch.Tensor:
    logits = (query * query.shape[-1] ** -0.5) @ key.mT
    return (logits if mask is None else logits.add_(mask)).softmax(dim=-1)


def _attend(projections: torch.Tensor, mask: torch.Tensor | None) -> torch.Tensor:
    """Return the attention's result, with a row for each piece."""
    query, key, value = _by_head(projections)
    if query.is_mps:  # Its fused kernel can be wrong for tensors that are strided as these are.
        mixed = _attention_weights(query.contiguous(), key.contiguous(), mask) @ value.contiguous()
    elif query.is_cpu and mask is None and query.shape[-2] in _UNFUSED_LENGTHS:
        mixed = _attention_weights(query, key, mask) @ value
    else:
        mixed = functional.scaled_dot_product_attention(query, key, value, mask)
    windows, _, pieces, _ = mixed.shape
    return mixed.transpose(1, 2).reshape(windows * pieces, -1)


class _Layer:
    def __init__(self, weights: Weights, name: str, config: Mapping[str, Any]) -> None:
        def linear(*parts: str, gelu: bool = False) -> Operation:
            weight, bias = (
                torch.cat([weights(f"{name}.{part}.{kind}") for part in parts])
                for kind in ("weight", "bias")
            )
            return _linear(weight, bias, gelu=gelu)

        self._shape = (3, config["num_attention_heads"], -1)
        self._qkv = linear("attention.self.query", "attention.self.key", "attention.self.value")
        self._attention_output = linear("attention.output.dense")
        self._intermediate = linear("intermediate.dense", gelu=True)
        self._output = linear("output.dense")
        self._norms = [
            _norm(weights, f"{name}.{part}.LayerNorm", config)
            for part in ("attention.output", "output")
        ]

    def __call__(
        self, hidden: torch.Tensor, masks: Mapping[_Part, torch.Tensor | None], rows: int
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Return the vectors, and the queries, keys and values. Filler follows `rows` rows."""
        heads = self._qkv(hidden).unflatten(1, self._shape)
        attended = [_attend(part.of(heads), mask) for part, mask in masks.items()]
        mixed = torch.cat([*attended, hidden[rows:]])
        hidden = self._norms[0](self._attention_output(mixed).add_(hidden))
        return self._norms[1](self._output(self._intermediate(hidden)).add_(hidden)), heads


def _norm(weights: Weights, name: str, config: Mapping[str, Any]) -> Operation:
    weight, bias = weights(f"{name}.weight"), weights(f"{name}.bias")
    epsilon = config.get("layer_norm_eps", 1e-12)
    return lambda rows: functional.layer_norm(rows, weight.shape, weight, bias, epsilon)


def _linear(weight: torch.Tensor, bias: torch.Tensor, *, gelu: bool = False) -> Operation:
    product = _product(weight, bias, gelu)
    if uses_amx(weight.device, weight.dtype):
        return lambda rows: torch.cat([product(block) for block in rows.split(_AMX_ROWS)])
    return product


def _product(weight: torch.Tensor, bias: torch.Tensor, gelu: bool) -> Operation:
    if has_onednn(weight.device, weight.dtype):
        with suppress(AttributeError, RuntimeError, TypeError):  # A later torch may change them.
            return _packed_linear(weight, bias, gelu)
    finish = functional.gelu if gelu else torch.nn.Identity()
    return lambda rows: finish(functional.linear(rows, weight, bias))


def _packed_linear(weight: torch.Tensor, bias: torch.Tensor, gelu: bool) -> Operation:
    """Use the private operators behind torch.compile, which lay the weights out only once."""
    packed = torch.ops.mkldnn._reorder_linear_weight(weight, 256)
    fused: tuple[Any, ...] = ("gelu", [], "none") if gelu else ("none", [], "")

    def step(rows: torch.Tensor) -> torch.Tensor:
        return torch.ops.mkldnn._linear_pointwise(rows, packed, bias, *fused)

    step(weight[:_ROW_STEP].detach())  # If torch has changed the signature, this fails now.
    return step
