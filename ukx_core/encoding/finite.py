"""A reading that holds NaN or an infinity is never returned or cached."""

import numpy as np

from ukx_core.errors import ModelError
from ukx_core.system.cache import Arrays


def is_finite(reading: Arrays) -> bool:
    return all(np.isfinite(array).all() for array in reading.values())


def not_finite_error(model: str) -> ModelError:
    return ModelError(
        f"The model {model} gives values that are not finite, even in fp32. "
        "Its weights may be damaged: download it again, or choose another model."
    )
