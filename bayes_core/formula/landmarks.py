"""Where a formula can have a spike, a kink or a pole, read from its parts.

No sampling finds the needle in 1 + 1e9*exp(-((theta - 0.3)/1e-9)^2), but theta - 0.3 changes sign
there. So the zeros and turning points of the formula's inner parts are its landmarks.
"""

import ast
import math
from collections.abc import Iterator

import numpy as np

from bayes_core.errors import BayesError
from bayes_core.formula.evaluate import (
    Compiled,
    Number,
    compile_formula,
    logged,
    occurrences,
    plain,
)
from bayes_core.numeric.arrays import Array, Indices, subdivide, subdivide_floats

MAX_LANDMARKS = 64
MAX_WORK = 20_000_000  # nodes of the formula times points: about a third of a second
_MAGNITUDES = np.concatenate([10.0 ** np.arange(-99, 100), np.geomspace(1e-4, 1e8, 400)])
_NEAR = 4.0 ** -np.arange(1, 22)


def survey_grid(lo: float, hi: float, landmarks: list[float]) -> Array:
    """Points of every magnitude, spread over the range and crowded towards its landmarks."""
    start, end = max(lo, min(hi, 0) - 100), min(hi, max(lo, 0) + 100)
    even = np.linspace(*((lo, hi) if math.isfinite(hi - lo) else (start, end)), 1025)
    marks = np.array([point for point in (lo, hi, *landmarks) if math.isfinite(point)])[:, None]
    close = (marks * (1 + np.concatenate([_NEAR, -_NEAR]))).ravel()
    grid = np.unique(np.concatenate([_MAGNITUDES, -_MAGNITUDES, even, close]))
    return np.asarray(grid[(grid > lo) & (grid < hi)])


class _Budget:
    """The search grows with the square of a formula's length, so its work is counted."""

    left = MAX_WORK

    def charging(self, part: ast.expr) -> Compiled:
        function = compile_formula(part)
        size = sum(isinstance(node, ast.expr) for node in ast.walk(part))

        def charged(x: Array) -> Number:
            self.left -= size * (x.size + 300)  # a call itself costs as much as 300 points
            if self.left < 0:
                raise BayesError("The formula is too intricate to be searched for its peaks.")
            return function(x)

        return charged


def find_landmarks(tree: ast.expr, lo: float, hi: float) -> tuple[list[float], bool]:
    """The landmarks nearest to zero, and whether that is all of them."""
    found: list[float] = []
    budget = _Budget()
    for part, zeros_matter in _watched(tree) if occurrences(tree) else ():
        function = budget.charging(part)
        if _linear(part):
            at_zero, at_one = plain(function(np.array([0.0, 1.0])))
            guess = -at_zero / (at_one - at_zero)
            if np.isfinite(guess) and plain(function(np.array([guess])))[0] == 0:
                found += [float(guess)] * zeros_matter
                continue
        grid = survey_grid(lo, hi, found[:MAX_LANDMARKS])
        sign, log = logged(function(grid))
        if zeros_matter:
            found += _zeros(function, grid, np.broadcast_to(sign, grid.shape))
        if occurrences(part) > 1 or _waves(part):  # otherwise it turns only at an inner zero
            found += _turns(function, grid, log)
    inside = sorted({point for point in found if lo < point < hi}, key=abs)
    return inside[:MAX_LANDMARKS], len(inside) <= MAX_LANDMARKS


def _watched(node: ast.expr) -> Iterator[tuple[ast.expr, bool]]:
    """The parts to search, innermost first, each with whether its zeros matter."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.expr) and occurrences(child):
            yield from _watched(child)
    match node:
        case ast.BinOp(left, ast.Add() | ast.Sub(), right):
            yield from ((side, False) for side in (left, right) if occurrences(side) > 1)
            yield node, True
        case ast.Call(ast.Name("exp"), [power]) | ast.BinOp(_, ast.Pow(), power):
            if occurrences(power) > 1:
                yield power, False
        case ast.Call(ast.Name("sin" | "cos" | "log" | "log10" | "logit")):
            yield node, True
        case ast.Call(ast.Name("min" | "max"), [left, right]):
            yield ast.BinOp(left, ast.Sub(), right), True
        case ast.Compare(first, _, others):
            for left, right in zip([first, *others], others, strict=False):
                if occurrences(left) or occurrences(right):
                    yield ast.BinOp(left, ast.Sub(), right), True


def _linear(node: ast.expr) -> bool:
    match node:
        case ast.UnaryOp(_, operand):
            return _linear(operand)
        case ast.BinOp(left, ast.Add() | ast.Sub(), right):
            return _linear(left) and _linear(right)
        case ast.BinOp(left, ast.Mult() | ast.Div(), right) if not occurrences(right):
            return _linear(left)
        case ast.BinOp(left, ast.Mult(), right) if not occurrences(left):
            return _linear(right)
    return isinstance(node, ast.Name) or not occurrences(node)


def _waves(node: ast.expr) -> bool:
    return any(isinstance(each, ast.Name) and each.id in ("sin", "cos") for each in ast.walk(node))


def _nearest_zero(cells: Indices, grid: Array) -> Indices:
    return cells[np.argsort(np.abs(grid[cells]))[: MAX_LANDMARKS + 1]]


def _zeros(function: Compiled, grid: Array, sign: Array) -> list[float]:
    grid, sign = grid[np.abs(sign) == 1], sign[np.abs(sign) == 1]
    cells = _nearest_zero(np.flatnonzero(sign[1:] != sign[:-1]), grid)
    left, right, rows = grid[cells], grid[cells + 1], np.arange(len(cells))
    for _ in range(11 if len(cells) else 0):
        x = subdivide_floats(left, right, 64)
        changed = (logged(function(x)).sign != sign[cells, None]).argmax(axis=1)
        left, right = x[rows, np.maximum(changed - 1, 0)], x[rows, changed]
        if (right <= np.nextafter(left, np.inf)).all():
            break
    return [float(point) for point in np.where(np.abs(right) < 1e-98, 0, right)]


def _turns(function: Compiled, grid: Array, log: Array) -> list[float]:
    rise = np.nan_to_num(np.diff(log), nan=0.0)
    steps = np.flatnonzero(np.abs(rise) > 1e-12 * (1 + np.nan_to_num(np.abs(log[1:]), posinf=0)))
    reverses = (rise[steps[:-1]] > 0) != (rise[steps[1:]] > 0)
    turning = _nearest_zero(np.flatnonzero(reverses), grid[steps])
    left, right = grid[steps[turning]], grid[steps[turning + 1] + 1]
    upward, rows = np.sign(rise[steps[turning]])[:, None], np.arange(len(turning))
    for _ in range(10 if len(turning) else 0):
        x = subdivide(left, right, 64)
        best = np.nan_to_num(upward * logged(function(x)).log, nan=-np.inf).argmax(axis=1)
        left, right = x[rows, np.maximum(best - 1, 0)], x[rows, np.minimum(best + 1, 64)]
    return [float(point) for point in (left + right) / 2]
