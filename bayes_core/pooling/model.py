"""The counts and hyperpriors, checked, with identical rows merged."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from numbers import Real

import numpy as np

from bayes_core.errors import BayesError
from bayes_core.families import Gamma, Normal
from bayes_core.pooling.logs import Floats, Indices

MAX_GROUPS = 2_000
MAX_TRIALS = 1_000_000_000


@dataclass(frozen=True)
class Model:
    successes: Floats  # of each distinct row
    trials: Floats
    repeats: Floats  # how many groups have that row
    row_of_group: Indices
    mu: Normal
    tau: Gamma


def build_model(
    successes: Iterable[object], trials: Iterable[object], mu: Normal, tau: Gamma
) -> Model:
    _check_priors(mu, tau)
    hits, tries = _column(successes, "successes"), _column(trials, "trials")
    if len(hits) != len(tries):
        raise BayesError(
            f"Row {min(len(hits), len(tries)) + 1} is incomplete: there are {len(hits)} counts "
            f"of successes and {len(tries)} of trials."
        )
    if not hits:
        raise BayesError("There must be at least one group.")
    distinct: dict[tuple[int, int], int] = {}
    row_of_group = np.array(
        [
            distinct.setdefault(_checked_row(number, y, n), len(distinct))
            for number, (y, n) in enumerate(zip(hits, tries, strict=True), start=1)
        ]
    )
    y, n = np.array(list(distinct), dtype=float).T
    return Model(y, n, np.bincount(row_of_group).astype(float), row_of_group, mu, tau)


def _column(values: Iterable[object], name: str) -> list[object]:
    try:
        column = list(islice(values, MAX_GROUPS + 1))
    except TypeError:
        raise BayesError(f"The {name} must be a list with one count for each group.") from None
    if len(column) > MAX_GROUPS:
        raise BayesError(f"There can be at most {MAX_GROUPS:,} groups.")
    return column


def _checked_row(number: int, successes: object, trials: object) -> tuple[int, int]:
    y = _count(successes, f"Row {number}: successes")
    n = _count(trials, f"Row {number}: trials")
    if y > n:
        raise BayesError(f"Row {number}: successes ({y:,}) cannot exceed trials ({n:,}).")
    return y, n


def _count(value: object, label: str) -> int:
    if value is not None and not isinstance(value, Real | Decimal):
        raise BayesError(f"{label} must be a number.")
    try:
        count = math.nan if value is None else float(value)
    except OverflowError:
        count = math.inf
    if math.isnan(count):
        raise BayesError(f"{label} cannot be blank.")
    if not 0 <= count <= MAX_TRIALS:
        raise BayesError(f"{label} must be from 0 to {MAX_TRIALS:,}, not {count:.12g}.")
    if not count.is_integer():
        raise BayesError(f"{label} must be a whole number, not {count:.12g}.")
    return int(count)


def _check_priors(mu: Normal, tau: Gamma) -> None:
    for name, prior, family in (("mu", mu, Normal), ("tau", tau, Gamma)):
        if not isinstance(prior, family):
            raise BayesError(f"The prior for {name} must be a {family.__name__} distribution.")
        if not prior.proper:
            raise BayesError(
                f"The prior for {name} must be proper, since an improper one can leave this model "
                "with no posterior. Normal(0, 1000) and Gamma(0.001, 0.001) are vague but proper."
            )
    for name, value, lo, hi in (
        ("mean of the prior for mu", mu.mu, -100.0, 100.0),
        ("standard deviation of the prior for mu", mu.sigma, 1e-6, 1e6),
        ("shape of the prior for tau", tau.shape, 1e-6, 1e6),
        ("rate of the prior for tau", tau.rate, 1e-9, 1e9),
    ):
        if not lo <= value <= hi:
            raise BayesError(f"The {name} must be from {lo:g} to {hi:g}, not {value:g}.")
