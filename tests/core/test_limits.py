"""Every limit, on both sides; and bad input of any type gets a BayesError."""

import math

import numpy as np
import pytest
from scipy import stats

import bayes_core as core
from bayes_core import BayesError, Beta, Binomial, Formula, Gamma, Normal, Poisson, update

TYPED = Formula("exp(theta)", 0, 1)


def zigzag(peaks):
    return Formula(f"2 + sin({2 * math.pi * peaks} * theta)", 0, 1)


# What to call, the last value that it takes, and the first that it refuses.
LIMITS = {
    "largest shape": (lambda v: Beta(v, 1), 1e11, 1.01e11),
    "smallest shape": (lambda v: Gamma(v, 1), 1e-6, 0.99e-6),
    "shape of zero": (lambda v: core.InverseGamma(v, 1), 0, -1e-9),
    "largest rate": (lambda v: Gamma(1, v), 1e50, 1.01e50),
    "smallest sd": (lambda v: Normal(0, v), 1e-50, 0.99e-50),
    "lowest mean": (lambda v: Normal(v, 1), -1e50, -1.01e50),
    "listed value": (lambda v: core.Discrete([0, v], [1, 1]), 1e50, 1.01e50),
    "end of a range": (lambda v: Formula("1", 0, v), 1e50, 1.01e50),
    "trials": (lambda v: update(TYPED, Binomial(v // 3, v)), 10**10, 10**10 + 1),
    "successes": (lambda v: Binomial(v, 10), 10, 11),
    "count": (lambda v: Poisson(v, 1), 10**10, 10**10 + 1),
    "exposure": (lambda v: Poisson(1, v), 1e-50, 0),
    "posterior shape": (lambda v: update(Beta(1e11 - 5, 1), Binomial(v, v)), 5, 6),
    "highest chance": (lambda v: core.BinomialTrials(3, v), 1, 1.001),
    "lowest chance": (lambda v: core.BinomialTrials(3, v), 1e-5, 0.99e-5),
    "knots": (lambda v: core.Piecewise(np.arange(v), np.ones(v)), 2000, 2001),
    "fewest knots": (lambda v: core.Piecewise(np.arange(v), np.ones(v)), 2, 1),
    "formula's length": (lambda v: Formula("theta".ljust(v), 0, 1), 300, 301),
    "formula's depth": (lambda v: Formula("+".join("x" * (v + 1)), 0, 1), 60, 61),
    "formula's jumps": (lambda v: Formula(f"sin(pi * {v + 0.5} * theta) > 0", 0, 1), 15, 70),
    "formula's work": (
        lambda v: Formula("+".join(f"sin({k}x)^2" for k in range(1, v)), 0, 30),
        5,
        25,
    ),
    "peaks": (lambda v: zigzag(v).modes(), 900, 1100),
    "cells": (zigzag, 900, 100_000),
    "narrowest peak": (lambda v: Formula(f"exp(-((theta - 1)/{v})^2)"), 1e-7, 1e-11),
    "listed counts": (lambda v: core.WholeNumbers(Formula("1", 1, v)).mean(), 10**6, 10**6 + 1),
    "listed predictions": (
        lambda v: update(TYPED, Binomial(0, 0)).prior_predictive(v).modes(),
        1200,
        10_001,
    ),
    "predicted count": (
        lambda v: update(Gamma(1e4, 1), Poisson(0, 0)).prior_predictive(v).ppf([0.1, 0.9]),
        9e5,
        2e6,
    ),
    "draws": (lambda v: Normal(0, 1).rvs(v, 0), 10**7, 10**7 + 1),
    "highest level": (TYPED.hpd, 1 - 1e-12, 1),
    "lowest level": (TYPED.hpd, 1e-12, 0),
}


@pytest.mark.parametrize(("call", "last", "first"), LIMITS.values(), ids=LIMITS)
def test_a_limit_on_both_sides(call, last, first):
    assert call(last) is not None
    with pytest.raises(BayesError):
        call(first)


FIT = update(Beta(1, 1), Binomial(3, 10))
# Each public call with sound arguments, which are spoilt one at a time.
CALLS = [
    (Beta, 1, 2), (Gamma, 1, 2), (core.InverseGamma, 1, 2), (Normal, 0, 1), (core.PointMass, 0.5),
    (core.Discrete, [1, 2], [1, 1]), (core.Piecewise, [1, 2], [1, 1]), (core.Mixture, [1], [TYPED]),
    (core.Truncated, Normal(0, 1), 0, 1), (Formula, "theta", 0, 1), (core.WholeNumbers, TYPED),
    (Binomial, 3, 10), (Poisson, 3, 2), (core.NormalMean, 1, 2, 3), (core.NormalVariance, 1, 2),
    (core.ExponentialRate, 1, 2), (core.ExponentialMean, 1, 2), (core.BinomialTrials, 3, 0.5),
    (Binomial.from_values, [0, 1]), (Poisson.from_values, [1, 2]),
    (core.NormalMean.from_values, [1], 2),
    (core.NormalVariance.from_values, [1], 2), (core.ExponentialRate.from_values, [1]),
    (core.BinomialTrials.from_values, [1, 2], 0.5),
    (update, TYPED, FIT.data), (core.jeffreys, FIT.data), (core.elicit, Beta, {0.5: 0.3, 0.9: 0.5}),
    (FIT.prior_predictive, 5), (FIT.data.confidence_interval, 0.9),
    (core.LinearLoss, 2), (core.ZeroOneLoss, 0.1), (core.SquaredLoss().best_guess, TYPED),
    (core.credible_set, TYPED, 0.9, "hpd"), (core.log_split, TYPED, 0.1, 0.2),
    (core.log_range_factor, FIT, 0.1, 0.2), (core.log_point_factor, FIT, 0.5),
]  # fmt: skip
SPOILT = [None, "three", math.nan, 10**400, 1j, object(), np.ones((2, 2)) / 3, [math.nan], {1: "x"}]


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call[0].__qualname__)
def test_an_argument_of_the_wrong_kind_is_refused(call):
    function, *sound = call
    function(*sound)
    for i in range(len(sound)):
        for bad in SPOILT:
            with pytest.raises(BayesError):
                function(*sound[:i], bad, *sound[i + 1 :])


@pytest.mark.parametrize(
    "prior",
    [
        stats.norm(0, -1),
        stats.t([1, 2]),
        stats.t,
        stats.multivariate_normal(),
        stats.t(3, math.inf),
    ],
)
def test_an_unusable_scipy_prior_is_refused(prior):
    with pytest.raises(BayesError):
        update(prior, core.NormalMean(0, 1, 1))
