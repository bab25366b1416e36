import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from bayes_core.errors import non_negative, shape_of
from bayes_core.families.family import BELL_SHAPE, LARGE_SHAPE, SCORES, Family
from bayes_core.numeric.arrays import HALF_LOG_TWO_PI, Array, log_ratio, stirling_error


def gamma_tail(shape: float, x: Array, upper: bool) -> Array:
    """The mass of Gamma(shape, 1) below (or above) x.

    scipy's gammainc is 30% out in the lower tail at a shape of 1e8, so large shapes go through
    the beta distribution, of which the gamma is a limit.
    """
    if shape <= 1e5:
        return np.asarray(special.gammaincc(shape, x) if upper else special.gammainc(shape, x))
    huge = 2.0**133
    share = np.minimum(x / huge, 1)
    return special.betaincc(shape, huge, share) if upper else special.betainc(shape, huge, share)


def log_gamma_density(shape: float, x: Array) -> Array:
    """The log density of Gamma(shape, 1)."""
    if shape <= LARGE_SHAPE:
        return np.asarray(special.xlogy(shape - 1, x) - x - math.lgamma(shape))
    log_spread = HALF_LOG_TWO_PI + 0.5 * math.log(shape) + stirling_error(shape)
    return (shape - 1) * log_ratio(x, shape, x - shape) - (x - shape) - log_spread


@dataclass(frozen=True, repr=False)
class Gamma(Family):
    """Density ∝ x^(shape-1) exp(-rate·x) on [0, ∞); improper if shape or rate is 0.

    >>> Gamma(21, 6).mean()
    3.5
    """

    shape: float
    rate: float

    def __post_init__(self) -> None:
        self._store(
            shape=shape_of("Gamma's shape", self.shape),
            rate=non_negative("Gamma's rate", self.rate),
        )

    @property
    def proper(self) -> bool:
        return self.shape > 0 and self.rate > 0

    def support(self) -> tuple[float, float]:
        return 0.0, math.inf

    def _logpdf(self, x: Array) -> Array:
        shape, rate = self.shape, self.rate
        if self.proper and shape > 1:
            return log_gamma_density(shape, np.minimum(rate * x, 1e308)) + math.log(rate)
        # Beside a pole, rate·x could underflow to 0.
        log_scale = shape * math.log(rate) - math.lgamma(shape) if self.proper else 0.0
        return np.asarray(special.xlogy(shape - 1, x) - rate * x + log_scale)

    def _cdf(self, x: Array) -> Array:
        return gamma_tail(self.shape, self.rate * x, upper=False)

    def _sf(self, x: Array) -> Array:
        return gamma_tail(self.shape, self.rate * x, upper=True)

    def _ppf(self, q: Array) -> Array:
        return self._verified(special.gammaincinv(self.shape, q) / self.rate, q, upper=False)

    def _isf(self, q: Array) -> Array:
        return self._verified(special.gammainccinv(self.shape, q) / self.rate, q, upper=True)

    def _spread(self) -> Array:
        if self.shape < BELL_SHAPE:
            return super()._spread()
        return np.asarray(self.shape / self.rate * np.exp(SCORES / math.sqrt(self.shape)))

    def _draw(self, count: int, generator: np.random.Generator) -> Array:
        return generator.gamma(self.shape, 1 / self.rate, count)

    def mean(self) -> float:
        return self.shape / self.rate if self.proper else math.nan

    def var(self) -> float:
        return self.shape / self.rate**2 if self.proper else math.nan

    def modes(self) -> tuple[float, ...]:
        if self.rate == 0:
            return (0.0,) * (self.shape < 1)
        return (max(self.shape - 1, 0) / self.rate,)
