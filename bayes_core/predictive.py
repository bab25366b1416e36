"""The distribution of a future statistic: the sampling model averaged over a belief about θ."""

import math

import numpy as np
from scipy import special

from bayes_core.data import Data
from bayes_core.discrete import PointMass
from bayes_core.distribution import Distribution
from bayes_core.errors import MAX_COUNT, BayesError, Impossible, non_negative
from bayes_core.mixture import Mixture
from bayes_core.numeric.arrays import Array, log_sum, quietly
from bayes_core.numerical import Numerical
from bayes_core.posterior import weigh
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
            return *self.belief.atoms(), True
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
        if sample.conjugate(self.belief) is None:
            theta, weights, resolved = self._nodes(sample)
            likelihoods = sample.log_likelihood(theta)
            chance = log_sum(np.log(weights) + likelihoods)
            peak = 0 if self.belief.discrete else sample.log_likelihood(sample.mle)
            if self.belief.discrete or (resolved and chance - peak > math.log(TRUSTED)):
                return chance
        try:
            return weigh(self.belief, sample)[0]
        except Impossible:
            return -math.inf

    def _tail(self, statistic: float, upper: bool) -> float:
        sample = self.model.with_sample(statistic, self.size)
        theta, weights, resolved = self._nodes(sample)
        window = sample.window()
        # Outside the likelihood's window the sampling tail is 0 or 1: its value at the edge.
        near = ((theta >= window.min()) & (theta <= window.max())) | self.belief.discrete
        edges = sample.tail(np.clip([window.min(), window.max()], *sample.domain), upper)
        tails = np.where(theta < window.min(), edges[0], edges[1])
        tails[near] = sample.tail(theta[near], upper)
        tail = float(weights @ tails)
        if self.belief.discrete or (resolved and tail > TRUSTED):
            return min(tail, 1.0)
        product = self.belief.kernel().times(lambda x: np.log(sample.tail(x, upper)), (sample.mle,))
        try:
            return min(math.exp(Numerical(product, "a predictive tail").log_area), 1.0)
        except Impossible:
            return 0.0

    def _logpdf(self, x: Array) -> Array:
        return np.array([self._log_chance(each) for each in self._computable(x)])

    def _cdf(self, x: Array) -> Array:
        tails = np.array([self._tail(each, upper=False) for each in self._computable(x)])
        return tails if self.discrete else np.where(x == self.support()[0], 0, tails)

    def _sf(self, x: Array) -> Array:
        return np.array([self._tail(each, upper=True) for each in self._computable(x)])

    def _computable(self, x: Array) -> list[float]:
        if self.discrete:
            if x.max(initial=0) > MAX_COUNT:
                raise BayesError(f"The predicted count goes beyond the limit of {MAX_COUNT:,}.")
            return [float(each) for each in np.floor(x)]
        return [float(each) for each in np.clip(x, self.support()[0] + 1e-50, 1e50).clip(-1e50)]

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
        lo, hi = self.support()
        hi = min(hi, MAX_COUNT) if self.discrete else hi
        found = self._solve(q, upper, np.full(len(q), lo), np.full(len(q), float(hi)), guess)
        if hi < self.support()[1]:  # a search that ends at the limit may have been stopped by it
            self._computable(found + 1)
        return found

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
            tilted = Numerical(self.belief.kernel().times(lambda x: -k * np.log(x), ()), "1/θ")
            return math.exp(tilted.log_area) if tilted.proper else math.inf

        mean, square = unit_mean * inverse_moment(1), inverse_moment(2)
        variance = (unit_variance + unit_mean**2) * square - mean**2
        return mean, variance if square < math.inf else square

    def mean(self) -> float:
        return float(self._moments()[0])

    def var(self) -> float:
        return float(self._moments()[1])


class CompoundCounts(Counts, Compound):
    def _logpmf(self, x: Array) -> Array:
        return np.where(x == np.floor(x), Compound._logpdf(self, x), -np.inf)
