"""A prior drawn as straight lines."""

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.discrete import log_weights, numbers
from bayes_core.errors import BayesError
from bayes_core.numeric.kernel import Kernel
from bayes_core.numerical import Numerical

MAX_KNOTS = 2000


class Piecewise(Numerical):
    """Density proportional to `heights` at `xs`, linear between them and zero outside.

    >>> round(Piecewise([0, 1, 2], [0, 5, 0]).mean(), 9)
    1.0
    """

    def __init__(self, xs: ArrayLike, heights: ArrayLike) -> None:
        knots = numbers("The knots", xs)
        if not 2 <= len(knots) <= MAX_KNOTS:
            raise BayesError(
                f"A drawn prior needs from 2 to {MAX_KNOTS:,} knots, not {len(knots)}."
            )
        if (np.diff(knots) <= 0).any():
            raise BayesError("The knots must increase from left to right.")
        logs = log_weights("The heights", heights, len(knots))
        scaled = np.exp(logs - logs.max())
        self.xs, self.heights = (
            tuple(knots.tolist()),
            tuple(numbers("The heights", heights).tolist()),
        )
        kernel = Kernel(
            lambda x: np.log(np.interp(x, knots, scaled)), self.xs[0], self.xs[-1], breaks=self.xs
        )
        super().__init__(kernel, f"Piecewise({len(knots)} knots)")
