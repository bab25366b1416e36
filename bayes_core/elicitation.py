"""A prior from stated quantiles."""

import math
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import TypeVar

import numpy as np
from scipy import optimize, special

from bayes_core.errors import BayesError, real
from bayes_core.families import Beta, Gamma, Normal
from bayes_core.numeric.arrays import Array, quietly

Family = TypeVar("Family", Beta, Gamma, Normal)


@quietly
def elicit(family: type[Family], quantiles: Mapping[float, float]) -> Family:
    """The member with these quantiles, given as {probability: value}.

    Two are met exactly. More are fitted by least squares on the probabilities' normal scores.

    >>> round(elicit(Beta, {0.5: 0.3, 0.9: 0.5}).a, 2)
    3.26
    """
    if not any(family is known for known in (Beta, Gamma, Normal)):
        raise BayesError("Quantiles can be fitted with a Beta, a Gamma or a Normal.")
    lo, hi = family(1, 1).support()
    q, x = _checked(quantiles, lo, hi)
    z = special.ndtri(q)
    # Each family is nearly normal on some scale, which gives the starting point.
    straighten: Callable[[Array], Array] = (
        special.logit if hi == 1 else np.log if lo == 0 else np.array
    )
    scaled = straighten(x)
    centred = scaled - scaled.mean()
    sd = float(centred @ centred / (centred @ z))
    centre = float(scaled.mean() - sd * z.mean())
    if family is Normal:
        return family(centre, sd)
    precision = 1 / sd**2 + 1 / sd
    if family is Beta:
        start = np.log(precision) + np.logaddexp(0, [centre, -centre])
    else:
        start = np.log(precision) - np.array([0, centre])

    # Logs of the parameters, just inside their limits: a shape, then a shape or a rate.
    least, most = np.array([[-13.8, 25.3], [-13.8, 25.3] if hi == 1 else [-115, 115]]).T

    def member(logs: Array) -> Family:
        return family(*np.exp(np.clip(logs, least, most)))

    def value_misses(logs: Array) -> Array:
        return np.asarray((straighten(member(logs).ppf(q)).clip(-700, 700) - scaled) / sd)

    def misses(logs: Array) -> Array:
        below, above = member(logs).cdf(x), member(logs).sf(x)
        scores = np.where(below < 0.5, special.ndtri(below), -special.ndtri(above))
        return np.asarray(scores.clip(-40, 40) - z)

    start = start.clip(least + 1, most - 1)
    if np.abs(misses(start)).max() > 1:  # too skewed for that: so far out the scores are level
        start = _least_squares(value_misses, start)
    logs = _least_squares(misses, start)
    if len(x) == 2 and not np.abs(misses(logs)).max() < 1e-7:
        raise BayesError(f"No {family.__name__} within the limits has these quantiles.")
    return member(logs)


def _least_squares(misses: Callable[[Array], Array], start: Array) -> Array:
    # Steps are taken from 1, since the solver's first step and differences scale with its point.
    found = optimize.leastsq(
        lambda step, *_: misses(start + step - 1),
        np.ones(2),
        xtol=1e-14,
        ftol=1e-14,
        factor=1,
        full_output=True,
    )
    return np.asarray(start + found[0] - 1)


def _checked(quantiles: Mapping[float, float], lo: float, hi: float) -> tuple[Array, Array]:
    if not isinstance(quantiles, Mapping):
        raise BayesError("Give the quantiles as {probability: value}.")
    pairs = sorted((real("A probability", q), real("A quantile", x)) for q, x in quantiles.items())
    if len(pairs) < 2:
        raise BayesError("State at least two quantiles.")
    for q, x in pairs:
        if not 0 < q < 1:
            raise BayesError(f"A quantile's probability must lie between 0 and 1, not at {q:g}.")
        if not lo < x < hi:
            allowed = f"between {lo:g} and {hi:g}" if hi < math.inf else f"above {lo:g}"
            raise BayesError(f"The {100 * q:g}% quantile must lie {allowed}, not at {x:g}.")
    for (q, x), (next_q, next_x) in pairwise(pairs):
        if x >= next_x:
            raise BayesError(
                f"The quantiles are out of order: the {100 * q:g}% one ({x:g}) must be below "
                f"the {100 * next_q:g}% one ({next_x:g})."
            )
    probabilities, values = np.array(pairs).T
    return probabilities, values
