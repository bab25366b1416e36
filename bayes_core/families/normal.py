import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from bayes_core.errors import infinite, level_of, positive, real
from bayes_core.families.family import SCORES, Family
from bayes_core.numeric.arrays import HALF_LOG_TWO_PI, Array
from bayes_core.numeric.waterline import Waterline


@dataclass(frozen=True, repr=False)
class Normal(Family):
    """The normal with mean mu and standard deviation sigma; flat and improper if sigma is inf.

    >>> Normal(5, 2).var()
    4.0
    """

    mu: float
    sigma: float

    def __post_init__(self) -> None:
        flat = infinite(self.sigma) and self.sigma > 0
        sigma = math.inf if flat else positive("Normal's sd", self.sigma)
        self._store(mu=real("Normal's mean", self.mu), sigma=sigma)

    @property
    def proper(self) -> bool:
        return self.sigma < math.inf

    def support(self) -> tuple[float, float]:
        return -math.inf, math.inf

    def _logpdf(self, x: Array) -> Array:
        if not self.proper:
            return np.zeros(len(x))
        return -0.5 * ((x - self.mu) / self.sigma) ** 2 - (math.log(self.sigma) + HALF_LOG_TWO_PI)

    def _cdf(self, x: Array) -> Array:
        return special.ndtr((x - self.mu) / self.sigma)

    def _sf(self, x: Array) -> Array:
        return special.ndtr((self.mu - x) / self.sigma)

    def _ppf(self, q: Array) -> Array:
        return self.mu + self.sigma * special.ndtri(q)

    def _isf(self, q: Array) -> Array:
        return self.mu - self.sigma * special.ndtri(q)

    def _spread(self) -> Array:
        return self.mu + self.sigma * SCORES

    def _draw(self, count: int, generator: np.random.Generator) -> Array:
        return generator.normal(self.mu, self.sigma, count)

    def mean(self) -> float:
        return self.mu if self.proper else math.nan

    def var(self) -> float:
        return self.sigma**2 if self.proper else math.nan

    def modes(self) -> tuple[float, ...]:
        return (self.mu,) * self.proper

    def waterline(self, level: float) -> Waterline:
        lo, hi = self.interval(level_of(level))
        return Waterline(((float(lo), float(hi)),), float(self.pdf(lo)), unique=True)
