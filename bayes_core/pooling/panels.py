"""Log densities held as piecewise polynomials, and the adaptive loop that builds them.

A log density is close to a parabola, so 16 costly evaluations usually cover a whole peak.
Integrals then use the cheap polynomial.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.polynomial import chebyshev, legendre
from numpy.typing import NDArray

from bayes_core.errors import BayesError
from bayes_core.lazy import lazy
from bayes_core.pooling.logs import Floats, Indices, log_sum

# Both take the owner of each panel, shape (panels,), and points, shape (panels, points).
LogDensity = Callable[[Indices, Floats], Floats]
LogWeights = Callable[[Indices, Floats], Sequence[Floats]]

_ORDER = 16
_NODES = chebyshev.chebpts1(_ORDER)
_FINE_NODES, _FINE_WEIGHTS = legendre.leggauss(48)
_PROBES = np.concatenate([[-1.0], _FINE_NODES, [1.0]])

_TO_CHEBYSHEV = np.linalg.inv(chebyshev.chebvander(_NODES, _ORDER - 1)).T
_CHEBYSHEV_TO_POWERS = np.array(
    [np.pad(chebyshev.cheb2poly(np.eye(k + 1)[k]), (0, _ORDER - 1 - k)) for k in range(_ORDER)]
)

_TOLERANCE = 2e-6  # on the log density, in a panel that holds all of the mass
_ROUNDING = 1e-13  # relative noise in a log density, which no splitting can remove
_MAX_SPAN = 64.0  # the fine rule integrates a panel whose log density varies by this much
_DEPTH = 20.0  # a share of the mass below exp(-_DEPTH) is negligible
_FEW = 100
_MAX_ROUNDS = 80
_MAX_PANELS_EACH = 300


def resampler(points: Floats) -> Floats:
    """The matrix that takes a panel's values to its values at `points` in [-1, 1]."""
    matrix: Floats = _TO_CHEBYSHEV @ chebyshev.chebvander(points, _ORDER - 1).T
    return matrix


_TO_FINE = resampler(_FINE_NODES)
_TO_PROBES = resampler(_PROBES)
_TO_HALVES = resampler((_NODES - 1) / 2), resampler((_NODES + 1) / 2)


def horner(coefficients: Floats, u: Floats) -> Floats:
    """Polynomials at `u`. Coefficients run along the first axis, lowest power first."""
    result: Floats = coefficients[-1] * u
    for coefficient in coefficients[-2:0:-1]:
        result += coefficient
        result *= u
    result += coefficients[0]
    return result


def _spread(lo: Floats, hi: Floats, points: Floats) -> Floats:
    return ((lo + hi) / 2)[:, None] + ((hi - lo) / 2)[:, None] * points


@dataclass(frozen=True)
class Panels:
    """Intervals with a polynomial on each. `owner` says which density a panel belongs to."""

    owner: Indices
    lo: Floats
    hi: Floats
    values: Floats  # at `nodes`
    error: Floats  # estimated, of the polynomial

    @property
    def width(self) -> Floats:
        return self.hi - self.lo

    @lazy
    def nodes(self) -> Floats:
        return self.at(_NODES)

    @lazy
    def fine_nodes(self) -> Floats:
        return self.at(_FINE_NODES)

    @lazy
    def fine_log_masses(self) -> Floats:
        """The log of the mass that each of `fine_nodes` stands for."""
        log_densities: Floats = self.values @ _TO_FINE
        return log_densities + np.log(self.width[:, None] / 2 * _FINE_WEIGHTS)

    @lazy
    def powers(self) -> Floats:
        """Coefficients for `horner`, in a variable that runs from -1 to 1 across each panel."""
        level = self.values.mean(axis=1)
        powers: Floats = (self.values - level[:, None]) @ _TO_CHEBYSHEV @ _CHEBYSHEV_TO_POWERS
        powers[:, 0] += level
        return np.ascontiguousarray(powers.T)

    def at(self, points: Floats) -> Floats:
        """`points` in [-1, 1], placed in every panel."""
        return _spread(self.lo, self.hi, points)

    def evaluate(self, panel: Indices, x: Floats) -> Floats:
        """The polynomial of each given panel, at the matching `x`."""
        lo, hi = self.lo[panel], self.hi[panel]
        u = (2 * x - lo - hi) / (hi - lo)
        if u.size > _FEW:
            return horner(self.powers[:, panel], u)
        # Horner's thirty array operations would cost more than the arithmetic in them.
        monomials = np.vander(u.ravel(), _ORDER, increasing=True).reshape(*u.shape, _ORDER)
        return np.asarray((self.powers.T[panel] * monomials).sum(axis=-1))

    def plus(self, log_factor: Floats) -> "Panels":
        return Panels(self.owner, self.lo, self.hi, self.values + log_factor, self.error)

    def __getitem__(self, keep: Indices | NDArray[np.bool_]) -> "Panels":
        return Panels(
            self.owner[keep], self.lo[keep], self.hi[keep], self.values[keep], self.error[keep]
        )

    @lazy
    def first(self) -> Indices:
        """The index of each owner's leftmost panel."""
        return np.searchsorted(self.owner, np.arange(self.owner[-1] + 1))

    @lazy
    def last(self) -> Indices:
        last: Indices = np.append(self.first[1:], len(self.owner)) - 1
        return last

    def log_totals(self) -> Floats:
        """The log of each owner's integral."""
        totals: Floats = np.logaddexp.reduceat(log_sum(self.fine_log_masses), self.first)
        return totals


def tabulate(
    log_density: LogDensity, breaks: Floats, log_weights: LogWeights
) -> tuple[Panels, Floats]:
    """Cover one density for each row of `breaks`, widening and splitting as far as needed.

    The product of the density with each of the weights is covered too, which keeps the tails
    that decide a moment. Returns panels sorted by owner and position, and each owner's
    estimated relative error.
    """
    owners, count = breaks.shape
    owner: Indices = np.repeat(np.arange(owners), count - 1)
    panels = _sample(log_density, owner, breaks[:, :-1].ravel(), breaks[:, 1:].ravel())
    for _ in range(_MAX_ROUNDS):
        x = panels.at(_PROBES)
        heights = panels.values @ _TO_PROBES
        heights = np.stack([heights, *(heights + w for w in log_weights(panels.owner, x))])
        top = heights.max(axis=2)
        span = top - heights.min(axis=2)
        log_width = np.log(panels.width)
        mass = log_sum(heights[:, :, 1:-1] + np.log(_FINE_WEIGHTS / 2)) + log_width
        total = np.logaddexp.reduceat(mass, panels.first, axis=1)[:, panels.owner]
        # A steep panel can hide a peak between its probes, so its share is only bounded.
        steep = span > _MAX_SPAN
        bound = np.where(steep, top + span / 500 + log_width, mass) + 3 * panels.error
        log_share = np.minimum(bound - total, 0.0)
        share = np.exp(log_share.max(axis=0))

        # The power keeps light tails accurate enough to take quantiles in.
        inexact = np.minimum(panels.error, 1.0) * share**0.7 > _TOLERANCE
        too_steep = (steep & (log_share > -_DEPTH)).any(axis=0) & ~inexact
        new_owner, new_lo, new_hi = _extensions(panels, heights - total[:, :, None])
        if not (inexact.any() or too_steep.any() or len(new_owner)):
            return panels, np.add.reduceat(np.minimum(panels.error, 1.0) * share, panels.first)
        if len(panels.owner) > _MAX_PANELS_EACH * owners:
            break

        parts = [panels[~(inexact | too_steep)]]
        if too_steep.any():
            parts += _halves(panels[too_steep])
        if inexact.any() or len(new_owner):
            split = panels[inexact]
            middle = (split.lo + split.hi) / 2
            owner = np.concatenate([split.owner, split.owner, new_owner])
            lo = np.concatenate([split.lo, middle, new_lo])
            hi = np.concatenate([middle, split.hi, new_hi])
            parts.append(_sample(log_density, owner, lo, hi))
        panels = _join(parts)
    raise BayesError(
        "The posterior is too irregular to integrate to a thousandth of its standard deviation. "
        "Try less extreme priors for mu and tau."
    )


def _sample(log_density: LogDensity, owner: Indices, lo: Floats, hi: Floats) -> Panels:
    values = log_density(owner, _spread(lo, hi, _NODES))
    last_terms = np.abs(values @ _TO_CHEBYSHEV[:, -2:]).sum(axis=1)
    error = np.maximum(last_terms - _ROUNDING * np.abs(values).max(axis=1), 0.0)
    return Panels(owner, lo, hi, values, error)


def _halves(panels: Panels) -> list[Panels]:
    """Split panels whose polynomials are good enough, with no new evaluations."""
    middle = (panels.lo + panels.hi) / 2
    return [
        Panels(panels.owner, panels.lo, middle, panels.values @ _TO_HALVES[0], panels.error),
        Panels(panels.owner, middle, panels.hi, panels.values @ _TO_HALVES[1], panels.error),
    ]


def _extensions(panels: Panels, heights: Floats) -> tuple[Indices, Floats, Floats]:
    """New panels that widen the range wherever a density has not died away at its end."""
    lo, hi = panels.lo[panels.first], panels.hi[panels.last]

    def unfinished(panel: Indices, end: int, inside: int) -> tuple[Indices, Floats]:
        length = np.minimum(hi - lo, 4 * panels.width[panel])
        height = heights[:, panel, end]
        heavy = height + np.log(length / 10) > -_DEPTH
        rising = (height > heights[:, panel, inside]) & (panels.error[panel] < 0.01)
        owner = np.flatnonzero((heavy | rising).any(axis=0))
        return owner, length[owner]

    left, left_length = unfinished(panels.first, 0, 6)
    right, right_length = unfinished(panels.last, -1, -7)
    return (
        np.concatenate([left, right]),
        np.concatenate([lo[left] - left_length, hi[right]]),
        np.concatenate([lo[left], hi[right] + right_length]),
    )


def _join(parts: list[Panels]) -> Panels:
    joined = Panels(
        np.concatenate([part.owner for part in parts]),
        np.concatenate([part.lo for part in parts]),
        np.concatenate([part.hi for part in parts]),
        np.concatenate([part.values for part in parts]),
        np.concatenate([part.error for part in parts]),
    )
    return joined[np.lexsort((joined.lo, joined.owner))]


def breaks_around(lo: float, hi: float, centres: Floats, scales: Floats) -> Floats:
    """Breaks from `lo` to `hi`, as one row, so close that no bump can fall between nodes."""
    breaks = np.linspace(lo, hi, 3)
    for _ in range(_MAX_ROUNDS):
        left, right = breaks[:-1, None], breaks[1:, None]
        near = (left < centres + 3 * scales) & (right > centres - 3 * scales)
        coarse = (near & (right - left > 12 * scales)).any(axis=1)
        if not coarse.any():
            break
        breaks = np.sort(np.concatenate([breaks, (left + right)[coarse, 0] / 2]))
    return breaks[None, :]
