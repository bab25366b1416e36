"""A prior typed as a formula."""

from bayes_core.formula.prior import Formula
from bayes_core.formula.reader import FUNCTIONS, MAX_LENGTH, read_formula

__all__ = ["FUNCTIONS", "MAX_LENGTH", "Formula", "read_formula"]
