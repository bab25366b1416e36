"""The highest-density set: lower a water line until enough mass stands above it."""

from dataclasses import dataclass

import numpy as np

from bayes_core.errors import BayesError
from bayes_core.numeric.arrays import Array, subdivide_floats
from bayes_core.numeric.kernel import LogFunction
from bayes_core.numeric.peaks import LEVEL

Pieces = tuple[tuple[float, float], ...]
FAR = 1e4  # stands in for an infinite log density


@dataclass(frozen=True)
class Waterline:
    pieces: Pieces
    height: float  # the density at the line
    unique: bool


def find_waterline(log: LogFunction, cdf: LogFunction, x: Array, mass: float) -> Waterline:
    """The shortest set with the given mass. The density must not turn between the points x."""
    cells = _cells(log, cdf, x[None, :])
    tolerance = 2e-5 * min(mass, 1 - mass)
    if not cells[4].sum() > mass - tolerance:
        raise BayesError("The HPD set reaches beyond the largest number that can be computed.")
    dry: list[Array] = []
    for _ in range(14):
        # Cells that lie wholly above or below every possible line are settled.
        low, high = cells[2:4].min(axis=0), cells[2:4].max(axis=0)
        floor, ceiling = (_line_if_level(ends, cells[4], mass) for ends in (low, high))
        above, open_ = low > ceiling + LEVEL, (low <= ceiling + LEVEL) & (high >= floor - LEVEL)
        dry.append(cells[:2, above])
        mass -= cells[4, above].sum()
        cells, rise = cells[:, open_], (high - low)[open_]
        width, size = cells[1] - cells[0], np.abs(cells[0])
        coarse = (cells[4] > tolerance) | (width > 1e-5 * size) | (rise > 1e-4)
        coarse &= (rise > LEVEL) & (width > 1e-13 * size + 1e-300)
        if not coarse.any() or coarse.sum() > 4000:
            break
        parts = max(4, min(96, 1000 // int(coarse.sum())))
        finer = _cells(log, cdf, subdivide_floats(cells[0, coarse], cells[1, coarse], parts))
        cells = np.concatenate([cells[:, ~coarse], finer], axis=1)
    shore, line, unique = _shore(cells[:, cells[0].argsort()], mass, tolerance)
    pieces = _join(np.concatenate([*dry, shore], axis=1))
    held = np.diff(cdf(pieces))[:, 0]
    # A pole that the data have all but ruled out still stands above any line.
    kept = pieces[held >= 1e-12 * held.max()]
    return Waterline(tuple(map(tuple, kept.tolist())), float(np.exp(line)), unique)


def _cells(log: LogFunction, cdf: LogFunction, edges: Array) -> Array:
    """Rows: left end, right end, the log density at each, and mass."""
    logs = np.minimum(np.maximum(log(edges), -FAR), FAR)
    below = cdf(edges)
    mass = np.maximum(below[:, 1:] - below[:, :-1], 0)
    rows = [edges[:, :-1], edges[:, 1:], logs[:, :-1], logs[:, 1:], mass]
    return np.array(rows).reshape(5, -1)


def _line_if_level(heights: Array, masses: Array, mass: float) -> float:
    order = np.argsort(-heights)
    last = np.searchsorted(masses[order].cumsum(), mass * (1 - 1e-14))
    return float(heights[order[min(int(last), len(order) - 1)]])


def _shore(cells: Array, mass: float, tolerance: float) -> tuple[Array, float, bool]:
    """The dry part of the cells that the line may cross, taking each as a straight slope."""
    left, right, at_left, at_right, masses = cells
    low, high = np.minimum(at_left, at_right), np.maximum(at_left, at_right)
    level = high - low <= LEVEL

    def dry_share(line: float | Array) -> Array:
        bottom, top = low - LEVEL * level, high + LEVEL * level
        return np.asarray(np.minimum(np.maximum((top - line) / (top - bottom), 0), 1))

    lines = np.unique(np.concatenate([low - LEVEL * level, high + LEVEL * level]))[::-1]
    lines = lines[np.linspace(0, len(lines) - 1, 400).astype(int)] if len(lines) > 400 else lines
    line = float(np.interp(mass, dry_share(lines[:, None]) @ masses, lines))
    share = dry_share(line)
    start = np.where(at_left > at_right, 0, 1 - share)
    tied = level & (np.abs(high - line) <= 3 * LEVEL)
    unique = True
    if masses[tied].sum() > 4 * tolerance:  # a plateau at the line: take its middle
        needed = mass - masses[~tied] @ share[~tied]
        spare = max(masses[tied].sum() - needed, 0)
        before = masses[tied].cumsum() - masses[tied]
        start[tied], end = (
            np.clip((edge - before) / (masses[tied] + 1e-300), 0, 1)
            for edge in (spare / 2, spare / 2 + needed)
        )
        share[tied] = end - start[tied]
        unique = spare < tolerance
    ends = [left + (right - left) * start, right - (right - left) * (1 - start - share)]
    return np.array(ends)[:, share > 0], line, unique


def _join(spans: Array) -> Array:
    left, right = spans[:, spans[0].argsort()]
    right = np.maximum.accumulate(right)  # a span of no width may sort after its neighbour
    gaps = np.flatnonzero(left[1:] - right[:-1] > 1e-13 * np.abs(left[1:]))
    starts, ends = left[np.append(0, gaps + 1)], right[np.append(gaps, -1)]
    return np.column_stack([starts, ends])
