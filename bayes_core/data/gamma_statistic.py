"""Models whose statistic is a gamma variable with a scale set by θ."""

import math
from dataclasses import astuple, dataclass
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from bayes_core.data.data import Data
from bayes_core.discrete import numbers
from bayes_core.distribution import Distribution
from bayes_core.errors import BayesError, count, non_negative, real
from bayes_core.families import Gamma, InverseGamma
from bayes_core.families.gamma import gamma_tail, log_gamma_density
from bayes_core.lazy import lazy
from bayes_core.numeric.arrays import Array


class GammaStatistic(Data):
    """weight·statistic ~ Gamma(weight·n, rate θ), or with scale θ where `power` is -1."""

    domain = (0.0, math.inf)
    weight: ClassVar[float] = 1.0
    power: ClassVar[int] = -1
    n: int

    def _check(self, field: str, name: str) -> None:
        self._store(**{field: non_negative(name, self.statistic)}, n=count("The size n", self.n))
        if (self.n == 0) != (self.statistic == 0):
            raise BayesError(f"{name} must be above 0 when there are data, and 0 when n is 0.")

    @property
    def size(self) -> float:
        return self.n

    def with_sample(self, statistic: float, size: float) -> Self:
        return type(self)(statistic, size)  # type: ignore[call-arg]

    def _rate(self, theta: Array) -> Array:
        return self.weight * np.clip(theta, 1e-250, 1e250) ** self.power

    @property
    def _family(self) -> type[Gamma] | type[InverseGamma]:
        return Gamma if self.power == 1 else InverseGamma

    def conjugate(self, prior: Distribution) -> Distribution | None:
        if not isinstance(prior, Gamma | InverseGamma) or type(prior) is not self._family:
            return None
        shape, spread = astuple(prior)
        return self._family(shape + self.weight * self.n, spread + self.weight * self.statistic)

    @lazy
    def likelihood(self) -> Distribution | None:
        shape = self.weight * self.n + self.power
        return self._family(shape, self.weight * self.statistic) if self.n and shape > 0 else None

    def _log_likelihood(self, theta: Array) -> Array:
        shape, rate = self.weight * self.n, self._rate(theta)
        logs = log_gamma_density(shape, rate * self.statistic) + np.log(rate)
        # Below the smallest rate that floats allow, the likelihood still falls as its power.
        lost = math.log(self.weight) + self.power * np.log(theta) - np.log(rate)
        logs += np.where(lost < -1e-9, shape * lost, 0)
        return np.where(theta > 0, logs, -np.inf)

    def predictive(self, belief: Distribution, size: float) -> object:
        if not isinstance(belief, Gamma | InverseGamma) or type(belief) is not self._family:
            return None
        shape, spread = astuple(belief)
        # scipy's density loses digits as the shapes grow, and its quantiles overflow at tiny ones.
        if shape + size > 1e5 or shape < 0.1:
            return None
        return stats.betaprime(self.weight * size, shape, scale=spread / self.weight)

    def tail(self, theta: Array, upper: bool) -> Array:
        return gamma_tail(self.weight * self.n, self._rate(theta) * self.statistic, upper)

    def moments(self, theta: Array, size: float) -> tuple[Array, Array]:
        mean = size * theta**-self.power
        return mean, mean**2 / (self.weight * size)

    def simulate(self, theta: Array, size: float, generator: np.random.Generator) -> Array:
        return generator.gamma(self.weight * size, 1 / self._rate(theta))

    def _mle(self) -> float:
        return float((self.n / self.statistic) ** self.power)

    def information(self, theta: Array) -> Array:
        return self.weight / theta**2

    def jeffreys(self) -> Distribution:
        return self._family(0, 0)

    def _confidence_interval(self, level: float) -> tuple[float, float]:
        return self._family(self.weight * self.n, self.weight * self.statistic).interval(level)

    def window(self) -> Array:
        shape = self.weight * self.n
        steps = np.arange(-10 - 60 / math.sqrt(shape), 10, min(2.5, 1.2 * math.sqrt(shape)))
        return np.asarray(self.mle * np.exp(self.power * steps / math.sqrt(shape)))


@dataclass(frozen=True)
class NormalVariance(GammaStatistic):
    """The sum of n squared deviations from a known mean; θ is the variance."""

    sum_squares: float
    n: int

    weight = 0.5

    def __post_init__(self) -> None:
        self._check("sum_squares", "The sum of squares")

    @classmethod
    def from_values(cls, values: ArrayLike, mean: float = 0.0) -> Self:
        deviations = numbers("The values", values) - real("The known mean", mean)
        return cls(math.fsum(deviations**2), len(deviations))

    @property
    def statistic(self) -> float:
        return self.sum_squares


@dataclass(frozen=True)
class _WaitingTimes(GammaStatistic):
    total: float
    n: int

    def __post_init__(self) -> None:
        self._check("total", "The total time")

    @classmethod
    def from_values(cls, values: ArrayLike) -> Self:
        times = numbers("The times", values)
        if (times < 0).any():
            raise BayesError("A waiting time cannot be negative.")
        return cls(math.fsum(times), len(times))

    @property
    def statistic(self) -> float:
        return self.total


@dataclass(frozen=True)
class ExponentialRate(_WaitingTimes):
    """The total of n exponential waiting times; θ is their rate."""

    power = 1


@dataclass(frozen=True)
class ExponentialMean(_WaitingTimes):
    """The total of n exponential waiting times; θ is their mean."""
