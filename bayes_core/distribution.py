"""What every prior, likelihood, posterior and predictive can do."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from bayes_core.errors import BayesError, count, level_of, range_end
from bayes_core.lazy import lazy
from bayes_core.numeric.arrays import Array, Values, floats, merge, quietly
from bayes_core.numeric.kernel import Kernel
from bayes_core.numeric.peaks import LEVEL, Tops, find_tops, find_troughs
from bayes_core.numeric.roots import invert, invert_counts
from bayes_core.numeric.scan import RESOLUTION, Scan, scan
from bayes_core.numeric.slopes import follow_slopes
from bayes_core.numeric.table import SHALLOW, Table
from bayes_core.numeric.waterline import Pieces, Waterline, find_waterline

Seed = int | np.random.Generator | None
MAX_DRAWS = 10**7
_SKELETON_TAILS = special.ndtr(-np.concatenate([np.linspace(0, 4, 33), [4.5, 5, 6, 7, 8]]))


class Distribution(ABC):
    """A distribution on the real line: a density, point masses (atoms), or both.

    Methods follow scipy's names and are vectorised. `pdf` is the density alone and `pmf` the
    atoms alone. An improper distribution has only `pdf` and `logpdf`, which give its kernel.
    A subclass supplies the underscored methods, on flat arrays inside its support.
    """

    @property
    def proper(self) -> bool:
        return True

    @property
    def discrete(self) -> bool:
        """Whether all of the mass is in atoms."""
        return False

    @abstractmethod
    def support(self) -> tuple[float, float]: ...

    @abstractmethod
    def _logpdf(self, x: Array) -> Array: ...

    @abstractmethod
    def _cdf(self, x: Array) -> Array: ...

    @abstractmethod
    def _sf(self, x: Array) -> Array: ...

    @abstractmethod
    def _ppf(self, q: Array) -> Array: ...

    def _isf(self, q: Array) -> Array:
        return self._ppf(1 - q)

    def _logpmf(self, x: Array) -> Array:
        return np.full(len(x), -np.inf)

    @abstractmethod
    def mean(self) -> float: ...

    @abstractmethod
    def var(self) -> float: ...

    def std(self) -> float:
        return math.sqrt(self.var())

    def median(self) -> float:
        return float(self.ppf(0.5))

    def _middle_median(self) -> float:
        """The median; where a gap splits the mass in half, the middle of the gap."""
        lo, hi = self.ppf([0.5 - 1e-10, 0.5 + 1e-10]).tolist()
        return float(lo + hi) / 2

    def logpdf(self, x: ArrayLike) -> Values:
        return self._on_support(self._logpdf, x, -np.inf, -np.inf)

    @quietly
    def pdf(self, x: ArrayLike) -> Values:
        return np.exp(self.logpdf(x))

    def logpmf(self, x: ArrayLike) -> Values:
        return self._on_support(self._logpmf, x, -np.inf, -np.inf)

    @quietly
    def pmf(self, x: ArrayLike) -> Values:
        return np.exp(self.logpmf(x))

    def cdf(self, x: ArrayLike) -> Values:
        self.require_proper()
        return self._on_support(self._cdf, x, 0.0, 1.0)

    def sf(self, x: ArrayLike) -> Values:
        self.require_proper()
        return self._on_support(self._sf, x, 1.0, 0.0)

    def ppf(self, q: ArrayLike) -> Values:
        return self._quantiles(q, upper=False)

    def isf(self, q: ArrayLike) -> Values:
        return self._quantiles(q, upper=True)

    def interval(self, level: ArrayLike) -> tuple[Values, Values]:
        """The equal-tailed interval."""
        levels = floats(level)
        for one in levels.ravel().tolist():
            level_of(one)
        lo, hi = self.ppf([(1 - levels) / 2, (1 + levels) / 2])
        return lo, hi

    @quietly
    def probability(self, lo: float, hi: float) -> float:
        """P(lo <= x <= hi), with all its digits even if it is tiny."""
        self.require_proper()
        lo, hi = (range_end(end, limit=math.inf) for end in (lo, hi))
        return min(1.0, self._probability(lo, hi)) if lo <= hi else 0.0

    def _probability(self, lo: float, hi: float) -> float:
        below, up_to_hi = self.cdf([lo, hi])
        inside = up_to_hi - below if below < 0.5 else self.sf(lo) - self.sf(hi)
        return float(max(inside, 0) + self.pmf(lo))

    @quietly
    def rvs(self, size: int | tuple[int, ...] | None = None, random_state: Seed = None) -> Values:
        self.require_proper()
        sides = () if size is None else size if isinstance(size, tuple) else (size,)
        shape = tuple(count("The number of draws", side) for side in sides)
        if math.prod(shape) > MAX_DRAWS:
            raise BayesError(f"There are too many draws: the limit is {MAX_DRAWS:,}.")
        try:
            generator = np.random.default_rng(random_state)
        except (TypeError, ValueError):
            raise BayesError("The seed must be a whole number, 0 or more.") from None
        return self._draw(math.prod(shape), generator).reshape(shape)[()]

    def _draw(self, count: int, generator: np.random.Generator) -> Array:
        return np.asarray(self.ppf(generator.random(count)))

    def modes(self) -> tuple[float, ...]:
        """The local maxima, left to right; none if the top is flat."""
        return self._tops.modes

    @lazy
    @quietly
    def _tops(self) -> Tops:
        self.require_proper()
        x, logs = self.skeleton, self._skeleton_logs
        return find_tops(self.log_inside, x, logs, self.rough_cdf, self._noise)

    @property
    def _noise(self) -> float:
        """Rounding in the log density, beyond the usual."""
        return 0.0

    def log_inside(self, x: Array) -> Array:
        """`logpdf` without its checks, for points of any shape that lie in the support."""
        return self._logpdf(x.ravel()).reshape(x.shape)

    def _plateau(self) -> float:
        """The log density of the highest level top, if it could stand above the modes."""
        return self._tops.plateau

    def rough_cdf(self, x: Array) -> Array:
        """The cdf to absolute accuracy, which can cost less than every digit of a far tail."""
        return np.asarray(self.cdf(x))

    def highest_modes(self) -> tuple[float, ...]:
        """The most probable value, or all that tie for it; none if the top is flat."""
        found, plateau = self.modes(), self._plateau()
        if not found or (len(found) == 1 and plateau == -math.inf):
            return found
        modes = np.array(found)
        heights = self.logpmf(modes)
        if heights.max() == -np.inf:
            heights = self.logpdf(modes)
            if heights.max() <= plateau + LEVEL:
                return ()
        return tuple(modes[heights >= heights.max() - 1e-9].tolist())

    def hpd(self, level: float) -> Pieces:
        """The shortest set with at least this probability, as (lo, hi) pieces."""
        return self.waterline(level).pieces

    @quietly
    def waterline(self, level: float) -> Waterline:
        """The HPD set, with the density at its edge and whether it is the only such set."""
        level = level_of(level)
        self.require_proper()
        x, logs = self._outline
        quick = follow_slopes(self.logpdf, self.rough_cdf, x, logs, level)
        return quick or find_waterline(self.logpdf, self.rough_cdf, x, level)

    @lazy
    def _outline(self) -> tuple[Array, Array]:
        """The skeleton with every turning point added, and the log density there."""
        x, logs = self.skeleton, self._skeleton_logs
        turns = np.array(self.modes() + find_troughs(self.log_inside, x, logs, self._noise))
        return merge([x, turns], [logs, self._logpdf(turns)])

    def atoms(self) -> tuple[Array, Array]:
        """The points that have probability of their own, in order, and those probabilities."""
        return np.empty(0), np.empty(0)

    def kernel(self) -> Kernel:
        """The density, for the numerical engine."""
        return Kernel(self.log_inside, *self.support(), self.modes() if self.proper else ())

    @quietly
    def nodes(self, cuts: Array | None = None) -> tuple[Array, Array]:
        """Points and weights for the expectation of a function that is smooth between cuts."""
        return self.atoms() if self.discrete else self.table.nodes(cuts)

    @lazy
    @quietly
    def table(self) -> Table:
        self.require_proper()
        return Table(self.kernel(), self.survey, SHALLOW)

    @lazy
    @quietly
    def survey(self) -> Scan:
        return scan(self.kernel())

    @lazy
    @quietly
    def skeleton(self) -> Array:
        """Points, in order, close enough together that the density hides no turn between them."""
        lo, hi = self.support()
        x = np.concatenate([[lo, hi, 0.0], self._spread()])
        x = np.sort(x[(x >= max(lo, -1.7e308)) & (x <= min(hi, 1.7e308))])
        # Twins that differ only by rounding would look like a level top.
        apart = x[1:] - x[:-1] > RESOLUTION / 4 * np.abs(x[1:])
        kept = np.concatenate([x[:1], x[1:][apart]])
        kept[-1] = x[-1]
        return kept

    def _spread(self) -> Array:
        """The skeleton's points, in any order and without the ends."""
        return np.concatenate([self.ppf(_SKELETON_TAILS), self.isf(_SKELETON_TAILS)])

    @lazy
    @quietly
    def _skeleton_logs(self) -> Array:
        return self._logpdf(self.skeleton)

    def require_proper(self) -> None:
        if not self.proper:
            raise BayesError(
                f"{self} is improper: its area is infinite, so it has no probabilities."
            )

    def _solve(self, q: Array, upper: bool, lo: Array, hi: Array, guess: Array) -> Array:
        """Quantiles within known bounds, for a distribution that has no formula for them."""
        tail = self.sf if upper else self.cdf
        search, slope = (invert_counts, self.pmf) if self.discrete else (invert, self.pdf)
        return search(lambda x: (tail(x), slope(x)), q, upper, lo, hi, guess)

    @quietly
    def _on_support(
        self, method: Callable[[Array], Array], x: ArrayLike, below: float, above: float
    ) -> Values:
        points = floats(x)
        flat = points.ravel()
        lo, hi = self.support()
        inside = (flat >= max(lo, -1.7e308)) & (flat <= min(hi, 1.7e308))
        if np.count_nonzero(inside) == len(flat):
            return method(flat).reshape(points.shape)[()]
        result = np.where((flat < lo) | (flat == -np.inf), below, above)
        result[np.isnan(flat)] = np.nan
        if inside.any():
            result[inside] = method(flat[inside])
        return result.reshape(points.shape)[()]

    @quietly
    def _quantiles(self, q: ArrayLike, upper: bool) -> Values:
        self.require_proper()
        shares = floats(q)
        flat = shares.ravel()
        method, mirror = (self._isf, self._ppf) if upper else (self._ppf, self._isf)
        # A tail near 1 has lost its digits, so such a quantile is found from the other side.
        direct = (flat > 0) & (flat < (1 if self.discrete else 0.999))
        if len(flat) and direct.all():
            return method(flat).reshape(shares.shape)[()]
        at_zero, at_one = self.support()[:: -1 if upper else 1]
        result = np.where(flat == 0, at_zero, np.where(flat == 1, at_one, np.nan))
        if direct.any():
            result[direct] = method(flat[direct])
        if (mirrored := ~direct & (flat > 0) & (flat < 1)).any():
            result[mirrored] = mirror(1 - flat[mirrored])
        return result.reshape(shares.shape)[()]
