"""The area under a kernel, for when its log is all that is wanted."""

import math

import numpy as np

from bayes_core.errors import Impossible
from bayes_core.numeric.arrays import log_sum, quietly
from bayes_core.numeric.kernel import Kernel
from bayes_core.numeric.scan import scan
from bayes_core.numeric.table import SHALLOW, Table

# Below this, a rough sum gives the log area to better than a millionth of itself.
ASTRONOMIC = -3e8


@quietly
def log_area(kernel: Kernel, negligible: float = ASTRONOMIC) -> float:
    """Accurate relative to its own size, so a tail too steep to tabulate still has one.

    A log area below `negligible` is only estimated.
    """
    try:
        found = scan(kernel)
    except Impossible:
        return -math.inf
    top = log_sum(np.maximum(found.logs[1:], found.logs[:-1]) + np.log(np.diff(found.x)))
    if top < negligible:
        return top
    if found.divergence is not None:
        return math.inf
    return Table(kernel, found, SHALLOW, slack=max(1, -top - 750)).log_area
