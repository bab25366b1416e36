"""A normalised density on the real line, from its tabulated logarithm."""

from functools import cached_property

import numpy as np
from numpy.polynomial import legendre

from bayes_core.pooling.logs import Floats, Indices
from bayes_core.pooling.panels import Panels, resampler

_CELLS = 48  # in a panel: so many that the density is nearly exponential across each
_NODES, _WEIGHTS = legendre.leggauss(4)
_CELL_STARTS = np.linspace(-1, 1, _CELLS + 1)[:-1]
_CELL_NODES = (_CELL_STARTS[:, None] + (_NODES + 1) / _CELLS).ravel()
_TO_CELL_NODES = resampler(_CELL_NODES)


class Curve:
    def __init__(self, panels: Panels) -> None:
        self.log_total = float(panels.log_totals()[0])
        self.lo, self.hi = float(panels.lo[0]), float(panels.hi[-1])
        self._panels = panels.plus(np.array(-self.log_total))
        self._edges = np.append(panels.at(_CELL_STARTS), self.hi)
        masses = self.quadrature()[1].reshape(-1, len(_NODES)).sum(axis=1)
        self._below = np.append(0.0, masses.cumsum())
        self._above = np.append(masses[::-1].cumsum()[::-1], 0.0)

    def quadrature(self) -> tuple[Floats, Floats]:
        """Points and their probabilities, for taking expectations."""
        weights = self._panels.width[:, None] * np.tile(_WEIGHTS / (2 * _CELLS), _CELLS)
        masses = np.exp(self._panels.values @ _TO_CELL_NODES) * weights
        return self._panels.at(_CELL_NODES).ravel(), masses.ravel() / masses.sum()

    @cached_property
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
        return np.where(x >= self.hi, 1.0, np.minimum(mass, self._below[cell + 1]).clip(0, 1))

    def sf(self, x: Floats) -> Floats:
        x, cell = self._locate(x)
        mass = self._above[cell + 1] + self._mass(cell, x, self._edges[cell + 1])[0]
        return np.where(x <= self.lo, 1.0, np.minimum(mass, self._above[cell]).clip(0, 1))

    def ppf(self, q: Floats) -> Floats:
        q = q * self._below[-1]
        cell = np.searchsorted(self._below[1:-1], q)
        lo, hi = self._edges[cell], self._edges[cell + 1]
        wanted = q - self._below[cell]
        tiny = np.finfo(float).tiny
        x: Floats = lo + (hi - lo) * wanted / (self._below[cell + 1] - self._below[cell] + tiny)
        for _ in range(20):
            mass, density = self._mass(cell, lo, x)
            step = (wanted - mass) / (density + 1e-200)
            x = np.clip(x + step, lo, hi)
            if not (np.abs(step) > 1e-5 * (hi - lo)).any():
                break
        return x

    def _locate(self, x: Floats) -> tuple[Floats, Indices]:
        x = np.clip(x, self.lo, self.hi)
        return x, np.searchsorted(self._edges[1:-1], x, side="right")

    def _mass(self, cell: Indices, lo: Floats, hi: Floats) -> tuple[Floats, Floats]:
        """The probability of part of a cell, and the density at that part's upper end."""
        half = (hi - lo) / 2
        x = lo[..., None] + half[..., None] * np.append(_NODES + 1, 2.0)
        density = np.exp(self._panels.evaluate(cell[..., None] // _CELLS, x))
        return half * (density[..., :-1] @ _WEIGHTS), density[..., -1]
