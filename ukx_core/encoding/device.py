"""Choose the device and the precision."""

import logging
import os
import subprocess
from functools import cache

import torch

from ukx_core.errors import ModelError, first_line
from ukx_core.system.fair_lock import FairLock

DTYPES = {"fp32": torch.float32, "fp16": torch.float16, "bf16": torch.bfloat16}
_MPS_LOCK = FairLock()


def choose_device(wanted: str) -> torch.device:
    available = {
        "cuda": torch.cuda.device_count(),
        "mps": int(torch.backends.mps.is_available()),
        "cpu": 1,
    }
    if wanted == "auto":
        present = (kind for kind, count in available.items() if count)
        return torch.device(next(kind for kind in present if not failure_of(kind)))
    kind, _, number = wanted.partition(":")
    if kind not in available or not (number or "0").isdecimal():
        raise ModelError(f"Unknown device {wanted!r}. Use auto, cpu, cuda, cuda:N or mps.")
    if int(number or 0) >= available[kind]:
        raise ModelError(f"The device {wanted} is not available on this machine. Use auto or cpu.")
    if cause := failure_of(wanted):
        raise ModelError(f"The device {wanted} does not work ({cause}). Use auto or cpu.")
    return torch.device(wanted)


@cache
def failure_of(device: str) -> str:
    """Try the device, and return its error or "". A GPU with an old driver counts as present."""
    try:
        with lock_for(torch.device(device)):
            square = torch.ones(2, 2, device=device)
            (square @ square).sum().item()
    except Exception as error:
        logging.getLogger(__name__).warning(
            "The device %s does not work: %s", device, first_line(error)
        )
        return first_line(error)
    return ""


def lock_for(device: torch.device) -> FairLock:
    """Return the lock to hold for each batch. All share one on MPS, which is not thread-safe."""
    return _MPS_LOCK if device.type == "mps" else FairLock()


def fallback_notice(wanted: str, device: torch.device) -> str:
    if wanted != "auto" or device.type != "cpu":
        return ""
    if torch.cuda.device_count():
        return f"The GPU does not work ({failure_of('cuda')}), so the processor is used."
    return _unseen_gpu_notice()


@cache
def _unseen_gpu_notice() -> str:
    """Ask NVIDIA's driver for a card that torch cannot see, unless the user has hidden it."""
    if "CUDA_VISIBLE_DEVICES" in os.environ:
        return ""
    try:
        subprocess.run(["nvidia-smi", "--list-gpus"], capture_output=True, timeout=10, check=True)
    except (OSError, subprocess.SubprocessError):
        return ""
    notice = (
        f"This machine's NVIDIA GPU is unused, because PyTorch {torch.__version__} cannot see it. "
        "See “Installing” in docs/usage.md."
    )
    logging.getLogger(__name__).warning("%s", notice)
    return notice


def choose_precision(wanted: str, device: torch.device) -> str:
    if wanted == "auto" and device.type == "cpu":
        return "bf16" if _cpu_has_native_bf16() else "fp32"
    if wanted == "auto":
        return "fp16"
    if wanted not in DTYPES:
        raise ModelError(f"Unknown precision {wanted!r}. Use auto, {', '.join(DTYPES)}.")
    return wanted


def _cpu_has_native_bf16() -> bool:
    """Other processors emulate bf16, which is slower than fp32."""
    features = torch.cpu.get_capabilities()
    return bool(features.get("avx512_bf16") or features.get("amx_bf16"))


def has_onednn(device: torch.device, dtype: torch.dtype) -> bool:
    """Tell whether oneDNN has kernels for this processor and this precision."""
    is_x86 = device.type == "cpu" and torch.backends.cpu.get_cpu_capability().startswith("AVX")
    is_native = dtype == torch.float32 or (dtype == torch.bfloat16 and _cpu_has_native_bf16())
    return bool(is_x86 and is_native and torch.backends.mkldnn.is_available())


def uses_amx(device: torch.device, dtype: torch.dtype) -> bool:
    """Tell whether matrix products run on AMX, Intel's matrix unit."""
    has_unit = torch.cpu.get_capabilities().get("amx_bf16")
    return bool(has_unit and device.type == "cpu" and dtype == torch.bfloat16)


def is_out_of_memory(error: RuntimeError) -> bool:
    # MPS raises a plain RuntimeError.
    return isinstance(error, torch.OutOfMemoryError) or "out of memory" in str(error)
