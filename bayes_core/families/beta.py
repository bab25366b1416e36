import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from bayes_core.errors import shape_of
from bayes_core.families.family import BELL_SHAPE, LARGE_SHAPE, SCORES, Family
from bayes_core.numeric.arrays import HALF_LOG_TWO_PI, Array, log_ratio, stirling_error


def beta_tail(a: float, b: float, x: Array, upper: bool) -> Array:
    """The mass of Beta(a, b) below (or above) x."""
    if a == b > 1e10:  # scipy is 1e-5 out at equal shapes of 1e11, but not one float away
        b = math.nextafter(b, math.inf)
    if not upper:
        return special.betainc(a, b, x)
    # The mirror image is five times faster, wherever rounding 1 - x cannot move the answer.
    return special.betainc(b, a, 1 - x) if a >= 1 and b <= 2e6 else special.betaincc(a, b, x)


@dataclass(frozen=True, repr=False)
class Beta(Family):
    """Density ∝ x^(a-1) (1-x)^(b-1) on [0, 1]; improper if a or b is 0.

    >>> Beta(4, 8).modes()
    (0.3,)
    """

    a: float
    b: float

    def __post_init__(self) -> None:
        self._store(
            a=shape_of("Beta's a", self.a),
            b=shape_of("Beta's b", self.b),
        )

    @property
    def proper(self) -> bool:
        return self.a > 0 and self.b > 0

    def support(self) -> tuple[float, float]:
        return 0.0, 1.0

    def _logpdf(self, x: Array) -> Array:
        a, b = self.a, self.b
        if min(a, b) > LARGE_SHAPE:
            mean = a / (a + b)
            return (
                (a - 1) * log_ratio(x, mean, x - mean)
                + (b - 1) * log_ratio(1 - x, 1 - mean, mean - x)
                - (self._log_spread() + math.log(mean) + math.log1p(-mean))
            )
        kernel = np.asarray(special.xlogy(a - 1, x) + special.xlog1py(b - 1, -x), np.float64)
        if not self.proper:
            return kernel
        return kernel + (a * math.log1p(b / a) + b * math.log1p(a / b) - self._log_spread())

    def _log_spread(self) -> float:
        """log B(a, b), less a·log(mean) + b·log(1 - mean)."""
        a, b = self.a, self.b
        errors = stirling_error(a) + stirling_error(b) - stirling_error(a + b)
        return HALF_LOG_TWO_PI + 0.5 * math.log(1 / a + 1 / b) + errors

    def _cdf(self, x: Array) -> Array:
        return beta_tail(self.a, self.b, x, upper=False)

    def _sf(self, x: Array) -> Array:
        return beta_tail(self.a, self.b, x, upper=True)

    def _ppf(self, q: Array) -> Array:
        return self._verified(special.betaincinv(self.a, self.b, q), q, upper=False)

    def _isf(self, q: Array) -> Array:
        return self._verified(special.betainccinv(self.a, self.b, q), q, upper=True)

    def _spread(self) -> Array:
        a, b = self.a, self.b
        if min(a, b) < BELL_SHAPE:
            return np.concatenate([super()._spread(), special.expit(SCORES)])
        return special.expit(math.log(a / b) + math.sqrt(1 / a + 1 / b) * SCORES)

    def _draw(self, count: int, generator: np.random.Generator) -> Array:
        return generator.beta(self.a, self.b, count)

    def mean(self) -> float:
        return self.a / (self.a + self.b) if self.proper else math.nan

    def var(self) -> float:
        size = self.a + self.b
        return self.a * self.b / (size * size * (size + 1)) if self.proper else math.nan

    def modes(self) -> tuple[float, ...]:
        a, b = self.a, self.b
        if a > 1 and b > 1:
            return ((a - 1) / (a + b - 2),)
        return (0.0,) * (a < 1 or a == 1 < b) + (1.0,) * (b < 1 or b == 1 < a)
