import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.data.data import Data
from bayes_core.discrete import Discrete, numbers
from bayes_core.distribution import Distribution
from bayes_core.errors import BayesError, count
from bayes_core.families import Beta
from bayes_core.families.beta import beta_tail
from bayes_core.lazy import lazy
from bayes_core.numeric.arrays import Array


@dataclass(frozen=True)
class Binomial(Data):
    """Successes in independent trials; θ is the chance of success."""

    successes: int
    trials: int

    domain = (0.0, 1.0)
    whole_statistic = True

    def __post_init__(self) -> None:
        self._store(
            successes=count("Successes", self.successes), trials=count("Trials", self.trials)
        )
        if self.successes > self.trials:
            raise BayesError(f"Successes ({self.successes}) cannot exceed trials ({self.trials}).")

    @classmethod
    def from_values(cls, values: ArrayLike) -> Self:
        outcomes = numbers("The values", values)
        if not np.isin(outcomes, (0, 1)).all():
            raise BayesError("Each value must be 0 or 1.")
        return cls(int(outcomes.sum()), len(outcomes))

    @property
    def size(self) -> float:
        return self.trials

    @property
    def statistic(self) -> float:
        return self.successes

    def with_sample(self, statistic: float, size: float) -> Self:
        return type(self)(count("Successes", statistic), count("Trials", size))

    def statistic_range(self, size: float) -> tuple[float, float]:
        return 0.0, size

    def conjugate(self, prior: Distribution) -> Distribution | None:
        if not isinstance(prior, Beta):
            return None
        return Beta(prior.a + self.successes, prior.b + (self.trials - self.successes))

    @lazy
    def likelihood(self) -> Beta:
        return Beta(self.successes + 1, self.trials - self.successes + 1)

    def _log_likelihood(self, theta: Array) -> Array:
        return np.asarray(self.likelihood.log_inside(theta) - math.log(self.trials + 1))

    def predictive(self, belief: Distribution, size: float) -> object:
        if not isinstance(belief, Beta) or size > 100_000:
            return None
        k = np.arange(size + 1, dtype=float)
        left = size - k[1:]
        ratios = (left + 1) * (k[:-1] + belief.a) / (k[1:] * (left + belief.b))
        # Summed outward from the middle, so that rounding does not build up where the mass is.
        steps, middle = np.log(ratios), round(size * belief.mean())
        logs = [-steps[:middle][::-1].cumsum()[::-1], [0], steps[middle:].cumsum()]
        return Discrete.from_logs(k, np.concatenate(logs))

    def tail(self, theta: Array, upper: bool) -> Array:
        if self.successes == self.trials:
            return np.full(theta.shape, float(not upper))
        return beta_tail(self.successes + 1, self.trials - self.successes, theta, not upper)

    def moments(self, theta: Array, size: float) -> tuple[Array, Array]:
        return size * theta, size * theta * (1 - theta)

    def simulate(self, theta: Array, size: float, generator: np.random.Generator) -> Array:
        return generator.binomial(int(size), theta).astype(float)

    def _mle(self) -> float:
        return self.successes / self.trials

    def information(self, theta: Array) -> Array:
        return 1 / (theta * (1 - theta))

    def jeffreys(self) -> Distribution:
        return Beta(0.5, 0.5)

    def _confidence_interval(self, level: float) -> tuple[float, float]:
        """Clopper and Pearson's."""
        y, failures, tail = self.successes, self.trials - self.successes, (1 - level) / 2
        lo = Beta(y, failures + 1).ppf(tail) if y else 0.0
        return lo, Beta(y + 1, failures).isf(tail) if failures else 1.0
