"""Find where a kernel's mass lies, whatever its scale.

Ladders of points run out from every landmark and end, each rung four times as far as the last, so
a peak of any width there falls between two rungs. Any other peak is then climbed.
"""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from bayes_core.errors import BayesError, Impossible
from bayes_core.numeric.arrays import Array, merge, subdivide
from bayes_core.numeric.caps import Cap, far_cap, near_cap
from bayes_core.numeric.kernel import EVERYWHERE, UNDERFLOW, Kernel

NEAREST, FARTHEST = 2.0**-332, 2.0**332  # about 1e-100 and 1e100
RESOLUTION = 2.0**-46  # points closer than this, relative to their size, count as one
RUNGS = 4.0 ** np.arange(500)
TOO_NARROW = "The density changes too sharply near {:.6g} to be computed accurately."


@dataclass(frozen=True)
class Scan:
    """Points between which the kernel has no hidden peak, its log there, and its tails."""

    x: Array
    logs: Array
    caps: tuple[Cap, ...]

    @property
    def divergence(self) -> float | None:
        """A point (perhaps ±inf) towards which the area is infinite."""
        for cap in self.caps:
            if cap.diverges():
                return math.copysign(math.inf, cap.edge) if cap.outward else cap.anchor
        return None


def scan(kernel: Kernel) -> Scan:
    anchors = _anchors(kernel)
    sides = ladders(anchors, kernel.lo, kernel.hi)
    plain = np.concatenate([anchors, _around_breaks(kernel)])
    logs = kernel.finite_log(np.concatenate([plain, *(rungs for _, rungs in sides)]))
    x_parts, log_parts, caps = [plain], [logs[: len(plain)]], []
    start = len(plain)
    for anchor, rungs in sides:
        heights = logs[start : start + len(rungs)]
        start += len(rungs)
        spike = near_cap(anchor, rungs, heights)
        if spike and not _is_pole(kernel, spike):
            # A peak too narrow to resolve matters only if it stands anywhere near the top.
            if not logs[anchors.index(anchor)] < logs.max() - 1000:
                raise BayesError(TOO_NARROW.format(anchor))
            spike = None
        if spike:
            caps.append(spike)
        if abs(rungs[-1]) > FARTHEST / 8 and (tail := far_cap(anchor, rungs, heights)):
            caps.append(tail)
        # Rungs on which nothing has changed yet would only add work.
        moved = np.abs(heights - heights[0]) > 0.02
        skip = 0 if spike else max(int(moved.argmax()) - 1, 0) if moved.any() else len(rungs) - 1
        x_parts.append(rungs[skip:])
        log_parts.append(heights[skip:])
    x, logs = merge(x_parts, log_parts)
    if not logs.max() < np.inf:
        raise BayesError(f"The density is infinite or undefined near {x[~(logs < np.inf)][0]:.6g}.")
    if logs.max() == -np.inf:
        if kernel.trusted != EVERYWHERE:
            raise BayesError(UNDERFLOW)
        raise Impossible("The density is zero everywhere on its range.")
    for cap in caps:
        if not cap.outward:
            outside = (x == cap.anchor) | (x <= cap.span[0]) | (x >= cap.span[1])
            x, logs = x[outside], logs[outside]
    return Scan(*_climb(kernel, x, logs, caps), tuple(caps))


def ladders(anchors: list[float], lo: float, hi: float) -> list[tuple[float, Array]]:
    """For each side of each anchor, the rungs that lead halfway to the next one."""
    sides = []
    for left, right in pairwise([lo] * math.isinf(lo) + anchors + [hi] * math.isinf(hi)):
        reach = min((right - left) / 2, FARTHEST)
        for anchor, direction in ((left, 1), (right, -1)):
            if math.isfinite(anchor):
                nearest = min(abs(anchor) * 2.0**-33 or NEAREST, reach / 64)
                first = 2.0 ** math.floor(math.log2(nearest))  # so that anchor + first is exact
                steps = int(math.log2(reach / first) / 2 + 1e-9) + 1
                sides.append((anchor, anchor + direction * first * RUNGS[:steps]))
    return sides


def _anchors(kernel: Kernel) -> list[float]:
    anchors = [end for end in (kernel.lo, kernel.hi) if math.isfinite(end)]
    if len(anchors) == 2 and _too_close(*anchors):
        raise BayesError(TOO_NARROW.format(kernel.lo))
    for point in (0.0, *kernel.landmarks):
        inside = max(kernel.lo, -1e70) < point < min(kernel.hi, 1e70)
        if inside and not any(_too_close(point, anchor) for anchor in anchors):
            anchors.append(point)
    return sorted(anchors)


def _too_close(one: float, other: float) -> bool:
    return abs(one - other) <= max(256 * RESOLUTION * abs(one), 1e-90)


def _around_breaks(kernel: Kernel) -> Array:
    at = np.array(kernel.breaks, dtype=float)
    if len(at):
        at = np.concatenate([at, at * (1 - RESOLUTION), at * (1 + RESOLUTION)])
    return at[(kernel.lo < at) & (at < kernel.hi)]


def _is_pole(kernel: Kernel, cap: Cap) -> bool:
    """A true spike keeps climbing; a finite peak narrower than the first rung levels off."""
    closer = 2.0**-14
    probe = cap.anchor + (cap.edge - cap.anchor) * closer
    if probe == cap.anchor:
        return True
    rise = kernel.log(np.array([probe]))[0] - cap.log_height
    return bool(abs(rise - cap.power * math.log(closer)) < 2)


def _climb(kernel: Kernel, x: Array, logs: Array, caps: list[Cap]) -> tuple[Array, Array]:
    """Add points around each local maximum until its neighbours are nearly as high."""
    capped = [cap.span[0] for cap in caps]
    for _ in range(24):
        rise = logs[1:] - logs[:-1]
        tops = np.flatnonzero((rise[:-1] > 0) & (rise[1:] <= 0))
        open_ = x[1:] - x[:-1] > 4 * RESOLUTION * np.abs(x[1:]) + NEAREST
        for left in capped:
            open_ &= x[:-1] != left
        steep = open_ & (np.abs(rise) > 3)
        tops = tops[steep[tops] | steep[tops + 1]]
        if not len(tops):
            break
        tops = tops[np.argsort(-logs[tops + 1])[:64]]
        cells = np.concatenate([tops, tops + 1])
        cells = cells[open_[cells]]
        added = subdivide(x[cells], x[cells + 1], 32)[:, 1:-1].ravel()
        x, logs = merge([x, added], [logs, kernel.finite_log(added)])
    return x, logs
