"""A prior cut down to a range."""

import numpy as np

from bayes_core.discrete import Discrete, PointMass
from bayes_core.distribution import Distribution
from bayes_core.errors import Impossible, ordered_range
from bayes_core.mixture import Changed, Mixture
from bayes_core.numeric.arrays import log_sum
from bayes_core.numeric.table import too_spread
from bayes_core.numerical import Numerical
from bayes_core.scipy_prior import Prior, as_distribution
from bayes_core.whole_numbers import MAX_LISTED, whole_numbers


def Truncated(dist: Prior, lo: float, hi: float) -> Distribution:
    """The distribution given that it lies in [lo, hi], however far into a tail that is.

    >>> from bayes_core import Normal
    >>> round(Truncated(Normal(0, 1), 40, 41).median(), 4)
    40.0173
    """
    lo, hi = ordered_range(lo, hi)
    whole = as_distribution(dist)
    try:
        return cut(whole, lo, hi)[1]
    except Impossible:
        raise Impossible(f"{whole} has no probability between {lo:g} and {hi:g}.") from None


def cut(dist: Distribution, lo: float, hi: float) -> Changed:
    """The log of the mass in [lo, hi], and the distribution there."""
    start, end = dist.support()
    if lo <= start and end <= hi:
        return 0.0, dist
    if isinstance(dist, Mixture):
        return dist.reweighted(lambda part: cut(part, lo, hi))
    lo, hi = max(lo, start), min(hi, end)
    if isinstance(dist, PointMass) or lo > hi or (lo == hi and not dist.discrete):
        raise Impossible
    if not dist.discrete:
        inside = Numerical(dist.kernel().within(lo, hi), f"Truncated({dist}, {lo:g}, {hi:g})")
        if dist.proper and inside.divergence is not None:
            raise too_spread(inside.divergence)
        inside.cut_from = dist
        return inside.log_area, inside
    if isinstance(dist, Discrete):
        values = dist.values[(dist.values >= lo) & (dist.values <= hi)]
    else:
        far = hi - lo >= MAX_LISTED
        values = whole_numbers(lo, 2 * max(lo, dist.isf(1e-15)) + 100 if far else hi)
    logs = dist.logpmf(values)
    if log_sum(logs) == -np.inf:
        raise Impossible
    return log_sum(logs), Discrete.from_logs(values, logs)
