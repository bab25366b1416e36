"""Local maxima of a density, from points between which it does not turn."""

import numpy as np

from bayes_core.numeric.arrays import Array, subdivide
from bayes_core.numeric.kernel import LogFunction

LEVEL = 1e-10  # logs closer than this are equal, as far as rounding can tell


def find_modes(log: LogFunction, x: Array, logs: Array, cdf: LogFunction) -> list[float]:
    """The peaks, left to right. A level top that holds real mass has no mode."""
    rise = np.nan_to_num(np.diff(np.concatenate([[-np.inf], logs, [-np.inf]])), nan=0.0)
    finite = np.where(np.isfinite(logs), np.abs(logs), 0)
    steps = np.flatnonzero(np.abs(rise) > LEVEL * (1 + np.append(finite, 0)))
    turns = (rise[steps[:-1]] > 0) & (rise[steps[1:]] < 0)
    modes = []
    for first, last in zip(steps[:-1][turns], steps[1:][turns] - 1, strict=True):
        wide = x[last] - x[first] > 1e-3 * (x[min(last + 1, len(x) - 1)] - x[max(first - 1, 0)])
        if wide and last - first > 2 and np.ptp(cdf(x[[first, last]])) > 1e-3:
            continue
        best = first + int(logs[first : last + 1].argmax())
        lo, hi = x[max(first - 1, 0)], x[min(last + 1, len(x) - 1)]
        ends = [i for i in (0, len(x) - 1) if first <= i <= last]
        best = ends[0] if ends else best
        modes.append(_polish(log, lo, hi, float(x[best]), float(logs[best])))
    return modes


def _polish(log: LogFunction, lo: float, hi: float, best: float, height: float) -> float:
    """Zoom in on a peak, and finish with a parabola while its curve still shows above rounding."""
    if height == np.inf:
        return best
    for _ in range(12):
        x = subdivide(np.array([lo]), np.array([hi]), 128)[0]
        logs = log(x)
        top = min(max(int(logs.argmax()), 1), 127)
        before, at, after = logs[top - 1 : top + 2].tolist()
        lo, hi = x[top - 1], x[top + 1]
        bend = 2 * at - before - after
        if abs(bend) < 1e-7 or hi - lo < 1e-14 * abs(hi):
            break
    summit = max(before, at, after)
    if at >= summit and 0 < bend < np.inf:
        vertex = float(x[top] + (after - before) / bend * (hi - lo) / 4)
        summit = at + (after - before) ** 2 / (8 * bend)
    else:
        vertex = float(x[logs.argmax()])
    # A landmark, such as a kink or an end, is exact: keep it unless the zoom found higher ground.
    return best if lo <= best <= hi and height >= summit - 1e-14 * (1 + abs(height)) else vertex
