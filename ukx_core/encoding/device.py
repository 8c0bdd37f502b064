"""Choose the device and the precision."""

import torch

from ukx_core.errors import ModelError

DTYPES = {"fp32": torch.float32, "fp16": torch.float16, "bf16": torch.bfloat16}


def choose_device(wanted: str) -> torch.device:
    available = {
        "cuda": torch.cuda.device_count(),
        "mps": int(torch.backends.mps.is_available()),
        "cpu": 1,
    }
    if wanted == "auto":
        return torch.device(next(kind for kind, count in available.items() if count))
    kind, _, number = wanted.partition(":")
    if kind not in available or not (number or "0").isdecimal():
        raise ModelError(f"Unknown device {wanted!r}. Use auto, cpu, cuda, cuda:N or mps.")
    if int(number or 0) >= available[kind]:
        raise ModelError(f"The device {wanted} is not available on this machine. Use auto or cpu.")
    return torch.device(wanted)


def choose_precision(wanted: str, device: torch.device) -> str:
    if wanted == "auto" and device.type == "cpu":
        return "bf16" if _computes_in_bf16() else "fp32"
    if wanted == "auto":
        return "fp16"
    if wanted not in DTYPES:
        raise ModelError(f"Unknown precision {wanted!r}. Use auto, {', '.join(DTYPES)}.")
    return wanted


def _computes_in_bf16() -> bool:
    """Other processors emulate it, which is slower than fp32."""
    features = torch.cpu.get_capabilities()
    return bool(features.get("avx512_bf16") or features.get("amx_bf16"))


def has_onednn(device: torch.device, dtype: torch.dtype) -> bool:
    """Whether oneDNN has kernels for this processor and this precision."""
    is_x86 = device.type == "cpu" and torch.backends.cpu.get_cpu_capability().startswith("AVX")
    is_native = dtype == torch.float32 or (dtype == torch.bfloat16 and _computes_in_bf16())
    return bool(is_x86 and is_native and torch.backends.mkldnn.is_available())


def is_out_of_memory(error: RuntimeError) -> bool:
    # MPS raises a plain RuntimeError.
    return isinstance(error, torch.OutOfMemoryError) or "out of memory" in str(error)
