"""What the named families share."""

import numpy as np

from bayes_core.distribution import Distribution
from bayes_core.errors import level_of
from bayes_core.numeric.arrays import Array, Values
from bayes_core.numeric.waterline import Waterline

# Above this shape, log densities are taken relative to the peak, or their terms would cancel.
LARGE_SHAPE = 1e4
# From this shape up a family is nearly normal on a log or logit scale, with exponential tails.
BELL_SHAPE = 0.5
# A quantile beyond this, or its reciprocal, may be given as the end of the support.
HORIZON = 1e250
_HALF = np.concatenate([np.linspace(0.125, 4, 32), [4.5, 5, 6, 7, 8, 11, 15, 20, 28, 40, 55]])
SCORES: Array = np.concatenate([-_HALF, [0], _HALF])


class Family(Distribution):
    def _store(self, **parameters: float) -> None:
        vars(self).update(parameters)  # the dataclass is frozen

    def __repr__(self) -> str:
        values = (f"{getattr(self, name):.12g}" for name in vars(type(self))["__match_args__"])
        return f"{type(self).__name__}({', '.join(values)})"

    def _plateau(self) -> float:
        return -np.inf

    def waterline(self, level: float) -> Waterline:
        lo, hi = self.support()
        if self.modes() == (lo,):
            edge = hi = float(self.ppf(level_of(level)))
        elif self.modes() == (hi,):
            edge = lo = float(self.isf(level_of(level)))
        else:
            return super().waterline(level)
        return Waterline(((lo, hi),), float(self.pdf(edge)), unique=True)

    def _verified(self, x: Values, q: Array, upper: bool) -> Array:
        """Check scipy's quantiles: betaincinv(1000, 1e9, 0.5), for one, is out by a factor of 2."""
        wrong = ~(np.abs((self._sf(x) if upper else self._cdf(x)) - q) <= 1e-10 * q)
        if np.count_nonzero(wrong):
            start, end = self.support()
            lo, hi = np.full(wrong.sum(), 1 / HORIZON), np.full(wrong.sum(), min(end, HORIZON))
            found = self._solve(q[wrong], upper, lo, hi, np.nan_to_num(x[wrong], nan=self.mean()))
            x[wrong] = np.where(found < 2 * lo, start, np.where(found > HORIZON / 2, end, found))
        return np.asarray(x)
