"""Weighted sums of priors."""

import math
from collections.abc import Callable, Iterable
from functools import cached_property, reduce

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.discrete import Discrete, likeliest_atoms, log_weights
from bayes_core.distribution import Distribution
from bayes_core.errors import BayesError, Impossible, level_of
from bayes_core.numeric.arrays import Array, log_sum, quietly
from bayes_core.numeric.waterline import Waterline
from bayes_core.scipy_prior import Prior, as_distribution
from bayes_core.whole_numbers import Counts


class Mixture(Distribution):
    """Each component, with probability proportional to its weight.

    >>> from bayes_core import Beta, PointMass
    >>> Mixture([1, 3], [PointMass(0.5), Beta(1, 1)]).weights
    (0.25, 0.75)
    """

    def __init__(self, weights: ArrayLike, components: Iterable[Prior]) -> None:
        parts = tuple(map(as_distribution, components))
        self._fill(log_weights("The weights", weights, len(parts)), parts)

    @staticmethod
    def from_logs(logs: Array, components: Iterable[Distribution]) -> "Mixture":
        made = Mixture.__new__(Mixture)
        made._fill(logs, tuple(components))
        return made

    @quietly
    def _fill(self, logs: Array, components: tuple[Distribution, ...]) -> None:
        self.components = components
        self.log_weights = logs - log_sum(logs)
        weights = np.exp(self.log_weights)
        self.weights: tuple[float, ...] = tuple((weights / weights.sum()).tolist())
        self._parts = [(w, part) for w, part in zip(self.weights, components, strict=True) if w]
        for _, part in self._parts:
            if not part.proper:
                raise BayesError(f"{part} is improper, so its weight in a mixture has no meaning.")
        ends = [end for _, part in self._parts for end in part.support()]
        self._support = min(ends), max(ends)

    def __repr__(self) -> str:
        return " + ".join(f"{weight:.5g} {part}" for weight, part in self._parts)

    def __eq__(self, other: object) -> bool:
        same_parts = isinstance(other, Mixture) and self.components == other.components
        return same_parts and self.weights == other.weights  # type: ignore[attr-defined]

    def __hash__(self) -> int:
        return hash((self.weights, self.components))

    @property
    def discrete(self) -> bool:
        return all(part.discrete for _, part in self._parts)

    def support(self) -> tuple[float, float]:
        return self._support

    def _sum(self, of: Callable[[Distribution], Array]) -> Array:
        return reduce(np.add, (weight * of(part) for weight, part in self._parts))

    def _log_sum(self, of: Callable[[Distribution], Array]) -> Array:
        parts = zip(self.log_weights.tolist(), self.components, strict=True)
        terms: list[Array] = [log + of(part) for log, part in parts if log > -math.inf]
        return reduce(np.logaddexp, terms)

    def _logpdf(self, x: Array) -> Array:
        return self._log_sum(lambda part: part.logpdf(x))

    def _logpmf(self, x: Array) -> Array:
        return self._log_sum(lambda part: part.logpmf(x))

    def _cdf(self, x: Array) -> Array:
        return np.minimum(self._sum(lambda part: part.cdf(x)), 1)

    def _sf(self, x: Array) -> Array:
        return np.minimum(self._sum(lambda part: part.sf(x)), 1)

    def rough_cdf(self, x: Array) -> Array:
        return self._sum(lambda part: part.rough_cdf(x))

    def probability(self, lo: float, hi: float) -> float:
        return min(1.0, sum(weight * part.probability(lo, hi) for weight, part in self._parts))

    def _ppf(self, q: Array) -> Array:
        return self._quantile(q, upper=False)

    def _isf(self, q: Array) -> Array:
        return self._quantile(q, upper=True)

    def _quantile(self, q: Array, upper: bool) -> Array:
        if self.discrete and not self._counts:
            return np.asarray(self._listed.isf(q) if upper else self._listed.ppf(q))
        each = np.array([part.isf(q) if upper else part.ppf(q) for _, part in self._parts])
        lo, hi = each.min(axis=0), each.max(axis=0)
        if not self.discrete:
            values, masses = self.atoms()
            tails = (self.sf if upper else self.cdf)(values).tolist() if len(values) else []
            for value, mass, tail in zip(values, masses, tails, strict=True):
                past = (q - tail if upper else tail - q) + 1e-13 * q
                on_atom = (past >= 0) & (past < mass)
                lo, hi = np.where(on_atom, value, lo), np.where(on_atom, value, hi)
        guess = np.array([weight for weight, _ in self._parts]) @ each
        open_ = lo < hi
        if open_.any():
            hi[open_] = self._solve(q[open_], upper, lo[open_], hi[open_], guess[open_])
        return np.asarray(hi)

    @property
    def _counts(self) -> bool:
        """Whether it lives on whole numbers, too many of them to list."""
        parts = [part for _, part in self._parts]
        return any(isinstance(part, Counts) for part in parts) and not any(
            (part.values % 1).any() for part in parts if isinstance(part, Discrete)
        )

    def _draw(self, count: int, generator: np.random.Generator) -> Array:
        counts = generator.multinomial(count, [weight for weight, _ in self._parts])
        draws = [part.rvs(n, generator) for n, (_, part) in zip(counts, self._parts, strict=True)]
        return generator.permutation(np.concatenate(draws))

    def mean(self) -> float:
        return sum(weight * part.mean() for weight, part in self._parts)

    def var(self) -> float:
        mean = self.mean()
        if not math.isfinite(mean):
            return abs(mean)
        return sum(w * (part.var() + (part.mean() - mean) ** 2) for w, part in self._parts)

    def atoms(self) -> tuple[Array, Array]:
        return self._atoms

    @cached_property
    def _atoms(self) -> tuple[Array, Array]:
        values = np.unique(np.concatenate([part.atoms()[0] for _, part in self._parts]))
        return values, self.pmf(values) if len(values) else values

    @cached_property
    def _listed(self) -> Discrete:
        return Discrete(*self.atoms())

    @cached_property
    def _smooth(self) -> list[tuple[float, Distribution]]:
        """The components that are densities, with any nested mixture opened out."""
        smooth = []
        for weight, part in self._parts:
            if isinstance(part, Mixture):
                smooth += [(weight * inner, each) for inner, each in part._smooth]
            elif not part.discrete:
                smooth.append((weight, part))
        return smooth

    @cached_property
    def _slab(self) -> Distribution:
        """What is left when the atoms are taken away."""
        weights, parts = zip(*self._smooth, strict=True)
        return parts[0] if len(parts) == 1 else Mixture(weights, parts)

    @cached_property
    def skeleton(self) -> Array:
        ends = np.array([end for _, part in self._smooth for end in part.support()])
        gap = np.abs(ends) * 1e-14 + 1e-300  # a density may jump where a component ends
        x = self._with_ends(ends - gap, ends + gap, *(part.skeleton for _, part in self._smooth))
        return x[(x >= self._support[0]) & (x <= self._support[1])]

    def modes(self) -> tuple[float, ...]:
        if self.discrete:
            return self._listed.modes()
        values, masses = self.atoms()
        if not len(values) and len(self._smooth) > 1:
            return super().modes()
        return tuple(sorted({*values[masses > 0].tolist(), *self._slab.modes()}))

    def waterline(self, level: float) -> Waterline:
        """An atom has probability but no length, so the shortest set takes atoms first."""
        if self.discrete:
            return self._listed.waterline(level)
        values, masses = self.atoms()
        if not len(values) and len(self._smooth) > 1:
            return super().waterline(level)
        spikes = float(masses.sum())
        if spikes >= level_of(level) - 1e-12:
            pieces = likeliest_atoms(values, masses, level, join=False).pieces
            return Waterline(pieces, math.inf, unique=True)
        slab = self._slab.waterline((level - spikes) / (1 - spikes))
        outside = [
            (value, value)
            for value in values[masses > 0].tolist()
            if not any(lo <= value <= hi for lo, hi in slab.pieces)
        ]
        pieces = tuple(sorted([*slab.pieces, *outside]))
        return Waterline(pieces, slab.height * (1 - spikes), slab.unique)

    def nodes(self, cuts: Array | None = None) -> tuple[Array, Array]:
        parts = [(weight, *part.nodes(cuts)) for weight, part in self._parts]
        points = np.concatenate([x for _, x, _ in parts])
        return points, np.concatenate([weight * inner for weight, _, inner in parts])

    def reweighted(self, change: Callable[[Distribution], tuple[float, Distribution]]) -> "Changed":
        """Replace each component, multiplying its weight by the factor that comes with it."""
        logs, parts = self.log_weights.copy(), list(self.components)
        for i, part in enumerate(parts):
            try:
                log_factor, parts[i] = change(part)
                logs[i] += log_factor
            except Impossible:
                logs[i] = -np.inf
            except BayesError:
                if logs[i] > -np.inf:
                    raise
        if log_sum(logs) == -np.inf:
            raise Impossible("No component of the mixture is left.")
        return log_sum(logs), Mixture.from_logs(logs, parts)


Changed = tuple[float, Distribution]  # a log factor, and the normalised result
