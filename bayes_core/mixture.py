"""Weighted sums of priors."""

import math
from collections.abc import Callable, Iterable
from functools import reduce

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.discrete import Discrete, likeliest_atoms, log_weights
from bayes_core.distribution import Distribution
from bayes_core.errors import BayesError, Impossible, level_of
from bayes_core.families.family import Family
from bayes_core.lazy import lazy
from bayes_core.numeric.arrays import Array, log_sum, quietly
from bayes_core.numeric.roots import polish
from bayes_core.numeric.slopes import trapezia
from bayes_core.numeric.waterline import Waterline
from bayes_core.scipy_prior import Prior, as_distribution
from bayes_core.whole_numbers import Counts

Weighted = tuple[float, Distribution]


class Mixture(Distribution):
    """Each component, with probability proportional to its weight.

    >>> from bayes_core import Beta, PointMass
    >>> Mixture([1, 3], [PointMass(0.5), Beta(1, 1)])
    0.25 PointMass(0.5) + 0.75 Beta(1, 1)
    """

    def __init__(self, weights: ArrayLike, components: Iterable[Prior]) -> None:
        if not isinstance(components, Iterable):
            raise BayesError("The components must be a list of priors.")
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
        logged = zip(self.log_weights.tolist(), components, strict=True)
        self._log_parts = [(log, part) for log, part in logged if log > -math.inf]
        for _, part in self._log_parts:
            if not part.proper:
                raise BayesError(f"{part} is improper, so its weight in a mixture has no meaning.")
        ends = [end for _, part in self._log_parts for end in part.support()]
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
        return reduce(np.add, [weight * of(part) for weight, part in self._parts])

    def _log_sum(self, of: Callable[[Distribution], Array], parts: list[Weighted]) -> Array:
        terms: list[Array] = [log + of(part) for log, part in parts]
        return reduce(np.logaddexp, terms)

    def _spans(self, part: Distribution) -> bool:
        """Whether points in the mixture's support need no second check against the part's."""
        return part.support() == self._support

    def _logpdf(self, x: Array) -> Array:
        return self._log_sum(
            lambda part: part._logpdf(x) if self._spans(part) else part.logpdf(x),
            [(log, part) for log, part in self._log_parts if not part.discrete] or self._log_parts,
        )

    def _logpmf(self, x: Array) -> Array:
        return self._log_sum(lambda part: part.logpmf(x), self._log_parts)

    def _cdf(self, x: Array) -> Array:
        return np.minimum(self._sum(lambda p: p._cdf(x) if self._spans(p) else p.cdf(x)), 1)

    def _sf(self, x: Array) -> Array:
        return np.minimum(self._sum(lambda p: p._sf(x) if self._spans(p) else p.sf(x)), 1)

    def rough_cdf(self, x: Array) -> Array:
        return self._sum(lambda part: part.rough_cdf(x))

    def _probability(self, lo: float, hi: float) -> float:
        return sum(weight * part.probability(lo, hi) for weight, part in self._parts)

    def _ppf(self, q: Array) -> Array:
        return self._quantile(q, upper=False)

    def _isf(self, q: Array) -> Array:
        return self._quantile(q, upper=True)

    def _quantile(self, q: Array, upper: bool) -> Array:
        if self.discrete and not self._counts:
            return np.asarray(self._listed.isf(q) if upper else self._listed.ppf(q))
        x = np.full(len(q), np.nan)
        if not self.discrete and len(self.atoms()[0]):
            values, masses = self.atoms()
            # The first atom whose tail reaches q holds the quantile, if its own mass got there.
            tails, wanted = (-self.sf(values), -q) if upper else (self._cdf_at_atoms, q)
            wanted = wanted - 1e-13 * q
            at = tails[:-1].searchsorted(wanted)
            on_atom = (tails[at] >= wanted) & (tails[at] - wanted < masses[at])
            x[on_atom] = values[at[on_atom]]
        open_ = np.isnan(x)
        if open_.any():
            x[open_] = self._search(q[open_], upper)
        return x

    def _search(self, q: Array, upper: bool) -> Array:
        if not upper and self._sketch is not None:
            lo, hi = self._support

            def evaluate(x: Array) -> tuple[Array, Array]:
                x = np.minimum(np.maximum(x, lo), hi)
                return self._cdf(x), np.exp(self._logpdf(x))

            found = polish(evaluate, q, np.interp(q, *self._sketch))
            if found is not None and lo < found.min() and found.max() < hi:
                return found
        each = np.array([part.isf(q) if upper else part.ppf(q) for _, part in self._parts])
        x, least = each.max(axis=0), each.min(axis=0)
        guess = np.array([weight for weight, _ in self._parts]) @ each
        open_ = least < x
        if open_.any():
            x[open_] = self._solve(q[open_], upper, least[open_], x[open_], guess[open_])
        return np.asarray(x)

    @lazy
    def _cdf_at_atoms(self) -> Array:
        return self._cdf(self.atoms()[0])

    @lazy
    def _sketch(self) -> tuple[Array, Array] | None:
        """A rough cdf and its points, if the parts are families, whose skeletons cost little."""
        if not self._smooth or not all(isinstance(part, Family) for _, part in self._smooth):
            return None
        x, (values, masses) = self._slab.skeleton, self.atoms()
        slab = trapezia(x, self._slab._skeleton_logs).cumsum() * (1 - masses.sum())
        return slab + np.append(0, masses.cumsum())[values.searchsorted(x[1:])], x[1:]

    def median(self) -> float:
        return super().median() if self.discrete else self._middle_median()

    @property
    def _counts(self) -> bool:
        """Whether it lives on whole numbers, too many of them to list."""
        parts = [part for _, part in self._parts]
        return any(isinstance(part, Counts) for part in parts) and not any(
            (part.values % 1).any() for part in parts if isinstance(part, Discrete)
        )

    def _draw(self, count: int, generator: np.random.Generator) -> Array:
        counts = generator.multinomial(count, [weight for weight, _ in self._parts]).tolist()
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

    @lazy
    def _atoms(self) -> tuple[Array, Array]:
        values = np.unique(np.concatenate([part.atoms()[0] for _, part in self._parts]))
        return values, self.pmf(values) if len(values) else values

    @lazy
    def _listed(self) -> Discrete:
        return Discrete(*self.atoms())

    @lazy
    def _smooth(self) -> list[Weighted]:
        """The components that are densities, with any nested mixture opened out."""
        smooth = []
        for weight, part in self._parts:
            if isinstance(part, Mixture):
                smooth += [(weight * inner, each) for inner, each in part._smooth]
            elif not part.discrete:
                smooth.append((weight, part))
        return smooth

    @property
    def _slab(self) -> Distribution:
        """What is left when the atoms are taken away."""
        if len(self._smooth) == 1:
            return self._smooth[0][1]
        return self._without_atoms if len(self.atoms()[0]) else self

    @lazy
    def _without_atoms(self) -> "Mixture":
        weights, parts = zip(*self._smooth, strict=True)
        return Mixture.from_logs(np.log(weights), parts)

    def _spread(self) -> Array:
        ends = {end for _, part in self._smooth for end in part.support()}
        # A density may jump where a component ends.
        beside = [end + side * (abs(end) * 1e-14 + 1e-300) for end in ends for side in (-1, 0, 1)]
        return np.concatenate([beside, *(part._spread() for _, part in self._smooth)])

    @property
    def _noise(self) -> float:
        return max(part._noise for _, part in self._parts)

    def _plateau(self) -> float:
        if self.discrete or len(self.atoms()[0]):
            return -math.inf  # an atom stands above any density
        return super()._plateau() if self._slab is self else self._slab._plateau()

    def modes(self) -> tuple[float, ...]:
        if self.discrete:
            return self._listed.modes()
        if self._slab is self:
            return super().modes()
        values, masses = self.atoms()
        return tuple(sorted({*values[masses > 0].tolist(), *self._slab.modes()}))

    def waterline(self, level: float) -> Waterline:
        """An atom has probability but no length, so the shortest set takes atoms first."""
        if self.discrete:
            return self._listed.waterline(level)
        if self._slab is self:
            return super().waterline(level)
        values, masses = self.atoms()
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
