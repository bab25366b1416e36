"""Where a density turns, from points close enough together to show every turn."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bayes_core.errors import BayesError
from bayes_core.numeric.arrays import Array, subdivide
from bayes_core.numeric.kernel import LogFunction

LEVEL = 1e-10  # logs closer than this are equal, as far as rounding can tell
ZOOM = 128
MAX_PEAKS = 1000


@dataclass(frozen=True)
class Tops:
    modes: tuple[float, ...]
    plateau: float  # the log density of the highest level top, which has no mode; else -inf


def find_tops(log: LogFunction, x: Array, logs: Array, cdf: LogFunction, noise: float) -> Tops:
    """The peaks, left to right. A level top that holds real mass has no mode."""
    peaks, plateau, end = [], -math.inf, len(x) - 1
    for first, last in _summits(logs, noise):
        lo, hi = x[max(first - 1, 0)], x[min(last + 1, end)]
        wide = last - first > 2 and x[last] - x[first] > 1e-3 * (hi - lo)
        if wide and np.ptp(cdf(x[[first, last]])) > 1e-3:
            plateau = max(plateau, float(logs[first]))
            continue
        inner = first + int(logs[first : last + 1].argmax())
        best = 0 if first == 0 else end if last == end else inner
        peaks.append(_Peak(lo, hi, float(x[best]), float(logs[best])))
    return Tops(_polished(log, peaks), plateau)


def find_troughs(log: LogFunction, x: Array, logs: Array, noise: float) -> tuple[float, ...]:
    """The low points between peaks, where a rising water line first parts a set in two."""
    dips = [
        _Peak(x[first - 1], x[last + 1], float(x[first]), -float(logs[first]))
        for first, last in _summits(-logs, noise, ends=np.inf)
    ]
    return _polished(lambda x: -log(x), dips)


def _summits(logs: Array, noise: float, ends: float = -np.inf) -> Iterator[tuple[int, int]]:
    """The first and last index of each level run that is higher than both its neighbours."""
    padded = np.concatenate([[ends], np.minimum(logs, 1e300), [ends]])
    rise = padded[1:] - padded[:-1]
    level = LEVEL * (1 + np.minimum(np.abs(padded[1:]), 1e300)) + noise
    steps = (np.abs(rise) > level).nonzero()[0]
    up = rise[steps] > 0
    turns = (up[:-1] > up[1:]).nonzero()[0]
    if len(turns) > MAX_PEAKS:
        raise BayesError(f"The density has more than {MAX_PEAKS:,} peaks, too many to list.")
    return zip(steps[turns].tolist(), (steps[turns + 1] - 1).tolist(), strict=True)


@dataclass
class _Peak:
    lo: float
    hi: float
    best: float
    height: float

    def zoom(self, x: Array, logs: Array) -> bool:
        """Close in, and finish with a parabola while its curve still shows above rounding."""
        highest = int(logs.argmax())
        top = min(max(highest, 1), ZOOM - 1)
        before, at, after = logs[top - 1 : top + 2].tolist()
        lo, vertex, hi = x[top - 1 : top + 2].tolist()
        self.lo, self.hi = lo, hi
        bend, summit = 2 * at - before - after, max(before, at, after)
        if not (abs(bend) < 1e-7 or hi - lo < 1e-14 * abs(hi) + 1e-300):
            return False
        if at >= summit and 0 < bend < math.inf:
            summit = at + (after - before) ** 2 / (8 * bend)
            vertex += _offset(logs, top, bend) * (hi - lo) / 2
        else:
            vertex = float(x[highest])
        # A landmark, such as a kink or an end, is exact: keep it unless there is higher ground.
        if not (lo <= self.best <= hi and self.height >= summit - 1e-14 * (1 + abs(self.height))):
            self.best = vertex
        return True


def _offset(logs: Array, top: int, bend: float) -> float:
    """How many steps from its highest point a peak's vertex lies."""
    # A wide stencil suffers less from rounding, and five points cancel the skew.
    reach = min(top // 2, (ZOOM - top) // 2, int(math.sqrt(3e-7 / bend)))
    if reach:
        first, before, at, after, last = logs[top - 2 * reach :: reach][:5].tolist()
        if 0 < 2 * at - before - after < 2 * at - first - last < 4e-6:  # no jump is within reach
            slope = (8 * (after - before) - (last - first)) / 12
            return float(reach * slope / (2 * at - before - after))
    return float(logs[top + 1] - logs[top - 1]) / (2 * bend)


def _polished(log: LogFunction, peaks: list[_Peak]) -> tuple[float, ...]:
    if not peaks:
        return ()
    starts = [peak.best for peak in peaks]
    open_ = [peak for peak in peaks if peak.height < math.inf]
    for _ in range(12):
        if not open_:
            break
        lo, hi = np.array([(peak.lo, peak.hi) for peak in open_]).T
        x = subdivide(lo, hi, ZOOM)
        open_ = [peak for peak, *row in zip(open_, x, log(x), strict=True) if not peak.zoom(*row)]
    best = np.array([min(max(p.best, p.lo), p.hi) if p in open_ else p.best for p in peaks])
    # A parabola misses the tip of a lopsided kink, on which the search may have started.
    heights = np.array([peak.height for peak in peaks])
    lower = log(best) < heights - 1e-13 * (1 + np.abs(heights))
    return tuple(np.where(lower, starts, best).tolist())
