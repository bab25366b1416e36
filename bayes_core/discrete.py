"""Distributions on a list of values."""

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.distribution import Distribution
from bayes_core.errors import LARGEST, BayesError, level_of, real
from bayes_core.lazy import lazy
from bayes_core.numeric.arrays import Array, Indices, Values, floats, log_sum, quietly
from bayes_core.numeric.waterline import Waterline

SAME = 1e-13  # 0.1 + 0.2 is the value 0.3


def numbers(name: str, values: ArrayLike) -> Array:
    """A list of finite numbers, as a new array."""
    try:
        array = np.array(values, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise BayesError(f"{name} must be a list of numbers.") from None
    if array.ndim != 1:
        raise BayesError(f"{name} must be a list of numbers.")
    fine = np.abs(array) <= LARGEST
    if not fine.all():
        raise BayesError(
            f"{name} must be finite and at most {LARGEST:g} in size, "
            f"but number {fine.argmin() + 1} is not."
        )
    return array


@quietly
def log_weights(name: str, weights: ArrayLike, length: int) -> Array:
    array = numbers(name, weights)
    if len(array) != length:
        raise BayesError(f"{name}: there are {len(array)}, but {length} are needed.")
    if (array < 0).any():
        raise BayesError(f"{name} cannot be negative, but number {(array < 0).argmax() + 1} is.")
    if not array.any():
        raise BayesError(f"{name} are all zero: at least one must be above 0.")
    return np.log(array)


class Atomic(Distribution):
    """A distribution whose mass is all in atoms."""

    @property
    def discrete(self) -> bool:
        return True

    def _logpdf(self, x: Array) -> Array:
        return np.full(len(x), -np.inf)

    def modes(self) -> tuple[float, ...]:
        values, masses = self.atoms()
        rise = np.diff(masses, prepend=0, append=0)
        steps = np.flatnonzero(np.abs(rise) > 1e-12 * np.append(masses, masses[-1]))
        turns = (rise[steps[:-1]] > 0) & (rise[steps[1:]] < 0)
        tops = [values[i:j] for i, j in zip(steps[:-1][turns], steps[1:][turns], strict=True)]
        return () if len(tops[0]) == len(values) > 1 else tuple(np.concatenate(tops).tolist())

    def _plateau(self) -> float:
        return -np.inf

    def waterline(self, level: float) -> Waterline:
        return likeliest_atoms(*self.atoms(), level_of(level))


def likeliest_atoms(values: Array, masses: Array, level: float, join: bool = True) -> Waterline:
    """The fewest atoms that hold the level, with neighbours in the list joined into pieces."""
    off_centre = np.abs(masses.cumsum() - masses / 2 - 0.5)
    rank = np.round(np.log(masses + 1e-320), 10)
    order = np.lexsort((off_centre, -rank))
    needed = min(int(np.searchsorted(masses[order].cumsum(), level - 1e-12)) + 1, len(order))
    chosen = np.sort(order[:needed])
    runs = np.split(chosen, np.flatnonzero(np.diff(chosen) > join) + 1)
    pieces = tuple((float(values[run[0]]), float(values[run[-1]])) for run in runs)
    tied = needed < len(order) and rank[order[needed]] == rank[order[needed - 1]]
    return Waterline(pieces, float(masses[order[needed - 1]]), unique=not tied)


class Discrete(Atomic):
    """Probabilities proportional to `weights` at `values`.

    >>> float(Discrete([0, 1, 2], [1, 2, 1]).pmf(1))
    0.5
    """

    def __init__(self, values: ArrayLike, weights: ArrayLike) -> None:
        points = numbers("The values", values)
        logs = log_weights("The weights", weights, len(points))
        distinct, index = np.unique(points, return_inverse=True)
        merged = np.full(len(distinct), -np.inf)
        np.logaddexp.at(merged, index, logs)
        self._fill(distinct, merged)

    @staticmethod
    def from_logs(values: Array, logs: Array) -> "Discrete":
        """From increasing values and log weights, which keep what would underflow."""
        made = Discrete.__new__(Discrete)
        made._fill(values, logs)
        return made

    @quietly
    def _fill(self, values: Array, logs: Array) -> None:
        self.values, self.log_weights = values, logs - log_sum(logs)
        weights = np.exp(self.log_weights)
        self.weights: Array = weights / weights.sum()
        for array in (self.values, self.log_weights, self.weights):
            array.flags.writeable = False

    def __repr__(self) -> str:
        return f"Discrete({len(self.values)} values)"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Discrete) and all(map(np.array_equal, self.atoms(), other.atoms()))

    def __hash__(self) -> int:
        return hash((len(self.values), self.mean()))

    def support(self) -> tuple[float, float]:
        return self._support

    @lazy
    def _support(self) -> tuple[float, float]:
        possible = self.values[self.log_weights > -np.inf]
        return float(possible[0]), float(possible[-1])

    def atoms(self) -> tuple[Array, Array]:
        return self.values, self.weights

    def _count_up_to(self, x: Array) -> Indices:
        return np.asarray(np.searchsorted(self.values, x + SAME * np.abs(x), side="right"))

    def logpmf(self, x: ArrayLike) -> Values:
        points = floats(x)
        nearest = points.clip(*self._support)  # so that the end values forgive rounding too
        return super().logpmf(
            np.where(np.abs(points - nearest) <= SAME * np.abs(nearest), nearest, points)
        )

    def _logpmf(self, x: Array) -> Array:
        at = self._count_up_to(x) - 1
        return np.where(x - self.values[at] <= SAME * np.abs(x), self.log_weights[at], -np.inf)

    @lazy
    def _below(self) -> Array:
        return np.append(0.0, np.minimum(self.weights.cumsum(), 1))

    @lazy
    def _above(self) -> Array:
        return np.append(np.minimum(self.weights[::-1].cumsum()[::-1], 1), 0.0)

    def _cdf(self, x: Array) -> Array:
        return self._below[self._count_up_to(x)]

    def _sf(self, x: Array) -> Array:
        return self._above[self._count_up_to(x)]

    def _ppf(self, q: Array) -> Array:
        return self.values[np.searchsorted(self._below[1:-1], q * (1 - 1e-12))]

    def _isf(self, q: Array) -> Array:
        return self.values[np.searchsorted(-self._above[1:-1], -q * (1 + 1e-12))]

    def _probability(self, lo: float, hi: float) -> float:
        slack = SAME * np.abs(self.values)
        inside = (self.values + slack >= lo) & (self.values - slack <= hi)
        return float(self.weights[inside].sum())

    def mean(self) -> float:
        return float(self.weights @ self.values)

    def var(self) -> float:
        return float(self.weights @ (self.values - self.mean()) ** 2)


class PointMass(Discrete):
    """Certainty that the parameter is `at`."""

    def __init__(self, at: float) -> None:
        self.at = real("The point", at)
        self._fill(np.array([self.at]), np.zeros(1))

    def __repr__(self) -> str:
        return f"PointMass({self.at:.12g})"
