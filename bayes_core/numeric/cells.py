"""Adaptive Gauss-Lobatto quadrature, on all cells at once and in logs."""

import numpy as np
from numpy.polynomial import legendre

from bayes_core.errors import BayesError
from bayes_core.numeric.arrays import EPSILON, Array, log_sum, subdivide
from bayes_core.numeric.kernel import Kernel
from bayes_core.numeric.scan import TOO_NARROW, Scan

ORDER = 12
MAX_CELLS = 20_000

# Lobatto nodes include a cell's ends, so a jump or a steep slope cannot hide beside one.
_TOP = legendre.Legendre.basis(ORDER - 1)
_UNIT = np.concatenate([[-1], np.sort(_TOP.deriv().roots().real), [1]])
NODES: Array = (_UNIT + 1) / 2
WEIGHTS: Array = 1 / (ORDER * (ORDER - 1) * _TOP(_UNIT) ** 2)
# The last two Legendre coefficients of a cell's interpolant bound its error.
_LAST_COEFFICIENTS = np.linalg.inv(legendre.legvander(_UNIT, ORDER - 1))[-2:].T


def nodes_in(left: Array, right: Array) -> Array:
    x = left[:, None] + (right - left)[:, None] * NODES
    x[:, -1] = right
    return x


def refine(
    kernel: Kernel, found: Scan, depth: float, slack: float
) -> tuple[Array, Array, Array, Array]:
    """Cells that resolve the kernel down to exp(-depth) of its mass.

    Gives their nodes, the logs there, their log masses and their relative errors.
    `slack` multiplies the rounding noise that is put up with.
    """
    left, right = found.x[:-1], found.x[1:]
    log_width = np.log(right - left)
    for cap in found.caps:
        log_width[left == cap.span[0]] = -np.inf
    most = np.maximum(found.logs[:-1], found.logs[1:]) + log_width
    least = np.minimum(found.logs[:-1], found.logs[1:]) + log_width
    # Far cells with little mass can still hold much of the variance.
    centre = left[least.argmax()]
    moment = next(k for k in (2, 1, 0) if not any(cap.diverges(k) for cap in found.caps))

    def leverage(left: Array, right: Array) -> Array:
        return np.asarray(moment * np.log(np.maximum(right - centre, centre - left)))

    lever = leverage(left, right)
    matters = (most >= least.max() - depth - 5) | (most + lever > (least + lever).max() - 30)
    left, right = left[matters], right[matters]

    kept: list[tuple[Array, ...]] = []
    total, levered_total, cell_count = -np.inf, -np.inf, 0
    while True:
        cell_count += len(left)
        if cell_count > MAX_CELLS:
            raise BayesError("The density wiggles too much to be integrated accurately.")
        x = nodes_in(left, right)
        logs = kernel.finite_log(x)
        log_mass, error, noise = _measure(x, logs)
        noise += kernel.noise
        levered = log_mass + leverage(left, right)
        # An unresolved cell overstates its mass, so only fair readings set the scale.
        fair = error < 0.05
        log_share = log_mass - np.logaddexp(total, log_sum(log_mass[fair]))
        levered_share = levered - np.logaddexp(levered_total, log_sum(levered[fair]))
        log_error = np.log(np.maximum(error - noise, 0))
        split = (log_error + np.maximum(log_share, levered_share) > np.log(1e-7)) | (
            (log_error > np.log(3e-5)) & (log_share > -depth)
        )
        keep = ~split & (log_mass > -np.inf)
        kept.append((x[keep], logs[keep], log_mass[keep], error[keep], noise[keep]))
        total = np.logaddexp(total, log_sum(log_mass[keep]))
        levered_total = np.logaddexp(levered_total, log_sum(levered[keep]))
        if not split.any():
            break
        edges = subdivide(left[split], right[split], 6)
        left, right = edges[:, :-1].ravel(), edges[:, 1:].ravel()

    x, logs, log_mass, error, noise = (np.concatenate(part) for part in zip(*kept, strict=True))
    total = log_sum(np.array([total, *(cap.log_mass for cap in found.caps)]))
    if not np.minimum(error, noise) @ np.exp(log_mass - total) < 2e-6 * slack:
        raise BayesError(TOO_NARROW.format(centre))
    order = x[:, 0].argsort()
    return x[order], logs[order], log_mass[order], error[order]


def _measure(x: Array, logs: Array) -> tuple[Array, Array, Array]:
    """Each cell's log mass, its relative error, and the part of that which rounding explains."""
    top = logs.max(axis=1)
    if not top.max() < np.inf:
        raise BayesError(f"The density is infinite or undefined near {x[~(logs < np.inf)][0]:.6g}.")
    heights = np.exp(logs - np.maximum(top, -1e300)[:, None])
    mean_height = heights @ WEIGHTS
    width = x[:, -1] - x[:, 0]
    error = np.abs(heights @ _LAST_COEFFICIENTS).sum(axis=1) / (mean_height + 1e-300)
    fall = (1 - heights.min(axis=1)) / np.maximum(mean_height, 1e-3)
    noise = 8 * EPSILON * (fall * np.abs(x[:, 0]) + 1e-290) / width + 8 * EPSILON * np.abs(top)
    return top + np.log(mean_height * width), error, noise
