"""The real data behind the examples. data/README.md credits them."""

from functools import cache
from pathlib import Path

import numpy as np

from bayes_core.numeric.arrays import Array


@cache
def columns_of(name: str) -> Array:
    path = Path(__file__).with_name("data") / f"{name}.csv"
    return np.loadtxt(path, delimiter=",", skiprows=1, ndmin=2).T


def values_of(name: str) -> Array:
    return np.asarray(columns_of(name)[-1])
