"""Two routes from a kernel to a posterior that a student can follow: its area, and a grid."""

import math
from typing import NamedTuple

import numpy as np

from bayes_app.analysis import Setting
from bayes_core import BayesError, Formula
from bayes_core.numeric.arrays import Array, log_sum

MAX_CELLS = 100_000


class Grid(NamedTuple):
    middles: Array
    masses: Array
    interval: Array  # equal-tailed


def log_area(setting: Setting) -> float:
    """Under the formula as typed, times the likelihood without its constant factor."""
    fit, data = setting.fit, setting.data
    typed = fit.prior.log_area if isinstance(fit.prior, Formula) else 0
    constant = setting.model.algebra.log_constant(data) if data.size else 0
    # The kernel is the same multiple of the posterior everywhere, even if the prior is improper.
    theta = np.asarray(fit.posterior.ppf([0.31, 0.52, 0.73]))
    logs = fit.prior.logpdf(theta) + data.log_likelihood(theta) - fit.posterior.logpdf(theta)
    return float(np.nanmedian(logs)) + typed - constant


def grid_range(setting: Setting) -> tuple[float, float]:
    """All the values that θ can take, unless the posterior fills little of them."""
    (lo, hi), axis = setting.fit.posterior.support(), setting.axis(setting.fit.posterior)
    return (lo, hi) if hi - lo <= 5 * (axis.hi - axis.lo) else (max(lo, axis.lo), min(hi, axis.hi))


def grid(setting: Setting, width: float) -> Grid | None:
    """The kernel at the cells' midpoints, scaled to sum to 1; None if that cannot be done."""
    lo, hi = grid_range(setting)
    if not hi - lo <= width * (MAX_CELLS + 1e-9):
        raise BayesError(f"A grid has at most {MAX_CELLS:,} cells, so this width is too fine.")
    cells = max(math.ceil((hi - lo) / width - 1e-9), 1)
    middles = lo + width * (np.arange(cells) + 0.5)
    logs = np.asarray(setting.fit.posterior.logpdf(middles))
    if not math.isfinite(total := log_sum(logs)):
        return None
    masses, tail = np.exp(logs - total), (1 - setting.level) / 2
    # The last midpoint before the lower tail is passed, and the first after the upper one is.
    first, last = masses.cumsum().searchsorted([tail, 1 - tail], "right")
    return Grid(middles, masses, middles[[max(first - 1, 0), min(last, cells - 1)]])
