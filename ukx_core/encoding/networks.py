"""Run a model over sequences of piece ids. Nothing is padded, so no sequence sees another."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
from torch.nn import functional

from ukx_core.encoding.device import has_onednn
from ukx_core.encoding.readouts import Readout
from ukx_core.encoding.windows import Pieces

Output = tuple[torch.Tensor, torch.Tensor | None]
"""One sequence's vectors, and its attention (heads by pieces by pieces) if that was asked for."""
Network = Callable[[Sequence[Pieces], Readout], Iterator[Output]]

# oneDNN compiles and keeps a kernel for each number of rows, so rows come in steps.
_ROW_STEP = 8
# At these lengths two plain products beat the fused kernel on a processor.
_UNFUSED_LENGTHS = range(64, 400)


def network_for(model: Any) -> Network:
    config = model.config
    is_bert = config.model_type == "bert" and config.hidden_act == "gelu" and not config.is_decoder
    return PackedBert(model) if is_bert else AnyModel(model)


class AnyModel:
    """The library's own forward pass, once for each length."""

    def __init__(self, model: Any) -> None:
        self._model = model

    def __call__(self, sequences: Sequence[Pieces], readout: Readout) -> Iterator[Output]:
        for _, same_length in itertools.groupby(sequences, key=len):
            ids = torch.tensor(list(same_length), device=self._model.device)
            output = self._model(input_ids=ids, output_attentions=readout.needs_attention)
            layer = (readout.last_layer or 0) - 1
            for row, hidden in enumerate(output.last_hidden_state):
                yield hidden, output.attentions[layer][row] if readout.needs_attention else None


class PackedBert:
    """BERT with all sequences laid end to end, so that even short ones make large products."""

    def __init__(self, model: Any) -> None:
        self._device = model.device
        self._embeddings = model.embeddings
        self._layers = [_Layer(layer) for layer in model.encoder.layer]

    def __call__(self, sequences: Sequence[Pieces], readout: Readout) -> Iterator[Output]:
        lengths = [len(sequence) for sequence in sequences]
        filler = [0] * (-sum(lengths) % _ROW_STEP)
        ids, positions = (
            torch.tensor([[*itertools.chain(*parts), *filler]], device=self._device)
            for parts in (sequences, map(range, lengths))
        )
        runs = [(len(list(same)), length) for length, same in itertools.groupby(lengths)]
        hidden = self._embeddings(input_ids=ids, position_ids=positions)[0]
        for layer in self._layers[: readout.last_layer]:
            hidden, heads = layer(hidden, runs)
        for start, end in itertools.pairwise([0, *itertools.accumulate(lengths)]):
            attention = None
            if readout.needs_attention:  # Of one layer alone, and always in full precision.
                attention = _weights(*heads[start:end, :2].float().permute(1, 2, 0, 3))
            yield hidden[start:end], attention


def _weights(query: torch.Tensor, key: torch.Tensor) -> torch.Tensor:
    return ((query * query.shape[-1] ** -0.5) @ key.mT).softmax(dim=-1)


def _attend(query: torch.Tensor, key: torch.Tensor, value: torch.Tensor) -> torch.Tensor:
    if query.is_cpu and query.shape[-2] in _UNFUSED_LENGTHS:
        return _weights(query, key) @ value
    return functional.scaled_dot_product_attention(query, key, value)


class _Layer:
    def __init__(self, layer: Any) -> None:
        attention = layer.attention.self
        self._shape = (3, attention.num_attention_heads, attention.attention_head_size)
        self._project = _linear(attention.query, attention.key, attention.value)
        self._merge = _linear(layer.attention.output.dense)
        self._widen = _linear(layer.intermediate.dense, gelu=True)
        self._narrow = _linear(layer.output.dense)
        self._norms = layer.attention.output.LayerNorm, layer.output.LayerNorm

    def __call__(
        self, hidden: torch.Tensor, runs: list[tuple[int, int]]
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """`runs` gives the count and the length of each run of equally long sequences."""
        heads = self._project(hidden).unflatten(1, self._shape)
        mixed, start = torch.zeros_like(hidden), 0
        for count, length in runs:
            rows = slice(start, start := start + count * length)
            own = heads[rows].unflatten(0, (count, length)).permute(2, 0, 3, 1, 4)
            mixed[rows] = _attend(*own).transpose(1, 2).reshape(count * length, -1)
        hidden = self._norms[0](self._merge(mixed).add_(hidden))
        return self._norms[1](self._narrow(self._widen(hidden)).add_(hidden)), heads


def _linear(*parts: Any, gelu: bool = False) -> Callable[[torch.Tensor], torch.Tensor]:
    """Linear layers with one input, as one product."""
    weight = torch.cat([part.weight.detach() for part in parts])
    bias = torch.cat([part.bias.detach() for part in parts])
    if not has_onednn(weight.device, weight.dtype):
        finish = functional.gelu if gelu else torch.nn.Identity()
        return lambda rows: finish(functional.linear(rows, weight, bias))
    # The operators behind torch.compile: the weights are laid out for the processor once.
    packed = torch.ops.mkldnn._reorder_linear_weight(weight, 256)
    fused: tuple[Any, ...] = ("gelu", [], "none") if gelu else ("none", [], "")
    return lambda rows: torch.ops.mkldnn._linear_pointwise(rows, packed, bias, *fused)
