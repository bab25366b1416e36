"""One set of checks that every kind of distribution passes."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from bayes_core import (
    BayesError,
    Beta,
    Binomial,
    BinomialTrials,
    Discrete,
    ExponentialRate,
    Formula,
    Gamma,
    InverseGamma,
    Mixture,
    Normal,
    NormalMean,
    NormalVariance,
    Piecewise,
    PointMass,
    Poisson,
    Truncated,
    WholeNumbers,
    credible_set,
    update,
)
from bayes_core.scipy_prior import as_distribution

TYPED = Formula("exp(theta)", 0, 1)
KINDS = {
    "beta": Beta(4, 8),
    "U-shaped beta": Beta(0.5, 0.7),
    "huge beta": Beta(3e9, 7e9),
    "gamma": Gamma(21, 6),
    "gamma with a pole": Gamma(0.4, 2),
    "inverse gamma": InverseGamma(9, 10),
    "normal": Normal(-5, 2),
    "discrete": Discrete([3, 1, 2.5, 7], [1, 2, 0, 4]),
    "point": PointMass(0.3),
    "mixture": Mixture([2, 3], [Beta(4, 30), Beta(20, 9)]),
    "spike and slab": Mixture([1, 2, 2], [PointMass(0.5), Beta(2, 5), TYPED]),
    "nested mixture": Mixture([1, 2], [Mixture([1, 1], [Normal(0, 1), PointMass(3)]), Gamma(3, 1)]),
    "truncated": Truncated(Normal(0, 1), 40, 41),
    "truncated counts": Truncated(stats.poisson(4), 2, 9),
    "drawn with a gap": Piecewise([0, 1, 2, 3, 5], [1, 0, 0, 2, 0]),
    "formula": TYPED,
    "formula with poles": Formula("theta^-0.5 * (1 - theta)^-0.3", 0, 1),
    "formula with long tails": Formula("(1 + theta^2)^-4"),
    "scipy density": as_distribution(stats.t(9, 1, 2)),
    "scipy density of a rare kind": as_distribution(stats.gumbel_r(1, 2)),
    "scipy counts": as_distribution(stats.poisson(4)),
    "whole numbers": WholeNumbers(Gamma(5, 0.5)),
    "unknown trials": update(stats.poisson(10), BinomialTrials((3, 5), 0.5)).posterior,
    "predicted successes": update(TYPED, Binomial(3, 10)).posterior_predictive(20),
    "predicted from a mixture": update(
        Mixture([1, 1], [PointMass(0.5), TYPED]), Binomial(3, 10)
    ).posterior_predictive(9),
    "predicted count": update(stats.lognorm(1), Poisson(11, 4)).posterior_predictive(2),
    "predicted mean": update(stats.laplace(), NormalMean(1, 4, 2)).posterior_predictive(3),
    "predicted wait": update(stats.lognorm(1), ExponentialRate(20, 30)).posterior_predictive(3),
    "predicted squares": update(InverseGamma(9, 9), NormalVariance(20, 30)).posterior_predictive(5),
}
pytestmark = pytest.mark.parametrize("dist", KINDS.values(), ids=KINDS)


def test_methods_keep_the_shape_of_their_argument(dist):
    grid = np.array([[0.2, 0.4, 0.5], [0.6, 0.7, 0.9]])
    for method in (dist.pdf, dist.logpdf, dist.pmf, dist.cdf, dist.sf, dist.ppf, dist.isf):
        assert method(grid).shape == grid.shape
        assert isinstance(method(0.6), float)
        assert method(0.6) == approx(method(grid)[1, 0], rel=1e-8)
        assert method([]).shape == (0,)
        assert math.isnan(method(math.nan))
    assert dist.rvs((2, 3), 0).shape == (2, 3)
    assert dist.rvs(0).shape == (0,)


def test_the_ends_of_the_line(dist):
    ends = [-math.inf, math.inf]
    assert dist.cdf(ends).tolist() == dist.sf(ends).tolist()[::-1] == [0, 1]
    assert dist.pdf(ends).tolist() == dist.pmf(ends).tolist() == [0, 0]
    assert tuple(dist.ppf([0, 1])) == dist.support()
    assert np.isnan(dist.ppf([-0.1, 1.1])).all()
    assert dist.probability(*ends) == approx(1, abs=1e-9)
    assert dist.probability(0.6, 0.4) == 0


def test_tails_are_complementary_and_ordered(dist):
    x = dist.ppf(np.linspace(0.01, 0.99, 12))
    assert (np.diff(x) >= 0).all()
    assert dist.cdf(x) + dist.sf(x) == approx(np.ones(12), abs=1e-8)


def test_draws_follow_the_distribution_and_the_seed(dist):
    draws, error = dist.rvs(40_000, 1), 5 / math.sqrt(40_000)
    assert np.array_equal(draws, dist.rvs(40_000, 1))
    x = dist.ppf([0.05, 0.3, 0.6, 0.95])
    assert (draws[:, None] <= x).mean(axis=0) == approx(dist.cdf(x), abs=error / 2)
    assert draws[:10_000].mean() == approx(dist.mean(), abs=2 * error * dist.std() + 1e-12)
    assert draws.std() == approx(dist.std(), rel=2 * error, abs=1e-12)
    assert (dist.pdf(draws[:50]) + dist.pmf(draws[:50]) > 0).all()


@pytest.mark.parametrize("kind", ["equal", "lower", "upper", "hpd"])
def test_a_credible_set_holds_the_mass_that_it_states(dist, kind):
    found = credible_set(dist, 0.9, kind)
    assert sum(dist.probability(*piece) for piece in found.pieces) == approx(found.mass, abs=1e-7)
    assert found.mass > 0.9 - 1e-9


def test_nothing_is_more_probable_than_the_mode(dist):
    x, mode = dist.ppf(np.linspace(0.01, 0.99, 12)), dist.highest_modes()[0]
    height = dist.pmf if len(dist.atoms()[0]) else dist.pdf
    assert height(mode) >= height(x).max() * (1 - 1e-9)
    assert mode in dist.modes()


def test_bad_arguments_are_refused(dist):
    calls = [
        *(lambda level=level: dist.hpd(level) for level in (0, 1, 95, math.nan, None, "0.9")),
        *(lambda level=level: dist.interval(level) for level in (0, 1, math.nan, "most")),
        *(lambda size=size: dist.rvs(size) for size in (-1, 2.5, "ten", 10**30)),
        lambda: dist.rvs(1, -1),
        lambda: dist.cdf("half"),
        lambda: dist.probability(math.nan, 1),
    ]
    for call in calls:
        with pytest.raises(BayesError):
            call()
