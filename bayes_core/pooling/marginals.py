"""The distributions that `pool` returns: a curve, seen on the scale that people read."""

from abc import abstractmethod

import numpy as np
from scipy import special

from bayes_core.distribution import Distribution
from bayes_core.lazy import lazy
from bayes_core.pooling.curve import Curve
from bayes_core.pooling.logs import Floats


class _Marginal(Distribution):
    """An increasing function of the curve's variable."""

    def __init__(self, curve: Curve, error: float) -> None:
        self._curve = curve
        self.error = error

    @abstractmethod
    def _from_line(self, z: Floats) -> Floats: ...

    @abstractmethod
    def _to_line(self, x: Floats) -> Floats: ...

    @abstractmethod
    def _log_stretch(self, x: Floats) -> Floats:
        """The log of the derivative of `_to_line`."""

    def _logpdf(self, x: Floats) -> Floats:
        z = self._to_line(x)
        # At an end of the support the stretch grows as exp(|z|), so a slower tail makes a pole.
        left, right = self._curve.decay_rates
        at_end = np.where(np.where(z < 0, left, right) < 1, np.inf, -np.inf)
        return np.where(np.isinf(z), at_end, self._curve.logpdf(z) + self._log_stretch(x))

    def _cdf(self, x: Floats) -> Floats:
        return self._curve.cdf(self._to_line(x))

    def _sf(self, x: Floats) -> Floats:
        return self._curve.sf(self._to_line(x))

    def _ppf(self, q: Floats) -> Floats:
        return self._from_line(self._curve.ppf(q))

    def mean(self) -> float:
        return self._moments[0]

    def var(self) -> float:
        return self._moments[1]

    @lazy
    def _moments(self) -> tuple[float, float]:
        z, masses = self._curve.quadrature()
        return _mean_and_variance(self._from_line(z), masses)


class Location(_Marginal):
    """mu, from its own curve."""

    def support(self) -> tuple[float, float]:
        return -np.inf, np.inf

    def _from_line(self, z: Floats) -> Floats:
        return z

    def _to_line(self, x: Floats) -> Floats:
        return x

    def _log_stretch(self, x: Floats) -> Floats:
        return np.zeros_like(x)


class Precision(_Marginal):
    """tau, from the curve of its logarithm."""

    def support(self) -> tuple[float, float]:
        return 0.0, np.inf

    def _from_line(self, z: Floats) -> Floats:
        return np.exp(z)

    def _to_line(self, x: Floats) -> Floats:
        return np.log(x)

    def _log_stretch(self, x: Floats) -> Floats:
        return -np.log(x)


class Proportion(_Marginal):
    """p, from the curve of its logit."""

    def support(self) -> tuple[float, float]:
        return 0.0, 1.0

    def _from_line(self, z: Floats) -> Floats:
        p: Floats = special.expit(z)
        return p

    def _to_line(self, x: Floats) -> Floats:
        z: Floats = special.logit(x)
        return z

    def _log_stretch(self, x: Floats) -> Floats:
        return -np.log(x) - np.log1p(-x)

    @lazy
    def _moments(self) -> tuple[float, float]:
        z, masses = self._curve.quadrature()
        if masses[z > 0].sum() <= 0.5:
            return _mean_and_variance(self._from_line(z), masses)
        # Near 1, only 1 - p keeps its digits.
        mean, variance = _mean_and_variance(self._from_line(-z), masses)
        return 1 - mean, variance


def _mean_and_variance(x: Floats, masses: Floats) -> tuple[float, float]:
    mean = float(masses @ x)
    return mean, float(masses @ (x - mean) ** 2)
