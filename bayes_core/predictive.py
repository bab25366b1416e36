"""The distribution of a future statistic: the sampling model averaged over a belief about θ."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import special

from bayes_core.data import Data
from bayes_core.discrete import PointMass
from bayes_core.distribution import Distribution
from bayes_core.errors import LARGEST, MAX_COUNT, SMALLEST, BayesError, non_negative
from bayes_core.mixture import Mixture
from bayes_core.numeric.area import ASTRONOMIC, log_area
from bayes_core.numeric.arrays import Array, log_sum, quietly
from bayes_core.numeric.kernel import Kernel
from bayes_core.numeric.table import too_spread
from bayes_core.posterior import evidence_from
from bayes_core.scipy_prior import as_distribution
from bayes_core.whole_numbers import Counts

TRUSTED = 1e-7  # smaller values come from the belief's far tail, and get an integral of their own


@quietly
def predict(belief: Distribution, model: Data, size: float) -> Distribution:
    belief.require_proper()
    if not non_negative("The future sample's size", size):
        if not model.whole_statistic:
            raise BayesError("The future sample needs at least one observation.")
        return PointMass(0)
    model.with_sample(0 if model.whole_statistic else 1, size)  # checks the size
    if isinstance(belief, Mixture):
        return belief.reweighted(lambda part: (0.0, predict(part, model, size)))[1]
    if closed := model.predictive(belief, size):
        return as_distribution(closed)
    return (CompoundCounts if model.whole_statistic else Compound)(belief, model, size)


class Compound(Distribution):
    """Each figure is one integral over θ, on the belief's cells cut to fit the likelihood."""

    def __init__(self, belief: Distribution, model: Data, size: float) -> None:
        self.belief, self.model, self.size = belief, model, size

    def __repr__(self) -> str:
        return f"the prediction from {self.belief}"

    def support(self) -> tuple[float, float]:
        return self.model.statistic_range(self.size)

    def _nodes(self, sample: Data) -> tuple[Array, Array, bool]:
        """Points and weights for this sample, and whether they resolve its likelihood."""
        if self.belief.discrete:
            values, masses = self.belief.atoms()
            return values[masses > 0], masses[masses > 0], True
        window = sample.window()
        spikes = [cap for cap in self.belief.table.caps.values() if not cap.outward]
        blurred = any(
            np.abs(window - cap.anchor).min() < 1e5 * cap.reach
            and window.min() <= cap.anchor <= window.max()
            for cap in spikes
        )
        return *self.belief.nodes(window), not blurred

    def _log_chance(self, statistic: float) -> float:
        sample = self.model.with_sample(statistic, self.size)
        if posterior := sample.conjugate(self.belief):
            return evidence_from(self.belief, sample, posterior)
        theta, weights, resolved = self._nodes(sample)
        logs = sample.log_likelihood(np.append(theta, [] if self.belief.discrete else sample.mle))
        chance = log_sum(np.log(weights) + logs[: len(theta)])
        if self.belief.discrete:
            return chance
        window = sample.window()
        rounded = np.ptp(window) < 1e-7 * np.abs(window).max()
        if resolved and not rounded and chance - logs[-1] > math.log(TRUSTED):
            return chance
        return self._integral(sample.weighing(self.belief.kernel()))

    def _integral(self, kernel: Kernel, negligible: float = ASTRONOMIC) -> float:
        if (log := log_area(kernel, negligible)) == math.inf:
            raise too_spread(math.inf)
        return log

    def _tail(self, statistic: float, upper: bool) -> float:
        sample = self.model.with_sample(statistic, self.size)
        theta, weights, resolved = self._nodes(sample)
        if self.belief.discrete:
            return min(float(weights @ sample.tail(theta, upper)), 1.0)
        window = sample.window()
        # Outside the likelihood's window the sampling tail is 0 or 1: its value at the edge.
        lo, hi = np.nextafter([window.min(), window.max()], [-np.inf, np.inf])
        edges = sample.tail(np.clip([lo, hi], *sample.domain), upper)
        tails, near = np.where(theta < lo, edges[0], edges[1]), (theta >= lo) & (theta <= hi)
        tails[near] = sample.tail(theta[near], upper)
        tail = float(weights @ tails)
        if resolved and tail > TRUSTED:
            return min(tail, 1.0)
        product = self.belief.kernel().times(lambda x: np.log(sample.tail(x, upper)), (sample.mle,))
        return min(math.exp(self._integral(product, negligible=-700)), 1.0)

    @property
    def _limits(self) -> tuple[float, float]:
        """The statistics that the model accepts as data."""
        lo, hi = self.support()
        if self.discrete:
            return lo, min(hi, MAX_COUNT)
        return SMALLEST if lo == 0 else -LARGEST, LARGEST

    def _at(self, figure: Callable[[float], float], x: Array) -> Array:
        """A figure at each x. The nearest limit stands in for an x beyond it, if no mass is."""
        within = np.clip(np.floor(x) if self.discrete else x, *self._limits)
        lo, hi = self._limits
        for limit, beyond in ((lo, (x < lo) & (x != 0)), (hi, x > hi)):
            if beyond.any() and self._tail(limit, upper=limit == hi) > 1e-15:
                raise self._beyond(limit)
        return np.array([figure(each) for each in within.tolist()])

    def _beyond(self, limit: float) -> BayesError:
        return BayesError(f"The prediction goes beyond the limit of {limit:,.11g}.")

    def _logpdf(self, x: Array) -> Array:
        return self._at(self._log_chance, x)

    def _cdf(self, x: Array) -> Array:
        tails = self._at(partial(self._tail, upper=False), x)
        return tails if self.discrete else np.where(x == self.support()[0], 0, tails)

    def _sf(self, x: Array) -> Array:
        tails = self._at(partial(self._tail, upper=True), x)
        return tails if self.discrete else np.where(x == self.support()[0], 1, tails)

    def _ppf(self, q: Array) -> Array:
        return self._quantile(q, upper=False)

    def _isf(self, q: Array) -> Array:
        return self._quantile(q, upper=True)

    def _quantile(self, q: Array, upper: bool) -> Array:
        # Start from the spread of θ and the sampling noise, added as if both were normal.
        z = special.ndtri(q) * (-1 if upper else 1)
        theta = np.append(
            self.belief.ppf(special.ndtr(z).clip(1e-6, 1 - 1e-6)), self.belief.median()
        )
        means, variances = self.model.moments(theta, self.size)
        guess = means[-1] + np.sign(z) * np.hypot(means[:-1] - means[-1], z * variances[:-1] ** 0.5)
        lo, hi = (np.full(len(q), float(limit)) for limit in self._limits)
        found = self._solve(q, upper, lo, hi, guess)
        for limit, end in zip(self._limits, self.support(), strict=True):
            if limit != end and np.isclose(found, limit, rtol=1e-14, atol=0).any():
                raise self._beyond(limit)
        return found

    def _spread(self) -> Array:
        return np.asarray(self.ppf(special.ndtr(np.linspace(-5, 5, 41))))  # each costs integrals

    def _draw(self, count: int, generator: np.random.Generator) -> Array:
        return self.model.simulate(self.belief.rvs(count, generator), self.size, generator)

    @quietly
    def _moments(self) -> tuple[float, float]:
        """The mean and variance, by the laws of total expectation and variance."""
        means, variances = self.model.moments(np.array([1.0, 2.0, 3.0]) / 4, self.size)
        if means[1] < means[0]:
            return self._moments_of_inverse(means[0] / 4, variances[0] / 16)
        # The sampling mean is linear in θ and the variance at most quadratic.
        centre, spread = self.belief.mean(), self.belief.var()
        if not math.isfinite(centre + spread):
            return 4 * means[0] * centre, abs(centre + spread)
        around = centre + math.sqrt(spread) * np.array([-1, 1])
        means, variances = self.model.moments(around, self.size)
        return float(means.mean()), float(variances.mean() + means.var())

    def _moments_of_inverse(self, unit_mean: float, unit_variance: float) -> tuple[float, float]:
        """The same where θ is a rate, so that the statistic grows with 1/θ."""

        def inverse_moment(k: int) -> float:
            if self.belief.discrete:
                values, masses = self.belief.atoms()
                return float(masses[masses > 0] @ values[masses > 0] ** -k)
            return float(np.exp(log_area(self.belief.kernel().times(lambda x: -k * np.log(x), ()))))

        mean, square = unit_mean * inverse_moment(1), inverse_moment(2)
        variance = (unit_variance + unit_mean**2) * square - mean**2
        return mean, variance if square < math.inf else square

    def mean(self) -> float:
        return float(self._moments()[0])

    def var(self) -> float:
        return float(self._moments()[1])


class CompoundCounts(Counts, Compound):
    most_listed = 10_000  # each value costs an integral

    def _logpmf(self, x: Array) -> Array:
        return np.where(x == np.floor(x), Compound._logpdf(self, x), -np.inf)
