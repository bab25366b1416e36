import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from bayes_core.data.data import Data
from bayes_core.discrete import numbers
from bayes_core.distribution import Distribution
from bayes_core.errors import count, positive, real
from bayes_core.families import Normal
from bayes_core.lazy import lazy
from bayes_core.numeric.arrays import Array


@dataclass(frozen=True)
class NormalMean(Data):
    """The mean of n normal observations with known sd sigma; θ is their true mean."""

    mean: float
    n: int
    sigma: float

    domain = (-math.inf, math.inf)

    def __post_init__(self) -> None:
        self._store(
            mean=real("The sample mean", self.mean),
            n=count("The sample size", self.n),
            sigma=positive("The sd sigma", self.sigma),
        )

    @classmethod
    def from_values(cls, values: ArrayLike, sigma: float) -> Self:
        sample = numbers("The values", values)
        return cls(math.fsum(sample) / max(len(sample), 1), len(sample), sigma)

    @property
    def size(self) -> float:
        return self.n

    @property
    def statistic(self) -> float:
        return self.mean

    def with_sample(self, statistic: float, size: float) -> Self:
        return type(self)(statistic, count("The sample size", size), self.sigma)

    def combine(self, statistics: Array) -> Self:
        return self.from_values(statistics, self.sigma)

    def statistic_range(self, size: float) -> tuple[float, float]:
        return self.domain

    def conjugate(self, prior: Distribution) -> Distribution | None:
        if not isinstance(prior, Normal):
            return None
        if not self.n or not prior.proper:
            return self.likelihood or prior
        prior_precision, data_precision = prior.sigma**-2, self.n / self.sigma**2
        precision = prior_precision + data_precision
        mean = (prior_precision * prior.mu + data_precision * self.mean) / precision
        return Normal(mean, precision**-0.5)

    @lazy
    def likelihood(self) -> Normal | None:
        return Normal(self.mean, self.sigma / math.sqrt(self.n)) if self.n else None

    def _log_likelihood(self, theta: Array) -> Array:
        assert self.likelihood
        return self.likelihood.log_inside(theta)

    def predictive(self, belief: Distribution, size: float) -> object:
        if not isinstance(belief, Normal):
            return None
        return Normal(belief.mu, math.hypot(belief.sigma, self.sigma / math.sqrt(size)))

    def tail(self, theta: Array, upper: bool) -> Array:
        z = (self.mean - theta) * math.sqrt(self.n) / self.sigma
        return special.ndtr(-z if upper else z)

    def moments(self, theta: Array, size: float) -> tuple[Array, Array]:
        return theta, np.full(theta.shape, self.sigma**2 / size)

    def simulate(self, theta: Array, size: float, generator: np.random.Generator) -> Array:
        return generator.normal(theta, self.sigma / math.sqrt(size))

    def _mle(self) -> float:
        return self.mean

    def information(self, theta: Array) -> Array:
        return np.full(theta.shape, self.sigma**-2)

    def jeffreys(self) -> Distribution:
        return Normal(0, math.inf)

    def _confidence_interval(self, level: float) -> tuple[float, float]:
        return Normal(self.mean, self.standard_error).interval(level)
