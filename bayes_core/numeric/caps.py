"""Power-law tails, integrated in closed form where floats run out.

Beta(0.05, 0.05) has 8% of its mass closer to 1 than any float, and a Cauchy tail never ends.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from bayes_core.numeric.arrays import Array

LOG_RUNG = math.log(4)
BASELINE = 20  # rungs over which a slope is read where there is room


@dataclass(frozen=True)
class Cap:
    """Density ∝ distance^power between `edge` and the anchor, or beyond `edge` if outward."""

    anchor: float
    edge: float
    outward: bool
    power: float
    doubt: float  # how far a second reading of the power differs
    log_height: float  # at the edge

    def diverges(self, moment: int = 0) -> bool:
        excess = self.power + 1 + (moment if self.outward else 0)
        return (-excess if self.outward else excess) <= max(1e-9, min(3 * self.doubt, 1e-4))

    @property
    def reach(self) -> float:
        return abs(self.edge - self.anchor)

    @property
    def log_mass(self) -> float:
        return self.log_height + math.log(self.reach / abs(self.power + 1))

    @property
    def span(self) -> tuple[float, float]:
        end = math.copysign(math.inf, self.edge - self.anchor) if self.outward else self.anchor
        return min(end, self.edge), max(end, self.edge)

    def share(self, x: Array, upper: bool) -> Array:
        """The share of the cap's mass below (or above) x."""
        toward_end = (np.abs(x - self.anchor) / self.reach) ** (self.power + 1)
        return toward_end if upper == (self.edge == self.span[0]) else 1 - toward_end

    def quantile(self, share: Array, upper: bool) -> Array:
        toward_end = share if upper == (self.edge == self.span[0]) else 1 - share
        return self.anchor + (self.edge - self.anchor) * toward_end ** (1 / (self.power + 1))

    def mean_power(self, k: int) -> float:
        """The mean of (x - anchor)^k within the cap."""
        return (self.edge - self.anchor) ** k * ((self.power + 1) / (self.power + 1 + k))


def far_cap(anchor: float, rungs: Array, logs: Array) -> Cap | None:
    """The tail beyond the last rung of a ladder that runs towards infinity."""
    last, earlier, earliest = logs[[-1, -1 - BASELINE, -1 - 2 * BASELINE]].tolist()
    if not math.isfinite(last + earlier + earliest):
        return None
    power, second = ((last - earlier) / BASELINE, (earlier - earliest) / BASELINE)
    return Cap(anchor, rungs[-1], True, power / LOG_RUNG, abs(power - second) / LOG_RUNG, last)


def near_cap(anchor: float, rungs: Array, logs: Array) -> Cap | None:
    """The spike between an anchor and the first rung of its ladder, if there is one."""
    first = logs[:4].tolist()
    if not abs(sum(first)) < 1e12:  # beyond this, rounding would pass for a slope
        return None
    # Fit c + power·log(d) + slope·d, so that a sharp likelihood does not bend the power.
    rises = [first[i + 1] - first[i] for i in range(3)]
    power, second = ((4 * rises[i] - rises[i + 1]) / (3 * LOG_RUNG) for i in (0, 1))
    if power > -1e-3:
        return None
    if anchor == 0 and len(logs) > BASELINE:
        second = (first[0] - logs[BASELINE]) / (-BASELINE * LOG_RUNG)
    bend = (rises[1] - rises[0]) / 9
    correction = special.hyp1f1(1, power + 2, -bend) if power > -1 and abs(bend) < 50 else 1.0
    return Cap(anchor, rungs[0], False, power, abs(power - second), first[0] + math.log(correction))
