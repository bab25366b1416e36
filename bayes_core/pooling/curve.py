"""A normalised density on the real line, from its tabulated logarithm."""

import numpy as np
from numpy.polynomial import legendre

from bayes_core.lazy import lazy
from bayes_core.pooling.logs import Floats, Indices
from bayes_core.pooling.panels import Panels, resampler

_TINY = 1e-300
_CELLS = 48  # in a panel: so many that the density is nearly exponential across each
_NODES, _WEIGHTS = legendre.leggauss(4)
_CELL_STARTS = np.linspace(-1, 1, _CELLS + 1)[:-1]
_CELL_NODES = (_CELL_STARTS[:, None] + (_NODES + 1) / _CELLS).ravel()
_CELL_WEIGHTS = np.tile(_WEIGHTS, _CELLS)
_NODES_AND_END = np.append(_NODES + 1, 2.0)
_TO_CELL_NODES = resampler(_CELL_NODES)


class Curve:
    def __init__(self, panels: Panels) -> None:
        self.log_total = float(panels.log_totals()[0])
        self.lo, self.hi = float(panels.lo[0]), float(panels.hi[-1])
        self._panels = panels.plus(np.array(-self.log_total))
        self._edges = np.append(panels.at(_CELL_STARTS), self.hi)
        at_nodes = self._node_masses().reshape(-1, len(_NODES))
        masses = at_nodes.sum(axis=1)
        # How far the log density climbs across each cell. It is never 0, to be safe to divide by.
        rise = np.log((at_nodes[:, -1] + _TINY) / (at_nodes[:, 0] + _TINY)) / _NODES[-1]
        self._rise = np.copysign(np.clip(np.abs(rise), 1e-9, 30), rise)
        self._below = np.append(0.0, masses.cumsum())
        self._above = np.append(masses[::-1].cumsum()[::-1], 0.0)

    def quadrature(self) -> tuple[Floats, Floats]:
        """Points and their probabilities, for taking expectations."""
        return self._panels.at(_CELL_NODES).ravel(), self._node_masses()

    def _node_masses(self) -> Floats:
        masses = np.exp(self._panels.values @ _TO_CELL_NODES) * _CELL_WEIGHTS
        masses *= self._panels.width[:, None]
        return np.asarray(masses.ravel() / masses.sum())

    @lazy
    def decay_rates(self) -> tuple[float, float]:
        """How fast the log density is falling at the left and right ends of the table."""
        panels = self._panels
        drop = panels.values[[0, -1], [3, -4]] - panels.values[[0, -1], [0, -1]]
        distance = np.abs(panels.nodes[[0, -1], [3, -4]] - panels.nodes[[0, -1], [0, -1]])
        left, right = np.maximum(drop / distance, 1 / (self.hi - self.lo))
        return float(left), float(right)

    def logpdf(self, x: Floats) -> Floats:
        """Beyond the table, where the mass is negligible, the tails continue as exponentials."""
        inside, cell = self._locate(x)
        rate = np.where(x < inside, *self.decay_rates)
        fall: Floats = rate * np.abs(x - inside)
        return self._panels.evaluate(cell // _CELLS, inside) - fall

    def cdf(self, x: Floats) -> Floats:
        x, cell = self._locate(x)
        mass = self._below[cell] + self._mass(cell, self._edges[cell], x)[0]
        within: Floats = np.minimum(mass, self._below[cell + 1]).clip(0, 1)
        return np.where(x >= self.hi, 1.0, within)

    def sf(self, x: Floats) -> Floats:
        x, cell = self._locate(x)
        mass = self._above[cell + 1] + self._mass(cell, x, self._edges[cell + 1])[0]
        within: Floats = np.minimum(mass, self._above[cell]).clip(0, 1)
        return np.where(x <= self.lo, 1.0, within)

    def ppf(self, q: Floats) -> Floats:
        q = q * self._below[-1]
        cell = np.searchsorted(self._below[1:-1], q)
        lo, hi = self._edges[cell], self._edges[cell + 1]
        wanted = q - self._below[cell]
        share, rise = wanted / (self._below[cell + 1] - self._below[cell] + _TINY), self._rise[cell]
        # Start from the answer for an exponential density, which leaves Newton one or two steps.
        x: Floats = lo + (hi - lo) * np.log1p(share * np.expm1(rise)) / rise
        for _ in range(20):
            mass, density = self._mass(cell, lo, x)
            step = (wanted - mass) / (density + 1e-200)
            x = np.minimum(np.maximum(x + step, lo), hi)
            if not (np.abs(step) > 2e-4 * (hi - lo)).any():
                break
        return x

    def _locate(self, x: Floats) -> tuple[Floats, Indices]:
        x = np.clip(x, self.lo, self.hi)
        return x, np.searchsorted(self._edges[1:-1], x, side="right")

    def _mass(self, cell: Indices, lo: Floats, hi: Floats) -> tuple[Floats, Floats]:
        """The probability of part of a cell, and the density at that part's upper end."""
        half = (hi - lo) / 2
        x = lo[..., None] + half[..., None] * _NODES_AND_END
        density = np.exp(self._panels.evaluate(cell[..., None] // _CELLS, x))
        return half * (density[..., :-1] @ _WEIGHTS), density[..., -1]
