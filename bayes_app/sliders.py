"""Where a slider stops. Its range is only typical: it stretches to hold any typed value."""

import math
from dataclasses import dataclass
from functools import lru_cache

from bayes_app.wording import exact, plain

MAX_STOPS = 250
_DECADE = (
    *(1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.8, 2, 2.2, 2.4, 2.6, 2.8),
    *(3, 3.3, 3.6, 4, 4.5, 5, 5.5, 6, 6.5, 7, 8, 9),
)
_WIDE_DECADE = (1, 1.2, 1.4, 1.7, 2, 2.4, 2.8, 3.3, 4, 5, 6, 7, 8.5)


def round_up(size: float, steps: tuple[float, ...] = (1, 2, 5, 10)) -> float:
    """The smallest round number that is at least `size`."""
    unit = 10.0 ** math.floor(math.log10(size))
    return next(step for step in steps if step * unit >= size * (1 - 1e-9)) * unit


@dataclass(frozen=True)
class Even:
    lo: float
    hi: float
    whole: bool = False

    def stops(self, value: float, whole: bool) -> list[float]:
        whole = whole or self.whole
        lo = self.lo if value >= self.lo else self.hi - round_up(1.5 * (self.hi - value))
        hi = self.hi if value <= self.hi else self.lo + round_up(1.5 * (value - self.lo))
        if not lo < hi:
            return [lo]
        step = max(round_up((hi - lo) / 160, (1, 2, 2.5, 5, 10)), whole)
        step = math.floor(step) if whole else step
        inner = range(math.ceil(lo / step), math.floor(hi / step) + 1)
        return [lo, *(i * step for i in inner), hi]


@dataclass(frozen=True)
class Ratio:
    """Stops that grow by about the same factor, for a size or a scale."""

    lo: float
    hi: float
    zero: bool = False

    def stops(self, value: float, whole: bool) -> list[float]:
        lo, hi = self.lo, self.hi
        if value > 0 and not lo <= value <= hi:
            middle = round(math.log10(value))
            lo, hi = 10.0 ** (middle - 2), 10.0 ** (middle + 2)
        powers = range(math.floor(math.log10(lo)), math.ceil(math.log10(hi)) + 1)
        steps = _DECADE if len(powers) <= 6 else _WIDE_DECADE
        every = (step * 10.0**power for power in powers for step in steps)
        inside = [round(x) if whole else x for x in every if lo * 0.999 <= x <= hi * 1.001]
        return [0] * self.zero + inside


@dataclass(frozen=True)
class Around:
    """Stops on both sides of the value, for a location that has no natural range."""

    reach: float

    def stops(self, value: float, whole: bool) -> list[float]:
        reach = round_up(max(self.reach, abs(value) * 1e-8), (1, 2.5, 5, 10))
        centre = round(2 * value / reach) * reach / 2
        return Even(centre - reach, centre + reach).stops(value, whole)


@dataclass(frozen=True)
class Listed:
    values: tuple[float, ...]

    def stops(self, value: float, whole: bool) -> list[float]:
        return list(self.values)


Track = Even | Ratio | Around | Listed


@lru_cache(512)
def stops_at(
    track: Track, value: float, whole: bool, lo: float, hi: float
) -> tuple[tuple[str, ...], int]:
    """The stops in the valid range as text, and the place of the value among them."""
    stops = track.stops(value if math.isfinite(value) else 1, whole)
    ordered = sorted({float(plain(stop)) for stop in stops if lo <= stop <= hi} | {value})
    return tuple(map(exact, ordered)), ordered.index(value)
