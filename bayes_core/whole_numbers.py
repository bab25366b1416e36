"""Distributions on whole numbers, which may have no largest value."""

import math

import numpy as np

from bayes_core.discrete import Atomic, Discrete
from bayes_core.distribution import Distribution
from bayes_core.errors import BayesError, Impossible
from bayes_core.lazy import lazy
from bayes_core.numeric.arrays import Array, log_sum

MAX_LISTED = 1_000_000


def whole_numbers(lo: float, hi: float, most: int = MAX_LISTED) -> Array:
    if not hi - lo < most:
        raise BayesError(
            f"The probability is spread over more than {most:,} whole numbers, "
            "which is too many to list."
        )
    return np.arange(math.ceil(lo), math.floor(hi) + 1, dtype=float)


class Counts(Atomic):
    """Atoms are listed only when asked for, and only as far as they hold any mass."""

    most_listed = MAX_LISTED

    def atoms(self) -> tuple[Array, Array]:
        return self._listed

    @lazy
    def _listed(self) -> tuple[Array, Array]:
        lo, hi = self.support()
        if hi - lo > 1000:
            lo, hi = self.ppf(1e-14), self.isf(1e-14)
        values = whole_numbers(lo, hi, self.most_listed)
        return values, self.pmf(values)


class WholeNumbers(Counts):
    """A density read as weights on the whole numbers in its range: a prior for a count.

    >>> from bayes_core import Formula
    >>> float(WholeNumbers(Formula("theta", 1, 4)).pmf(4).round(12))
    0.4
    """

    def __init__(self, density: Distribution) -> None:
        if not isinstance(density, Distribution) or density.discrete:
            raise BayesError(f"{density!r} is not a density.")
        self.density = density
        lo, hi = density.support()
        self._support = float(np.ceil(lo)), float(np.floor(hi))

    def __repr__(self) -> str:
        return f"WholeNumbers({self.density})"

    @property
    def proper(self) -> bool:
        return self.density.proper or self._support[1] < math.inf

    def support(self) -> tuple[float, float]:
        return self._support

    def _log_weights(self, values: Array) -> Array:
        logs = np.asarray(self.density.logpdf(values))
        if (logs == np.inf).any():
            raise BayesError(f"The prior is infinite at {values[logs.argmax()]:g}.")
        return logs

    @lazy
    def _head(self) -> tuple[Array, Array, float]:
        """The values that are summed one by one, their log weights, and the mass beyond them."""
        lo, hi = self._support
        if hi - lo >= MAX_LISTED and self.density.proper:
            lo = max(lo, math.floor(self.density.ppf(1e-16)))
            hi = min(hi, np.ceil(self.density.isf(1e-16)) + 1, lo + MAX_LISTED - 1)
        values = whole_numbers(lo, hi)
        logs = self._log_weights(values)
        if log_sum(logs) == -np.inf:
            raise Impossible("The prior is zero at every whole number.")
        # So far out, a density is smooth enough for its integral to stand in for its sum.
        return values, logs, float(self.density.sf(hi + 0.5)) if hi < self._support[1] else 0.0

    @lazy
    def _log_total(self) -> float:
        _, logs, beyond = self._head
        return float(np.logaddexp(log_sum(logs), math.log(beyond) if beyond else -np.inf))

    @lazy
    def listed(self) -> Discrete:
        self.require_proper()
        values, logs, beyond = self._head
        if beyond > 1e-14 * math.exp(self._log_total):
            raise BayesError("The prior's tail is too long to list: give it a largest value.")
        return Discrete.from_logs(values, logs)

    def _logpmf(self, x: Array) -> Array:
        logs = np.where(x == np.round(x), self._log_weights(np.round(x)), -np.inf)
        return logs - self._log_total if self.proper else logs

    def atoms(self) -> tuple[Array, Array]:
        return self.listed.atoms()

    def _cdf(self, x: Array) -> Array:
        return np.asarray(self.listed.cdf(x))

    def _sf(self, x: Array) -> Array:
        return np.asarray(self.listed.sf(x))

    def _ppf(self, q: Array) -> Array:
        return np.asarray(self.listed.ppf(q))

    def _isf(self, q: Array) -> Array:
        return np.asarray(self.listed.isf(q))

    def mean(self) -> float:
        return self.listed.mean() if self.proper else math.nan

    def var(self) -> float:
        return self.listed.var() if self.proper else math.nan
