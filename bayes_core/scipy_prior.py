"""Frozen scipy.stats distributions, as priors."""

import math
from typing import Any

import numpy as np

from bayes_core.discrete import Discrete
from bayes_core.distribution import Distribution
from bayes_core.errors import BayesError
from bayes_core.families import Beta, Gamma, InverseGamma, Normal
from bayes_core.lazy import lazy
from bayes_core.numeric.arrays import Array, quietly
from bayes_core.numeric.kernel import Kernel
from bayes_core.whole_numbers import Counts

Prior = Any  # a Distribution, or a frozen scipy.stats distribution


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
    return ScipyDensity(prior, given["loc"])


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
    def __init__(self, frozen: Any, location: float = 0.0) -> None:
        super().__init__(frozen)
        self._location = float(location)

    def _logpdf(self, x: Array) -> Array:
        logs = np.asarray(self.frozen.logpdf(x))
        # Some of scipy's formulas overflow to NaN far out, where the density is nothing.
        return np.where(np.isnan(logs), -np.inf, logs)

    def kernel(self) -> Kernel:
        return Kernel(self.logpdf, *self.support(), self._landmarks)

    @lazy
    def _landmarks(self) -> tuple[float, ...]:
        return self._location, self.median()


class ScipyCounts(_Frozen, Counts):
    def _logpmf(self, x: Array) -> Array:
        return np.asarray(self.frozen.logpmf(x))
