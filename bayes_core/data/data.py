"""What a sampling model must say about itself. Updating and prediction follow from it."""

import math
from abc import ABC, abstractmethod
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.distribution import Distribution
from bayes_core.errors import BayesError, level_of
from bayes_core.numeric.arrays import Array, Values, floats, quietly
from bayes_core.numeric.kernel import Kernel

_WINDOW = np.array([-12, -8, -5, -2.5, 0, 2.5, 5, 8, 12, 18, 27, 40])


class Data(ABC):
    """A statistic from a sample of some size, and how it depends on the parameter θ."""

    domain: ClassVar[tuple[float, float]]
    whole_statistic: ClassVar[bool] = False
    whole_parameter: ClassVar[bool] = False

    def _store(self, **fields: object) -> None:
        vars(self).update(fields)  # the dataclass is frozen

    @property
    @abstractmethod
    def size(self) -> float: ...

    @property
    @abstractmethod
    def statistic(self) -> float: ...

    @abstractmethod
    def with_sample(self, statistic: float, size: float) -> Self:
        """Other data from the same model."""

    def statistic_range(self, size: float) -> tuple[float, float]:
        return 0.0, math.inf

    @quietly
    def log_likelihood(self, theta: ArrayLike) -> Values:
        """log p(statistic | θ), which is -inf where θ cannot be."""
        points = floats(theta)
        logs = self._log_likelihood(points) if self.size else np.zeros(points.shape)
        lo, hi = self.domain
        return np.where((points < lo) | (points > hi) | np.isinf(points), -np.inf, logs)[()]

    @abstractmethod
    def _log_likelihood(self, theta: Array) -> Array:
        """The same for θ in the domain, when there are data."""

    def weighing(self, kernel: Kernel) -> Kernel:
        """A prior's kernel times the likelihood."""
        return kernel.times(self._log_likelihood, (self.mle,))

    @property
    @abstractmethod
    def likelihood(self) -> Distribution | None:
        """The likelihood scaled to area 1, if its area is finite."""

    @abstractmethod
    def conjugate(self, prior: Distribution) -> Distribution | None:
        """The posterior, if this prior has one in closed form."""

    def predictive(self, belief: Distribution, size: float) -> object:
        """The statistic's distribution (ours or scipy's), if it has a closed form."""
        return None

    @abstractmethod
    def tail(self, theta: Array, upper: bool) -> Array:
        """P(S <= statistic | θ), or P(S > statistic | θ)."""

    @abstractmethod
    def moments(self, theta: Array, size: float) -> tuple[Array, Array]:
        """The mean and variance of the statistic, given θ."""

    @abstractmethod
    def simulate(self, theta: Array, size: float, generator: np.random.Generator) -> Array:
        """One statistic for each θ."""

    def combine(self, statistics: Array) -> Self:
        """The data made of several observations, each a sample of size 1."""
        return self.with_sample(float(statistics.sum()), len(statistics))

    @property
    def mle(self) -> float:
        self._require_data()
        return self._mle()

    @abstractmethod
    def _mle(self) -> float: ...

    def _require_data(self) -> None:
        if not self.size:
            raise BayesError("There are no data, so there is nothing to estimate from.")

    @abstractmethod
    def information(self, theta: Array) -> Array:
        """The Fisher information in one observation."""

    @abstractmethod
    def jeffreys(self) -> Distribution: ...

    @property
    @quietly
    def standard_error(self) -> float:
        return float(1 / np.sqrt(self.size * self.information(np.array(self.mle))))

    @quietly
    def confidence_interval(self, level: float) -> tuple[float, float]:
        """The exact equal-tailed confidence interval."""
        self._require_data()
        lo, hi = self._confidence_interval(level_of(level))
        return float(lo), float(hi)

    @abstractmethod
    def _confidence_interval(self, level: float) -> tuple[float, float]: ...

    def window(self) -> Array:
        """Points between which the likelihood is smooth, and beyond which it is negligible."""
        likelihood = self.likelihood
        assert likelihood is not None
        long_side = math.copysign(1, likelihood.mean() - self.mle)
        return np.asarray(likelihood.mean() + long_side * likelihood.std() * _WINDOW)
