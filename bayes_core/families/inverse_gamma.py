import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from bayes_core.errors import non_negative, shape_of
from bayes_core.families.family import BELL_SHAPE, SCORES, Family
from bayes_core.families.gamma import gamma_tail, log_gamma_density
from bayes_core.numeric.arrays import Array


@dataclass(frozen=True, repr=False)
class InverseGamma(Family):
    """Density ∝ x^(-shape-1) exp(-scale/x) on (0, ∞); improper if shape or scale is 0.

    >>> InverseGamma(3, 10).mean()
    5.0
    """

    shape: float
    scale: float

    def __post_init__(self) -> None:
        self._store(
            shape=shape_of("InverseGamma's shape", self.shape),
            scale=non_negative("InverseGamma's scale", self.scale),
        )

    @property
    def proper(self) -> bool:
        return self.shape > 0 and self.scale > 0

    def support(self) -> tuple[float, float]:
        return 0.0, math.inf

    def _logpdf(self, x: Array) -> Array:
        if self.scale == 0:
            return -(self.shape + 1) * np.log(x)
        x = np.maximum(x, 1e-250)
        if self.shape == 0:
            return -np.log(x) - self.scale / x
        stretch: Array = math.log(self.scale) - 2 * np.log(x)
        return log_gamma_density(self.shape, np.maximum(self.scale / x, 1e-320)) + stretch

    def _cdf(self, x: Array) -> Array:
        return gamma_tail(self.shape, self.scale / x, upper=True)

    def _sf(self, x: Array) -> Array:
        return gamma_tail(self.shape, self.scale / x, upper=False)

    def _ppf(self, q: Array) -> Array:
        return self._verified(self.scale / special.gammainccinv(self.shape, q), q, upper=False)

    def _isf(self, q: Array) -> Array:
        return self._verified(self.scale / special.gammaincinv(self.shape, q), q, upper=True)

    def _spread(self) -> Array:
        if self.shape < BELL_SHAPE:
            return super()._spread()
        return np.asarray(self.scale / self.shape * np.exp(SCORES / math.sqrt(self.shape)))

    def _draw(self, count: int, generator: np.random.Generator) -> Array:
        return self.scale / generator.standard_gamma(self.shape, count)

    def mean(self) -> float:
        if not self.proper:
            return math.nan
        return self.scale / (self.shape - 1) if self.shape > 1 else math.inf

    def var(self) -> float:
        if not self.proper:
            return math.nan
        return self.mean() ** 2 / (self.shape - 2) if self.shape > 2 else math.inf

    def modes(self) -> tuple[float, ...]:
        return (self.scale / (self.shape + 1),)
