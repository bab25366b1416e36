import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from bayes_core.data.data import Data
from bayes_core.discrete import numbers
from bayes_core.distribution import Distribution
from bayes_core.errors import MAX_COUNT, BayesError, count, non_negative
from bayes_core.families import Gamma
from bayes_core.families.gamma import gamma_tail, log_gamma_density
from bayes_core.lazy import lazy
from bayes_core.numeric.arrays import Array


@dataclass(frozen=True)
class Poisson(Data):
    """A count of events over some exposure; θ is the rate per unit of exposure."""

    count: int
    exposure: float

    domain = (0.0, math.inf)
    whole_statistic = True

    def __post_init__(self) -> None:
        self._store(
            count=count("The count", self.count), exposure=non_negative("Exposure", self.exposure)
        )
        if self.count and not self.exposure:
            raise BayesError(f"A count of {self.count} needs an exposure above 0.")

    @classmethod
    def from_values(cls, values: ArrayLike, exposures: ArrayLike | None = None) -> Self:
        counts = numbers("The counts", values)
        spans = np.ones(len(counts)) if exposures is None else numbers("The exposures", exposures)
        if (counts < 0).any() or (counts % 1).any():
            raise BayesError("Each count must be a whole number, 0 or more.")
        if len(spans) != len(counts) or (spans < 0).any() or counts[spans == 0].any():
            raise BayesError("Each count needs an exposure above 0.")
        return cls(int(counts.sum()), float(spans.sum()))

    @property
    def size(self) -> float:
        return self.exposure

    @property
    def statistic(self) -> float:
        return self.count

    def with_sample(self, statistic: float, size: float) -> Self:
        return type(self)(count("The count", statistic), size)

    def conjugate(self, prior: Distribution) -> Distribution | None:
        if not isinstance(prior, Gamma):
            return None
        return Gamma(prior.shape + self.count, prior.rate + self.exposure)

    @lazy
    def likelihood(self) -> Gamma | None:
        return Gamma(self.count + 1, self.exposure) if self.exposure else None

    def _log_likelihood(self, theta: Array) -> Array:
        return log_gamma_density(self.count + 1, self.exposure * theta)

    def predictive(self, belief: Distribution, size: float) -> object:
        if not isinstance(belief, Gamma):
            return None
        # scipy takes rate / (rate + size), which keeps too few digits when it is near 1.
        odds = belief.rate / size
        if (
            odds * (1 + math.sqrt(size * belief.mean())) > 1e5
            or belief.shape + 1 > odds * MAX_COUNT
        ):
            return None
        return stats.nbinom(belief.shape, belief.rate / (belief.rate + size))

    def tail(self, theta: Array, upper: bool) -> Array:
        return gamma_tail(self.count + 1, self.exposure * theta, not upper)

    def moments(self, theta: Array, size: float) -> tuple[Array, Array]:
        return size * theta, size * theta

    def simulate(self, theta: Array, size: float, generator: np.random.Generator) -> Array:
        mean = size * theta  # numpy stops near 1e19, where the noise is under a billionth
        return np.where(mean < 1e18, generator.poisson(np.minimum(mean, 1e18)), mean)

    def _mle(self) -> float:
        return self.count / self.exposure

    def information(self, theta: Array) -> Array:
        return 1 / theta

    def jeffreys(self) -> Distribution:
        return Gamma(0.5, 0)

    def _confidence_interval(self, level: float) -> tuple[float, float]:
        """Garwood's."""
        tail = (1 - level) / 2
        lo = Gamma(self.count, self.exposure).ppf(tail) if self.count else 0.0
        return lo, Gamma(self.count + 1, self.exposure).isf(tail)
