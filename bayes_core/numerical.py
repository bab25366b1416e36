"""A distribution known only through its kernel: the one route for everything non-conjugate."""

import math
from dataclasses import replace

import numpy as np

from bayes_core.distribution import Distribution
from bayes_core.lazy import lazy
from bayes_core.numeric.arrays import EPSILON, Array, Mask, quietly
from bayes_core.numeric.kernel import Kernel
from bayes_core.numeric.scan import scan
from bayes_core.numeric.table import DEEP, SHALLOW, SHALLOW_TAIL, Table


class Numerical(Distribution):
    cut_from: Distribution | None = None  # set by `Truncated`

    @quietly
    def __init__(self, kernel: Kernel, name: str) -> None:
        self._kernel, self._name = kernel, name
        self.survey = scan(kernel)
        self.divergence = self.survey.divergence
        self.log_area = self.table.log_area if self.proper else 0.0

    def __repr__(self) -> str:
        return self._name

    @property
    def proper(self) -> bool:
        return self.divergence is None

    def support(self) -> tuple[float, float]:
        return self._kernel.lo, self._kernel.hi

    def kernel(self) -> Kernel:
        """The density, with every peak that was found marked for whoever builds on it."""
        log = self._kernel.log
        return replace(
            self._kernel,
            log=lambda x: log(x) - self.log_area,
            landmarks=self._peaks,
            noise=self._noise,
        )

    @property
    def _noise(self) -> float:
        return self._kernel.noise + 8 * EPSILON * abs(self.log_area)

    @lazy
    def _peaks(self) -> tuple[float, ...]:
        logs = self.survey.logs
        tops = 1 + np.flatnonzero((logs[1:-1] > logs[:-2] + 1e-6) & (logs[1:-1] >= logs[2:]))
        highest = tops[np.argsort(-logs[tops])[:8]]
        return tuple(dict.fromkeys([*self._kernel.landmarks, *self.survey.x[highest].tolist()]))

    @lazy
    @quietly
    def table(self) -> Table:
        self.require_proper()
        return Table(self._kernel, self.survey, SHALLOW)

    @lazy
    @quietly
    def _deep_table(self) -> Table:
        return Table(self._kernel, self.survey, DEEP)

    def _spread(self) -> Array:
        return np.concatenate([self.table.x.ravel(), self.survey.x[np.abs(self.survey.x) < 1e50]])

    def _logpdf(self, x: Array) -> Array:
        logs = self._kernel.log(x)
        if np.isnan(logs).any():
            logs = np.where(np.isnan(logs), self._kernel.finite_log(x), logs)
        return logs - self.log_area

    def _cdf(self, x: Array) -> Array:
        return self._tail(x, upper=False)

    def _sf(self, x: Array) -> Array:
        return self._tail(x, upper=True)

    @quietly
    def rough_cdf(self, x: Array) -> Array:
        return self.table.rough_cdf(x.ravel()).reshape(x.shape)

    def _tail(self, x: Array, upper: bool) -> Array:
        tail = self.table.tail(x, upper)
        far = (tail < SHALLOW_TAIL) & (x != self.support()[upper])
        if far.any():
            tail[far] = self._deep_table.tail(x[far], upper)
        return tail

    def _ppf(self, q: Array) -> Array:
        return self._quantile(np.minimum(q, 1 - q), upper=q > 0.5)

    def _isf(self, q: Array) -> Array:
        return self._quantile(np.minimum(q, 1 - q), upper=q < 0.5)

    def _quantile(self, tail: Array, upper: Mask) -> Array:
        table = self.table if tail.min(initial=1) >= SHALLOW_TAIL else self._deep_table
        return table.quantile(tail, upper)

    def _probability(self, lo: float, hi: float) -> float:
        mass = self.table.between(lo, hi)
        return mass if mass > SHALLOW_TAIL else self._deep_table.between(lo, hi)

    def _draw(self, count: int, generator: np.random.Generator) -> Array:
        return self.table.draw(count, generator)

    def median(self) -> float:
        return self._middle_median()

    def mean(self) -> float:
        return self._mean

    @lazy
    @quietly
    def _mean(self) -> float:
        if not self.proper:
            return math.nan
        # Taken about the highest cell, so that a narrow peak far from 0 keeps its digits.
        centre = float(self.table.x[self.table.heights[:, 0].argmax(), 0])
        return centre + self.table.moment(1, about=centre)

    @quietly
    def var(self) -> float:
        mean = self.mean()
        return self.table.moment(2, about=mean) if math.isfinite(mean) else abs(mean)
