"""The quick way to a highest-density set: Newton's method, where the line meets smooth slopes.

It gives up at a jump, a pole or a plateau, and `find_waterline` takes over.
"""

import math

import numpy as np

from bayes_core.numeric.arrays import Array
from bayes_core.numeric.kernel import LogFunction
from bayes_core.numeric.waterline import Waterline

_PROBES = np.array([[-1e-3], [0], [1e-3]])  # in widths of a cell, for the slope


def follow_slopes(
    log: LogFunction, cdf: LogFunction, x: Array, logs: Array, mass: float
) -> Waterline | None:
    """The shortest set with this mass. The density must not turn between the points x."""
    line = _first_line(x, logs, mass)
    known: dict[int, float] = {}  # the latest estimate of the crossing in each cell
    for _ in range(8):
        dry = logs > line
        cells = (dry[1:] != dry[:-1]).nonzero()[0]
        if not len(cells):
            return None
        widths = x[cells + 1] - x[cells]
        at = [known.get(i) or _crossing(x, logs, i, line) for i in cells.tolist()]
        probes = at + widths * _PROBES
        before, heights, after = log(probes)
        runs = (probes[2] - probes[0]) / (after - before)  # dx per unit of log density
        sides = np.where(dry[cells], 1.0, -1.0)  # +1 for a right end
        gains = sides * np.exp(heights) * runs  # mass gained as an end's log density rises
        if not -math.inf < gains.sum() or not gains.max() < 0:
            return None
        missing = mass - dry[-1] - sides @ cdf(probes[1])
        line = (missing + gains @ heights) / gains.sum()
        steps = (line - heights) * runs
        ends = (probes[1] + steps).tolist()
        if np.abs(steps / widths).max() < 1e-5 and abs(missing) < 1e-5 * min(mass, 1 - mass):
            if np.count_nonzero((logs > line - 1e-8) != (logs > line + 1e-8)) > len(cells):
                return None  # a plateau at the line
            if ((logs > line) == dry).all():
                edges = [float(x[0])] * int(dry[0]) + ends + [float(x[-1])] * int(dry[-1])
                pieces = tuple(zip(edges[::2], edges[1::2], strict=True))
                return Waterline(pieces, math.exp(line), unique=True)
        places = (x.searchsorted(ends) - 1).tolist()
        known = dict(zip(places, ends, strict=True))
    return None


def trapezia(x: Array, logs: Array) -> Array:
    """Each cell's share of the mass, well enough for a first guess."""
    heights = np.exp(logs - logs.max())
    masses = (heights[1:] + heights[:-1]) * (x[1:] - x[:-1])
    return np.asarray(masses / masses.sum())


def _first_line(x: Array, logs: Array, mass: float) -> float:
    middles = logs[1:] + logs[:-1]
    order = (-middles).argsort()
    masses = trapezia(x, logs)[order]
    return float(np.interp(mass, masses.cumsum() - masses / 2, middles[order])) / 2


def _crossing(x: Array, logs: Array, cell: int, line: float) -> float:
    (left, right), (first, second) = x[cell : cell + 2].tolist(), logs[cell : cell + 2].tolist()
    share = (line - first) / (second - first) if math.isfinite(first + second) else 0.5
    return float(left + (right - left) * share)
