"""Frozen scipy.stats distributions, as priors."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special

from bayes_core.discrete import Discrete
from bayes_core.distribution import Distribution
from bayes_core.errors import BayesError, real
from bayes_core.families import Beta, Gamma, InverseGamma, Normal
from bayes_core.lazy import lazy
from bayes_core.numeric.arrays import HALF_LOG_TWO_PI, Array, quietly
from bayes_core.numeric.kernel import Kernel
from bayes_core.whole_numbers import Counts

Prior = Any  # a Distribution, or a frozen scipy.stats distribution

# The usual priors in standard form: scipy's logpdf costs 0.1 ms a call, and its Laplace underflows.
_STANDARD: dict[str, Callable[..., Any]] = {
    "cauchy": lambda z: -2 * np.log(np.hypot(1, z)) - math.log(math.pi),
    "laplace": lambda z: -np.abs(z) - math.log(2),
    "lognorm": lambda z, s: -0.5 * (np.log(z) / s) ** 2 - np.log(s * z) - HALF_LOG_TWO_PI,
    "t": lambda z, df: (
        -(df + 1) / 2 * np.log1p(z * z / df) - (special.betaln(0.5, df / 2) + math.log(df) / 2)
    ),
}
_SHRINKING = 1.2 ** -np.arange(1200.0)


@quietly
def as_distribution(prior: Prior) -> Distribution:
    """The prior as one of ours, in a conjugate family if it belongs to one."""
    if isinstance(prior, Distribution):
        return prior
    if hasattr(prior, "xk") and not hasattr(prior, "dist"):  # stats.rv_discrete(values=...)
        return Discrete(prior.xk, prior.pk)
    if not hasattr(prior, "dist") or not hasattr(prior, "support"):
        raise BayesError(f"{prior!r} is not a prior: use a family or a frozen scipy.stats one.")
    if np.ndim(prior.support()[0]) or math.isnan(prior.support()[0]):
        raise BayesError(f"The parameters of scipy's {prior.dist.name} are not valid.")
    shapes = (prior.dist.shapes or "").replace(",", " ").split()
    given = {"loc": 0, "scale": 1} | dict(zip([*shapes, "loc", "scale"], prior.args, strict=False))
    given |= prior.kwds
    given |= {name: real(f"scipy's {name}", given[name]) for name in ("loc", "scale")}
    if hasattr(prior.dist, "xk"):
        return Discrete(prior.dist.xk + given["loc"], prior.dist.pk)
    if hasattr(prior, "pmf") and hasattr(prior.dist, "pmf"):
        return ScipyCounts(prior)
    match prior.dist.name, given["loc"], given["scale"]:
        case "norm", loc, scale:
            return Normal(loc, scale)
        case "beta" | "uniform", 0, 1:
            return Beta(given.get("a", 1), given.get("b", 1))
        case "gamma" | "expon", 0, scale:
            return Gamma(given.get("a", 1), 1 / scale)
        case "invgamma", 0, scale:
            return InverseGamma(given["a"], scale)
    return ScipyDensity(prior, given["loc"], given["scale"], [given[name] for name in shapes])


class _Frozen(Distribution):
    def __init__(self, frozen: Any) -> None:
        self.frozen = frozen
        lo, hi = frozen.support()
        self._support = float(lo), float(hi)

    def __repr__(self) -> str:
        named = (f"{name}={value}" for name, value in self.frozen.kwds.items())
        return f"{self.frozen.dist.name}({', '.join([*map(str, self.frozen.args), *named])})"

    def support(self) -> tuple[float, float]:
        return self._support

    def _cdf(self, x: Array) -> Array:
        return np.asarray(self.frozen.cdf(x))

    def _sf(self, x: Array) -> Array:
        return np.asarray(self.frozen.sf(x))

    def _ppf(self, q: Array) -> Array:
        return np.asarray(self.frozen.ppf(q))

    def _isf(self, q: Array) -> Array:
        return np.asarray(self.frozen.isf(q))

    def _draw(self, count: int, generator: np.random.Generator) -> Array:
        return np.asarray(self.frozen.rvs(size=count, random_state=generator), dtype=float)

    @quietly
    def mean(self) -> float:
        return float(self.frozen.mean())

    @quietly
    def var(self) -> float:
        return float(self.frozen.var())


class ScipyDensity(_Frozen):
    def __init__(self, frozen: Any, loc: float, scale: float, shapes: list[float]) -> None:
        super().__init__(frozen)
        self._loc, self._scale, self._shapes = loc, scale, shapes
        self._standard = _STANDARD.get(frozen.dist.name) if max(shapes, default=0) < 1e6 else None

    def _logpdf(self, x: Array) -> Array:
        if self._standard:
            logs = self._standard((x - self._loc) / self._scale, *self._shapes)
            logs -= math.log(self._scale)
        else:
            logs = self.frozen.logpdf(x)
        # Some formulas overflow to NaN far out, where the density is nothing.
        return np.asarray(np.fmax(logs, -np.inf))

    def kernel(self) -> Kernel:
        return self._kernel

    @lazy
    @quietly
    def _kernel(self) -> Kernel:
        centre, (lo, hi) = self.median(), self.support()
        trusted = self._last_trusted(centre, lo), self._last_trusted(centre, hi)
        marks = (self._loc, centre, *self._corners())
        return Kernel(self.log_inside, lo, hi, marks, trusted=trusted)

    def _corners(self) -> list[float]:
        cornered = self.frozen.dist.name in ("triang", "trapezoid")
        return [self._loc + self._scale * shape for shape in self._shapes] * cornered

    def _last_trusted(self, centre: float, end: float) -> float:
        """Where a tail starts to underflow: for many families scipy takes log(pdf)."""
        if math.isinf(end):
            x = centre + math.copysign(self._scale, end) / _SHRINKING
        else:
            x = end + (centre - end) * _SHRINKING
        logs = self._logpdf(x)
        finite = logs[logs > -np.inf]
        if 0 < len(finite) < len(logs) and -746 < finite[-1] < -200:
            return float(x[(logs < -700).argmax() - 1])
        return math.copysign(math.inf, end - centre)


class ScipyCounts(_Frozen, Counts):
    def _logpmf(self, x: Array) -> Array:
        # scipy's logpmf subtracts huge log factorials; its pmf keeps every digit.
        logs = np.log(self.frozen.pmf(x))
        far = logs < -700
        logs[far] = self.frozen.logpmf(x[far])
        return np.asarray(logs)
