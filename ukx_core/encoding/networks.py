"""Run a model over sequences of piece ids. Nothing is padded, so no sequence sees another."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import torch
from torch.nn import functional

from ukx_core.encoding.device import has_onednn, uses_amx
from ukx_core.encoding.readouts import Readout
from ukx_core.encoding.windows import Pieces

SequenceOutput = tuple[torch.Tensor, torch.Tensor | None]
"""One sequence's vectors, and its attention (heads by pieces by pieces) if that was asked for."""
Network = Callable[[Sequence[Pieces], Readout], Iterator[SequenceOutput]]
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


class LibraryNetwork:
    """Runs any architecture through transformers, with one forward pass for each length."""

    def __init__(self, model: Any) -> None:
        self._model = model

    def __call__(self, sequences: Sequence[Pieces], readout: Readout) -> Iterator[SequenceOutput]:
        for _, same_length in itertools.groupby(sequences, key=len):
            ids = torch.tensor(list(same_length), device=self._model.device)
            output = self._model(
                input_ids=ids, output_attentions=readout.needs_attention,
                output_hidden_states=bool(readout.layer),
            )  # fmt: skip
            layer = (readout.layer or 0) - 1
            vectors = output.last_hidden_state if layer < 0 else output.hidden_states[layer + 1]
            for row, hidden in enumerate(vectors):
                yield hidden, output.attentions[layer][row] if readout.needs_attention else None


class PackedBert:
    """Runs BERT on all sequences concatenated, so that short ones make large matrix products."""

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

    def __call__(self, sequences: Sequence[Pieces], readout: Readout) -> Iterator[SequenceOutput]:
        lengths = [len(sequence) for sequence in sequences]
        filler = [0] * (-sum(lengths) % self._row_step)
        ids, positions = (
            torch.tensor([*itertools.chain(*parts), *filler], device=self._words.device)
            for parts in (sequences, map(range, lengths))
        )
        runs = [(len(list(same)), length) for length, same in itertools.groupby(lengths)]
        hidden = self._norm(self._words[ids] + self._types[0] + self._positions[positions])
        for layer in self._layers[: readout.layer]:
            hidden, heads = layer(hidden, runs)
        for start, end in itertools.pairwise([0, *itertools.accumulate(lengths)]):
            attention = None
            if readout.needs_attention:  # It is the last layer's, and always in fp32.
                attention = _attention_weights(*heads[start:end, :2].float().permute(1, 2, 0, 3))
            yield hidden[start:end], attention


def _attention_weights(query: torch.Tensor, key: torch.Tensor) -> torch.Tensor:
    return ((query * query.shape[-1] ** -0.5) @ key.mT).softmax(dim=-1)


def _attend(query: torch.Tensor, key: torch.Tensor, value: torch.Tensor) -> torch.Tensor:
    if query.is_mps:  # Its fused kernel can be wrong for tensors that are strided as these are.
        return _attention_weights(query.contiguous(), key.contiguous()) @ value.contiguous()
    if query.is_cpu and query.shape[-2] in _UNFUSED_LENGTHS:
        return _attention_weights(query, key) @ value
    return functional.scaled_dot_product_attention(query, key, value)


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
        self, hidden: torch.Tensor, runs: list[tuple[int, int]]
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """`runs` gives the count and the length of each run of equally long sequences."""
        heads = self._qkv(hidden).unflatten(1, self._shape)
        mixed, start = torch.zeros_like(hidden), 0
        for count, length in runs:
            rows = slice(start, start := start + count * length)
            own = heads[rows].unflatten(0, (count, length)).permute(2, 0, 3, 1, 4)
            mixed[rows] = _attend(*own).transpose(1, 2).reshape(count * length, -1)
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
