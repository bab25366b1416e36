"""Axis limits depend on the state alone, and snap to round numbers so that they hold still."""

import math
from collections.abc import Iterable

from bayes_app.charts.chart import Axis
from bayes_app.sliders import round_up
from bayes_app.wording import plain

ANYWHERE = (-math.inf, math.inf)


def covering(
    title: str, values: Iterable[float], domain: tuple[float, float] = ANYWHERE, whole: bool = False
) -> Axis:
    finite = [float(value) for value in values if abs(value) < 1e300] or [0.0, 1.0]
    lo, hi = min(finite), max(finite)
    if hi - lo <= 1e-11 * abs(hi) + 1e-200:
        reach = (abs(hi) / 2 or 1) if lo == hi else 1e-11 * abs(hi) + 1e-200
        lo, hi = lo - reach, hi + reach
    if hi - lo > 0.3 * (domain[1] - domain[0]):
        return Axis(title, *domain)
    if lo - domain[0] < 0.35 * (hi - lo):
        lo = domain[0]
    step = max(round_up((hi - lo) / 6), whole)
    lo, hi = math.floor(lo / step + 1e-9) * step, math.ceil(hi / step - 1e-9) * step
    lo, hi = max(lo, domain[0]), min(hi, domain[1])
    return Axis(title, float(plain(lo, 15)), float(plain(hi, 15)), whole)


def up_to(title: str, top: float) -> Axis:
    """From zero, with room for a label above the highest mark."""
    if not 1e-300 < top < 1e300:
        return Axis(title, 0, 1)
    return Axis(title, 0, round_up(1.12 * top, (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)))
