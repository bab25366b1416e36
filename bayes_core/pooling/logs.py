"""Arithmetic on logarithms. The scipy versions cost several times as much on these arrays."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

LOG_ROOT_TWO_PI = 0.5 * float(np.log(2 * np.pi))
# exp is slow where it underflows, and terms this far down cannot change a sum.
_NEGLIGIBLE = -700.0


def log_sum(terms: Floats, axis: int = -1) -> Floats:
    """log(sum(exp(terms))) along an axis, for finite terms."""
    top = terms.max(axis=axis, keepdims=True)
    scaled = terms - top
    np.exp(np.maximum(scaled, _NEGLIGIBLE, out=scaled), out=scaled)
    total: Floats = np.log(scaled.sum(axis=axis)) + top.squeeze(axis)
    return total


def softplus(x: Floats) -> Floats:
    """log(1 + exp(x)), which is -log(1 - p) at x = logit p."""
    result: Floats = np.log1p(np.exp(np.clip(x, _NEGLIGIBLE, 40.0)))
    return np.maximum(result, x)
