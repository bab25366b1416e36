"""Quantiles from a tail probability, by Newton's method inside a bracket."""

from collections.abc import Callable

import numpy as np

from bayes_core.errors import BayesError
from bayes_core.numeric.arrays import Array, Mask, subdivide_floats

TailAndDensity = Callable[[Array], tuple[Array, Array]]


def polish(evaluate: TailAndDensity, q: Array, x: Array) -> Array | None:
    """Quantiles from a close guess, with no bracket to keep; None unless all converge at once."""
    for _ in range(5):
        tail, density = evaluate(x)
        excess = np.log(tail / q)
        step = excess * tail / density
        x = x - step
        worst = np.abs(excess).max()
        if worst < 1e-5 * (1 - q.max()) and (np.abs(step) <= 1e-5 * np.abs(x)).all():
            return x
        if not worst < 1:
            break
    return None


def invert(
    evaluate: TailAndDensity, q: Array, upper: bool | Mask, lo: Array, hi: Array, guess: Array
) -> Array:
    """The x in [lo, hi] whose lower (or upper) tail holds q."""
    sign = np.where(upper, -1.0, 1.0)
    x = np.clip(np.nan_to_num(guess), lo, hi)
    for round_ in range(300):
        tail, density = evaluate(x)
        excess = np.log(tail / q)  # in logs, far tails converge as fast as the middle
        past = sign * excess >= 0
        lo, hi = np.where(past, lo, x), np.where(past, x, hi)
        step = sign * excess * tail / density
        newton = x - step
        newton = np.where((newton < 0) & (lo >= 0), x * np.exp(-step / x), newton)  # in log x
        inside = (lo <= newton) & (newton <= hi) & (density < np.inf)
        close = (np.abs(excess) < 1e-7) & (np.abs(step) <= 1e-6 * np.abs(x) + 1e-300)
        done = inside & (close | (np.abs(excess) < 1e-14) | (newton == x))
        if done.all():
            return np.asarray(newton)
        cornered = ~done & (np.nextafter(np.nextafter(lo, hi), hi) >= hi)
        if (done | cornered).all():
            return np.where(done, newton, hi)
        trusted = done | (inside & (round_ < 8 or round_ % 2 == 0))
        x = newton if trusted.all() else np.where(trusted, newton, _between(lo, hi, round_))
    raise BayesError("A quantile could not be computed accurately.")


def _between(lo: Array, hi: Array, round_: int) -> Array:
    by_magnitude = subdivide_floats(lo, hi, 2)[:, 1]
    return np.where(np.isfinite(hi - lo) & (round_ < 4), (lo + hi) / 2, by_magnitude)


def invert_counts(
    evaluate: TailAndDensity, q: Array, upper: bool | Mask, lo: Array, hi: Array, guess: Array
) -> Array:
    """The least whole k in [lo, hi] with P(X <= k) >= q, or with P(X > k) <= q."""
    sign = np.where(upper, -1.0, 1.0)
    k: Array = np.clip(np.nan_to_num(guess).round(), lo, hi)
    slack = 1e-12 * q
    for round_ in range(300):
        tail, mass = evaluate(k)
        excess = sign * (tail - q) + slack
        reached = excess >= 0
        hi = np.where(reached, k, hi)
        lo = np.where(reached, np.where(excess < mass, k, lo), k + 1)
        if (lo >= hi).all():
            break
        newton = np.ceil(k - sign * np.log(tail / q) * tail / mass)
        trusted = (lo <= newton) & (newton <= hi) & (round_ < 6 or round_ % 2 == 0)
        middle = np.floor(np.minimum((lo + hi) / 2, 16 * lo + 16))
        k = np.where(lo >= hi, hi, np.where(trusted, np.minimum(newton, hi - 1), middle))
    return hi
