"""Probabilities of ranges, and Bayes factors. All are logs, since they can be astronomic."""

import math

import numpy as np

from bayes_core.distribution import Distribution
from bayes_core.errors import BayesError, Impossible, range_end, real
from bayes_core.mixture import Mixture
from bayes_core.numeric.area import log_area
from bayes_core.numeric.arrays import log_sum
from bayes_core.scipy_prior import Prior, as_distribution
from bayes_core.truncated import cut
from bayes_core.updating import Fit


def log_probability(dist: Distribution, lo: float, hi: float) -> float:
    chance = dist.probability(lo, hi)
    if chance > 1e-280:
        return math.log(chance)
    if isinstance(dist, Mixture):
        parts = zip(dist.log_weights.tolist(), dist.components, strict=True)
        logs = [log + log_probability(part, lo, hi) for log, part in parts if log > -math.inf]
        return log_sum(np.array(logs))
    if not dist.discrete:
        kernel = dist.kernel().within(lo, hi)
        return log_area(kernel) if kernel.lo < kernel.hi else -math.inf
    try:
        return cut(dist, lo, hi)[0]
    except Impossible:
        return -math.inf


def log_split(dist: Prior, lo: float, hi: float) -> tuple[float, float, float]:
    """log P(θ < lo), log P(lo <= θ <= hi) and log P(θ > hi)."""
    dist, lo, hi = as_distribution(dist), range_end(lo), range_end(hi)
    if lo > hi:
        raise BayesError(f"The range is reversed: its lower end, {lo:g}, is above {hi:g}.")
    under, over = (
        end + side * (1e-12 * abs(end) + 1e-300) if dist.logpmf(end) > -math.inf else end
        for end, side in ((lo, -1), (hi, 1))
    )
    ranges = (-math.inf, under), (lo, hi), (over, math.inf)
    below, inside, above = (log_probability(dist, *ends) for ends in ranges)
    return below, inside, above


def log_range_factor(fit: Fit, lo: float, hi: float) -> float:
    """How much the data multiply the odds of lo <= θ <= hi."""
    _log_evidence(fit)
    before, after = (
        inside - float(np.logaddexp(below, above))
        for below, inside, above in (log_split(dist, lo, hi) for dist in (fit.prior, fit.posterior))
    )
    if math.isinf(before):
        side = "inside" if before > 0 else "outside"
        raise BayesError(f"The prior is certain that θ is {side}, so there are no odds to change.")
    return after - before


def log_point_factor(fit: Fit, at: float) -> float:
    """How much better θ = at predicted the data than the rest of the prior did."""
    log_evidence = _log_evidence(fit)
    lo, hi = fit.data.domain
    if not lo <= real("The point", at) <= hi or (fit.data.whole_parameter and at % 1):
        raise BayesError(f"θ cannot be {at:g} in this model.")
    if fit.prior.logpmf(at) > -math.inf:
        return log_range_factor(fit, at, at)
    return float(fit.data.log_likelihood(at)) - log_evidence


def _log_evidence(fit: Fit) -> float:
    """The evidence, without which there is no Bayes factor."""
    if not isinstance(fit, Fit):
        raise BayesError(f"{fit!r} is not the result of an update.")
    if fit.log_evidence is None:
        raise BayesError(
            "The prior is improper, so it gives no prior odds and the factor is undefined."
        )
    return fit.log_evidence
