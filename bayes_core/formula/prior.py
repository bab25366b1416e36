import ast
import math

import numpy as np

from bayes_core.errors import BayesError, Impossible, ordered_range
from bayes_core.formula.evaluate import Compiled, compile_formula, logged
from bayes_core.formula.landmarks import find_landmarks, survey_grid
from bayes_core.formula.reader import read_formula
from bayes_core.numeric.arrays import Array, quietly
from bayes_core.numeric.kernel import Kernel
from bayes_core.numerical import Numerical


class Formula(Numerical):
    """Density proportional to a formula in `theta` on [lo, hi]; improper if its area is infinite.

    >>> round(Formula("theta^2", 0, 1).mean(), 9)
    0.75
    """

    @quietly
    def __init__(self, text: str, lo: float = -math.inf, hi: float = math.inf) -> None:
        self.text, self.tree = text, read_formula(text)
        self.lo, self.hi = ordered_range(lo, hi)
        function = compile_formula(self.tree)

        def log(x: Array) -> Array:
            sign, logs = logged(function(x))
            if not isinstance(sign, int):
                logs = np.where(sign < 0, -np.inf, logs)  # a zero that rounded to just below
            return np.asarray(logs) if np.ndim(logs) else np.full(x.shape, logs)

        landmarks, complete = find_landmarks(self.tree, self.lo, self.hi)
        _require_density(function, self.lo, self.hi, landmarks)
        jumps = any(isinstance(node, ast.Compare) for node in ast.walk(self.tree))
        if not complete and (jumps or _spiky(log(np.array(landmarks)), log, np.array(landmarks))):
            raise BayesError("The formula has too many sharp features to be integrated accurately.")
        kernel = Kernel(log, self.lo, self.hi, tuple(landmarks), tuple(landmarks) * jumps)
        try:
            super().__init__(kernel, f"Formula({text!r}, {self.lo:g}, {self.hi:g})")
        except Impossible:
            raise BayesError("The formula is zero everywhere, so it is not a density.") from None


def _spiky(heights: Array, log: Compiled, landmarks: Array) -> bool:
    """Whether the landmarks that were kept are needles, as those left out would be too."""
    step = np.ptp(landmarks) / len(landmarks) / 20
    return bool((heights - np.maximum(log(landmarks - step), log(landmarks + step)) > 1).any())


def _require_density(function: Compiled, lo: float, hi: float, landmarks: list[float]) -> None:
    marks = np.sort(landmarks)
    x = np.concatenate([survey_grid(lo, hi, landmarks), marks, (marks[1:] + marks[:-1]) / 2])

    def faults(x: Array) -> Array:
        sign, logs = np.broadcast_arrays(*logged(function(x)), x)[:2]
        negative = (sign < 0) & (logs > -np.inf)
        return np.select([np.isnan(sign + logs), logs == np.inf, negative], [1, 2, 3], 0)

    x = x[faults(x) > 0]
    # At a single point it is rounding, a pole or 0/0; on both sides too, it is a fault.
    for nudge in (1 - 1e-7, 1 + 1e-7) if len(x) else ():
        x = x[(faults(x * nudge) > 0) & (x != 0) & (x * nudge > lo) & (x * nudge < hi)]
    if len(x):
        where = x[np.abs(np.log(np.abs(x) / 0.3)).argmin()]
        fault = ["undefined", "too large to compute", "negative"][
            int(faults(np.array([where]))[0]) - 1
        ]
        raise BayesError(
            f"The formula is {fault} at θ = {where:.6g}. "
            f"A density must be a number, zero or more, from {lo:g} to {hi:g}."
        )
