"""Settings that come from environment variables."""

import os

from ukx_core.errors import ParameterError


def size_in_bytes(variable: str, default_megabytes: int) -> float:
    """Read a size that the variable gives in megabytes."""
    setting = os.environ.get(variable) or default_megabytes
    try:
        return float(setting) * 2**20
    except ValueError:
        raise ParameterError(f"{variable} must be a number, not {setting!r}.") from None
