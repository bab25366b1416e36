"""The polynomial through a cell's nodes: its integral gives a cdf with no call to the kernel."""

import numpy as np
from numpy.polynomial import polynomial

from bayes_core.numeric.arrays import Array
from bayes_core.numeric.cells import NODES, ORDER

# From heights at the nodes to the integral from the cell's left end, per unit of width,
# in falling powers of u, which runs from -1 to 1 across the cell.
_FROM_HEIGHTS = np.linalg.inv(polynomial.polyvander(2 * NODES - 1, ORDER - 1))
INTEGRATE = np.array(
    polynomial.polyint(_FROM_HEIGHTS, lbnd=-1, scl=0.5)[::-1].T, np.float64, order="C"
)


def area_up_to(integrals: Array, share: Array) -> Array:
    """Each row's integral over that share of its cell's width."""
    return np.asarray(np.einsum("ij,ij->i", integrals, np.vander(2 * share - 1, ORDER + 1)))


def share_holding(integral: list[float], area: float, guess: float) -> float | None:
    """The inverse of `area_up_to` for one cell, in plain floats; None if Newton's method fails."""
    u = 2 * guess - 1
    for _ in range(12):
        value = slope = 0.0
        for coefficient in integral:
            slope = slope * u + value
            value = value * u + coefficient
        if not slope > 0:
            return None
        step = (value - area) / slope
        u = min(max(u - step, -1), 1)
        if abs(step) < 1e-7 * (1 - abs(u)):
            return (u + 1) / 2
    return None
