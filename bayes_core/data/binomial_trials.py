import math
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from bayes_core.data.data import Data
from bayes_core.discrete import Discrete, numbers
from bayes_core.distribution import Distribution
from bayes_core.errors import BayesError, count, positive
from bayes_core.formula import Formula
from bayes_core.lazy import lazy
from bayes_core.numeric.arrays import Array, floats
from bayes_core.whole_numbers import WholeNumbers, whole_numbers

MIN_CHANCE = 1e-5  # so that θ stays a whole number that floats can hold


@dataclass(frozen=True)
class BinomialTrials(Data):
    """Successes, each with known chance p, out of an unknown number of trials θ.

    No single number is sufficient for repeated counts, so `successes` may be a tuple of them.
    What is predicted for `size` repeats is their total.
    """

    successes: int | tuple[int, ...]
    p: float

    domain = (0.0, math.inf)
    whole_statistic = True
    whole_parameter = True

    def __post_init__(self) -> None:
        counts = tuple(count("Successes", each) for each in floats(self.successes).ravel().tolist())
        successes = counts[0] if len(counts) == 1 else tuple(sorted(counts))
        self._store(successes=successes, p=positive("The chance p", self.p, limit=1))
        if self.p < MIN_CHANCE:
            raise BayesError(f"The chance p is too small: the limit is {MIN_CHANCE:g}.")

    @classmethod
    def from_values(cls, values: ArrayLike, p: float) -> Self:
        return cls(tuple(numbers("The counts", values).tolist()), p)

    @property
    def counts(self) -> tuple[int, ...]:
        return self.successes if isinstance(self.successes, tuple) else (self.successes,)

    @property
    def size(self) -> float:
        return len(self.counts)

    @property
    def statistic(self) -> float:
        return sum(self.counts)

    def with_sample(self, statistic: float, size: float) -> Self:
        return _Total(count("Successes", statistic), self.p, count("Repeats", size))  # type: ignore[return-value]

    def combine(self, statistics: Array) -> Self:
        return self.from_values(statistics, self.p)

    def conjugate(self, prior: Distribution) -> Distribution | None:
        return None

    @lazy
    def likelihood(self) -> Discrete | None:
        if not self.size:
            return None
        values = whole_numbers(*self.window())
        return Discrete.from_logs(values, self.log_likelihood(values))

    def window(self) -> Array:
        mean, fewest = self.statistic / self.size, max(self.counts) / self._repeats
        reach = (16 * math.sqrt(mean / self.size) + 100 / self.size) / self.p
        return np.array(
            [max(fewest, mean / self.p - reach), max(fewest, mean / self.p) + reach + 1]
        )

    @property
    def _repeats(self) -> float:
        """How many repeats each count sums."""
        return 1

    def _log_likelihood(self, theta: Array) -> Array:
        trials, total = self._repeats * theta, np.zeros(theta.shape)
        for y, times in Counter(self.counts).items():
            ways = -np.log1p(trials) - special.betaln(y + 1, trials - y + 1)
            chance = y * math.log(self.p) + special.xlog1py(trials - y, -self.p)
            total += times * np.where(trials >= y, ways + chance, -np.inf)
        return total

    def tail(self, theta: Array, upper: bool) -> Array:
        failures = self.size * theta - self.statistic
        function = special.betainc if upper else special.betaincc
        tail = function(self.statistic + 1, np.maximum(failures, 1), self.p)
        return np.where(failures > 0, tail, float(not upper))

    def moments(self, theta: Array, size: float) -> tuple[Array, Array]:
        return size * theta * self.p, size * theta * self.p * (1 - self.p)

    def simulate(self, theta: Array, size: float, generator: np.random.Generator) -> Array:
        return generator.binomial((size * theta).astype(np.int64), self.p).astype(float)

    def _mle(self) -> float:
        assert self.likelihood
        return self.likelihood.highest_modes()[-1]

    def information(self, theta: Array) -> Array:
        """θ is whole, so there is no true information; this is its large-θ approximation."""
        return self.p / (theta * (1 - self.p))

    def jeffreys(self) -> Distribution:
        """With no derivative to take, Jeffreys proposed 1/θ for an unknown count."""
        return WholeNumbers(Formula("1/theta", 1, math.inf))

    def _confidence_interval(self, level: float) -> tuple[float, float]:
        """Every θ that an equal-tailed test of the total would not reject."""
        start, end = self.window()
        values, tail = range(math.ceil(start), math.floor(end) + 1), (1 - level) / 2
        total = self.with_sample(self.statistic, self.size)

        def too_few(theta: int) -> bool:
            more = total.tail(np.array(theta, float), upper=True)
            return bool(more + np.exp(total.log_likelihood(theta)) <= tail)

        def too_many(theta: int) -> bool:
            return bool(total.tail(np.array(theta, float), upper=False) <= tail)

        first = bisect_left(values, True, key=lambda theta: not too_few(theta))
        kept = values[first : bisect_left(values, True, key=too_many)]
        if not kept:
            raise BayesError("No number of trials fits counts that differ this much.")
        return kept[0], kept[-1]


@dataclass(frozen=True)
class _Total(BinomialTrials):
    """The sum of several repeated counts, with the separate counts unknown."""

    repeats: int

    @property
    def size(self) -> float:
        return self.repeats

    @property
    def _repeats(self) -> float:
        return self.repeats
