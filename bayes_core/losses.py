"""Point estimates as the guesses that minimise an expected loss."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.distribution import Distribution
from bayes_core.errors import positive
from bayes_core.numeric.arrays import Array, floats, quietly
from bayes_core.scipy_prior import Prior, as_distribution


class Loss(ABC):
    @quietly
    def expected(self, dist: Prior, guesses: ArrayLike) -> Array:
        """The expected loss of each guess."""
        return self._expected(_proper(dist), floats(guesses).ravel())

    @quietly
    def best_guess(self, dist: Prior) -> float:
        return self._best_guess(_proper(dist))

    @abstractmethod
    def _expected(self, dist: Distribution, guesses: Array) -> Array: ...

    @abstractmethod
    def _best_guess(self, dist: Distribution) -> float: ...


def _proper(prior: Prior) -> Distribution:
    dist = as_distribution(prior)
    dist.require_proper()
    return dist


class SquaredLoss(Loss):
    def _expected(self, dist: Distribution, guesses: Array) -> Array:
        misses, variance = guesses - dist.mean(), dist.var()
        return variance + misses**2 if np.isfinite(variance) else np.full(len(misses), np.inf)

    def _best_guess(self, dist: Distribution) -> float:
        return dist.mean()


@dataclass(frozen=True)
class LinearLoss(Loss):
    """The distance from θ, with a guess that is too low costing `ratio` times as much."""

    ratio: float = 1.0

    def __post_init__(self) -> None:
        positive("The cost ratio", self.ratio)

    def _expected(self, dist: Distribution, guesses: Array) -> Array:
        mean = dist.mean()
        if not np.isfinite(mean):
            return np.full(len(guesses), np.inf)
        x, weights = dist.nodes(guesses)
        order = x.argsort()
        below = np.searchsorted(x[order], guesses)
        # A cut is a node of the cells on both sides, and adds nothing to either sum.
        mass, moment = (
            np.append(0, v[order].cumsum())[below] for v in (weights, weights * (x - mean))
        )
        too_high = (guesses - mean) * mass - moment
        return np.asarray(np.maximum(too_high + self.ratio * (too_high + mean - guesses), 0))

    def _best_guess(self, dist: Distribution) -> float:
        if self.ratio > 1 and not dist.discrete:
            return float(dist.isf(1 / (1 + self.ratio)))
        return dist.median() if self.ratio == 1 else float(dist.ppf(self.ratio / (1 + self.ratio)))


@dataclass(frozen=True)
class ZeroOneLoss(Loss):
    """Nothing if the guess is within `width` of θ, and 1 if it is not."""

    width: float

    def __post_init__(self) -> None:
        positive("The width", self.width)

    def _expected(self, dist: Distribution, guesses: Array) -> Array:
        return np.clip(1 - self._chance(dist, guesses), 0, 1)

    def _chance(self, dist: Distribution, guesses: Array) -> Array:
        lo = guesses - self.width
        return np.asarray(dist.rough_cdf(guesses + self.width) - dist.rough_cdf(lo) + dist.pmf(lo))

    def _best_guess(self, dist: Distribution) -> float:
        """The centre of the likeliest window; of equally likely ones, that centred on a mode."""
        modes, atoms = np.array(dist.highest_modes()), dist.atoms()[0]
        spots = np.concatenate([dist.ppf(np.linspace(0.004, 0.996, 63)), dist.modes(), atoms])
        reach = self.width * (1 - 1e-12)
        guesses = np.unique(np.concatenate([spots, spots - reach, spots + reach]))
        guesses = guesses[np.isfinite(guesses)].clip(*dist.support())
        for _ in range(5):
            at = int(self._chance(dist, guesses).argmax())
            best, lo, hi = guesses[np.clip([at, at - 1, at + 1], 0, len(guesses) - 1)]
            guesses = np.union1d(np.linspace(lo, hi, 25), [best])
        candidates = np.append(modes, best)
        chances = self._chance(dist, candidates)
        return float(candidates[(chances >= chances.max() * (1 - 1e-13)).argmax()])
