"""Copy a batch to the device and back, in few copies that do not make the host wait."""

from collections.abc import Callable, Sequence

import numpy as np
import torch

from ukx_core.encoding.batch import BatchLayout
from ukx_core.encoding.readouts import Tensors
from ukx_core.system.cache import Arrays


def to_device(layout: BatchLayout, device: torch.device) -> BatchLayout:
    groups, *arrays = layout
    joined = torch.from_numpy(np.concatenate(arrays))
    if device.type == "cuda":  # Only a copy from pinned memory can queue behind other work.
        joined = joined.pin_memory()
    copied = joined.to(device, non_blocking=device.type == "cuda")
    return BatchLayout(groups, *copied.split([len(array) for array in arrays]))


def to_host(by_group: Sequence[Tensors], device: torch.device) -> Callable[[], list[Arrays]]:
    """Start one copy for each name. Return a function that waits for each group's arrays."""
    copies = {
        name: torch.cat([tensors[name].flatten() for tensors in by_group]).to(
            "cpu", non_blocking=device.type == "cuda"
        )
        for name in by_group[0]
    }
    copied = torch.cuda.current_stream(device).record_event() if device.type == "cuda" else None
    shapes = {name: [tensors[name].shape for tensors in by_group] for name in copies}

    def arrays() -> list[Arrays]:
        if copied is not None:
            copied.synchronize()
        found: list[Arrays] = [{} for _ in next(iter(shapes.values()))]
        for name, flat in copies.items():
            parts = np.split(flat.numpy(), np.cumsum([shape.numel() for shape in shapes[name]]))
            for own, part, shape in zip(found, parts, shapes[name], strict=False):
                own[name] = part.reshape(shape)
        return found

    return arrays
