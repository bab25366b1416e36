"""Array helpers that keep their precision at extreme arguments."""

import math
import reprlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bayes_core.errors import BayesError

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Values = Any  # a float for a float, an array for an array

EPSILON = float(np.finfo(float).eps)
HALF_LOG_TWO_PI = 0.5 * math.log(2 * math.pi)

# Infinities and zeros are ordinary values in log space.
quietly = np.errstate(all="ignore")


def floats(values: ArrayLike) -> Array:
    try:
        return np.asarray(values, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise BayesError(f"{reprlib.repr(values)} is not a number or a list of numbers.") from None


def log_sum(logs: Array) -> float:
    """log(sum(exp(logs))), at a twentieth of the overhead of scipy's logsumexp."""
    top = float(logs.max(initial=-np.inf))
    return top + math.log(np.exp(logs - top).sum()) if math.isfinite(top) else top


def log_ratio(x: Array, centre: float, difference: Array) -> Array:
    """log(x / centre), given x - centre, with full precision near the centre."""
    step = difference / centre
    logs: Array = np.log1p(step)
    return logs if step.min(initial=0) > -0.5 else np.where(step > -0.5, logs, np.log(x / centre))


def stirling_error(x: float) -> float:
    """log Γ(x) less Stirling's approximation to it."""
    if x < 30:
        return math.lgamma(x) - (x - 0.5) * math.log(x) + x - HALF_LOG_TWO_PI
    r = 1 / (x * x)
    return (1 / 12 - (1 / 360 - (1 / 1260 - r / 1680) * r) * r) / x


def merge(points: list[Array], values: list[Array]) -> tuple[Array, Array]:
    """The distinct points in order, each with its value."""
    x = np.concatenate(points)
    order = x.argsort(kind="stable")
    x = x[order]
    first = np.concatenate([[True], x[1:] != x[:-1]])
    return x[first], np.concatenate(values)[order[first]]


def subdivide(left: Array, right: Array, parts: int) -> Array:
    """One row of evenly spaced edges for each cell."""
    edges = left[:, None] + (right - left)[:, None] * (np.arange(parts + 1) / parts)
    edges[:, -1] = right
    return edges


def subdivide_floats(left: Array, right: Array, parts: int) -> Array:
    """Like `subdivide`, with equally many floats in each part: geometric across magnitudes."""
    low, high = (np.copysign(np.abs(end).view(np.int64), end) for end in (left, right))
    ranks = subdivide(low, high, parts)
    edges = np.copysign(np.abs(ranks).astype(np.int64).view(np.float64), ranks)
    # Ranks round to 1,024 floats, so narrow cells are cut evenly instead.
    narrow = right - left < 0.25 * np.abs(left)
    edges[narrow] = subdivide(left[narrow], right[narrow], parts)
    edges[:, 0], edges[:, -1] = left, right
    return edges
