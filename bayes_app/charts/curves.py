"""The points through which a density is drawn, close enough to show a peak of any width."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayes_app.charts.chart import Axis
from bayes_app.memo import remembered
from bayes_core import Beta, Distribution, Gamma, Mixture, Normal
from bayes_core.numeric.arrays import Array, quietly

_ACROSS = np.linspace(0, 1, 51)
_NEAR_ENDS = np.array([1e-5, 3e-4, 1e-3, 2.5e-3, 5e-3, 9e-3, 0.014, 0.029, 0.05])
_ACROSS = np.sort(np.concatenate([_ACROSS, _NEAR_ENDS, 1 - _NEAR_ENDS]))
_SDS = np.sinh(np.linspace(-1.9, 1.9, 61)) * 1.5
_COLUMNS = 320  # a narrower feature is drawn by its highest and lowest points
_LEVELS = 2000
_FAR = 8  # a heavy tail is followed for this many interquartile ranges


class Curve(NamedTuple):
    x: Array
    y: Array
    peak: int  # the index of the highest point, leaving out any infinite spike

    @property
    def height(self) -> float:
        return float(self.y[self.peak])


def parts_of(dist: Distribution) -> list[tuple[float, Distribution]]:
    if not isinstance(dist, Mixture):
        return [(1.0, dist)]
    return [(w, part) for w, part in zip(dist.weights, dist.components, strict=True) if w]


@remembered
def bulk(dist: Distribution) -> tuple[float, ...]:
    """Values that an axis must reach for this distribution to be seen."""
    if not dist.proper:
        return tuple(end for end in dist.support() if isinstance(dist, Beta))
    if isinstance(dist, Mixture):
        return tuple(end for w, part in parts_of(dist) if w > 1e-3 for end in bulk(part))
    if isinstance(dist, Beta | Gamma | Normal):
        mean, reach, (lo, hi) = dist.mean(), 3.6 * dist.std(), dist.support()
        return max(lo, mean - reach), min(hi, mean + reach)
    lo, first, third, hi = np.asarray(dist.ppf([0.001, 0.25, 0.75, 0.999])).tolist()
    if third == first or dist.support()[1] - dist.support()[0] <= 1:
        return lo, hi
    return max(lo, first - _FAR / 2 * (third - first)), min(hi, third + _FAR / 2 * (third - first))


def _detail(dist: Distribution) -> Array:
    """Where the density has its features."""
    if dist.discrete:
        return np.empty(0)
    if isinstance(dist, Mixture):
        return np.concatenate([_detail(part) for _, part in parts_of(dist)])
    if isinstance(dist, Beta | Gamma | Normal) and dist.proper:
        return np.asarray(dist.mean() + dist.std() * _SDS)
    ends = [end for end in dist.support() if math.isfinite(end)]
    edges = np.nextafter(np.repeat(ends, 2), [-np.inf, np.inf] * len(ends))
    return np.concatenate([edges, dist.skeleton if dist.proper else []])


@remembered
@quietly
def curve(dist: Distribution, axis: Axis) -> Curve:
    """An improper density is scaled to a height of 1, since its own scale means nothing."""
    span = axis.hi - axis.lo
    detail = _detail(dist)
    x = np.concatenate([axis.lo + span * _ACROSS, detail[(detail > axis.lo) & (detail < axis.hi)]])
    x.sort()
    logs = np.asarray(dist.logpdf(x))
    if len(x) > _COLUMNS:
        kept = _extremes(((x - axis.lo) * (_COLUMNS / 2 / span)).astype(int), logs)
        x, logs = x[kept], logs[kept]
    peak = int(logs.argmax())
    if not logs[peak] < np.inf or (peak < len(x) - 1 and _is_pole(x, logs, peak, span)):
        peak = _peak_beside_poles(x, logs, span)
    if not dist.proper and np.isfinite(logs[peak]):
        logs = logs - logs[peak]
    y = np.fmax(np.minimum(np.exp(logs), 1e300), 0)
    # Points in the middle of a level stretch cost the browser time and show nothing.
    steps = np.rint(np.minimum(y / (y[peak] or 1), 1e6) * _LEVELS)
    turning = np.ones(len(y), dtype=bool)
    turning[1:-1] = (steps[:-2] != steps[1:-1]) | (steps[2:] != steps[1:-1])
    turning[peak] = True
    return Curve(x[turning], y[turning], int(np.count_nonzero(turning[:peak])))


def _extremes(column: Array, logs: Array) -> NDArray[np.intp]:
    order = np.lexsort((logs, column))
    firsts = np.flatnonzero(np.diff(column, prepend=-1))
    return np.union1d(order[firsts], [0, *order[firsts - 1], len(logs) - 1])


def _is_pole(x: Array, logs: Array, peak: int, span: float) -> bool:
    """Whether the density is still climbing steeply where floats run out."""
    near = (np.abs(x - x[peak]) < 1e-9 * span) & (logs > -np.inf)
    return bool(np.count_nonzero(near) > 1 and np.ptp(logs[near]) > 1)


def _peak_beside_poles(x: Array, logs: Array, span: float) -> int:
    """The highest point that is not on the way up to an infinite density."""
    heights = np.nan_to_num(logs, nan=np.inf, posinf=np.inf, neginf=-np.inf)
    for _ in range(6):
        top = int(heights.argmax())
        if heights[top] < np.inf and not _is_pole(x, heights, top, span):
            break
        # Only the slope is left out: a narrow hump beside the pole still counts.
        for side in (slice(top, None), slice(top, None, -1)):
            slope = np.logical_and.accumulate(np.append(True, logs[side][1:] <= logs[side][:-1]))
            heights[side][slope & (np.abs(x[side] - x[top]) < 0.02 * span)] = -np.inf
    return int(heights.argmax())


def within(drawn: Curve, lo: float, hi: float) -> tuple[Array, Array]:
    """The stretch of a curve between two values, for shading."""
    x = drawn.x
    lo, hi = max(lo, x[0]), min(hi, x[-1])
    if lo > hi:
        return x[:0], x[:0]
    inner = np.concatenate([[lo], x[x.searchsorted(lo, "right") : x.searchsorted(hi)], [hi]])
    return inner, np.interp(inner, x, drawn.y)
