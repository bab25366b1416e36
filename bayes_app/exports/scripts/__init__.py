"""Stand-alone Python and R scripts that compute a fit's figures again and plot its curves.

Both raise BayesError for a prior that has no formula to write down, such as one from scipy.stats.
"""

from bayes_app.exports.scripts.compose import compose
from bayes_app.exports.scripts.python import PYTHON
from bayes_app.exports.scripts.r import R
from bayes_core import Fit

__all__ = ["python_script", "r_script"]


def python_script(fit: Fit, level: float, kind: str, name: str) -> str:
    """Needs numpy and scipy, and plots if it finds matplotlib. `name` labels the axis."""
    return compose(PYTHON, fit, level, kind, name)


def r_script(fit: Fit, level: float, kind: str, name: str) -> str:
    """Needs base R alone. `name` labels the axis."""
    return compose(R, fit, level, kind, name)
