"""A density up to a constant, with the places where it needs a close look."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from bayes_core.numeric.arrays import Array

LogFunction = Callable[[Array], Array]
EVERYWHERE = (-np.inf, np.inf)
UNDERFLOW = "The answer lies so far into the prior's tail that scipy cannot compute the density."


@dataclass(frozen=True)
class Kernel:
    log: LogFunction
    lo: float
    hi: float
    landmarks: tuple[float, ...] = ()  # where it may peak sharply or be infinite
    breaks: tuple[float, ...] = ()  # where it may jump or kink
    noise: float = 0.0  # rounding in the log, left by constants that have been taken off it
    trusted: tuple[float, float] = EVERYWHERE  # beyond this it underflows, and may be too small

    def times(self, log_factor: LogFunction, landmarks: tuple[float, ...]) -> "Kernel":
        return replace(
            self, log=lambda x: self.log(x) + log_factor(x), landmarks=self.landmarks + landmarks
        )

    def within(self, lo: float, hi: float) -> "Kernel":
        return replace(self, lo=max(lo, self.lo), hi=min(hi, self.hi))

    def finite_log(self, x: Array) -> Array:
        """The log, read just beside any point where it is 0/0 or infinite."""
        logs = self.log(x)
        for floats in (1, 8):  # the formula's own rounding may swallow the smaller step
            if logs.max(initial=-np.inf) < np.inf:
                break
            bad = ~(logs < np.inf)
            at = x[bad]
            nudge = np.maximum(floats * (np.abs(at) - np.nextafter(np.abs(at), 0)), 1e-200)
            logs = logs.copy()
            logs[bad] = self.log(np.where(at + 2 * nudge <= self.hi, at + nudge, at - nudge))
        return logs
