"""Modes, HPD sets, losses, Bayes factors and elicitation, against values worked by other means."""

import math
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import mpmath as mp
import numpy as np
import pytest
from pytest import approx
from scipy import integrate, optimize, stats

from bayes_core import (
    BayesError,
    Beta,
    Binomial,
    Discrete,
    Formula,
    Gamma,
    InverseGamma,
    LinearLoss,
    Mixture,
    Normal,
    Piecewise,
    PointMass,
    SquaredLoss,
    Truncated,
    ZeroOneLoss,
    credible_set,
    elicit,
    log_point_factor,
    log_range_factor,
    log_split,
    update,
)
from bayes_core.lazy import lazy

TWINS = Mixture([1, 1], [Normal(-2, 1), Normal(2, 1)])


@pytest.mark.parametrize(
    ("dist", "modes", "highest"),
    [
        (Piecewise([0, 1, 2, 3, 4], [2, 2, 0, 1, 0]), (3,), ()),
        (Piecewise([0, 1, 2, 3, 4], [2, 2, 0, 2, 0]), (3,), ()),
        (Piecewise([0, 1, 2, 3, 4], [2, 2, 0, 3, 0]), (3,), (3,)),
        (Piecewise([0.8, 11.6, 17.6, 18.8, 19.2], [1, 2, 0, 2, 1]), (11.6, 18.8), (11.6, 18.8)),
        (Mixture([1, 1], [Truncated(Beta(1, 1), 0, 0.1), Normal(9, 0.5)]), (9,), ()),
        (Mixture([1, 9], [PointMass(0.2), Beta(1, 1)]), (0.2,), (0.2,)),
        (Mixture([9, 1], [Beta(1, 1), Beta(4, 8)]), (0.3,), (0.3,)),
        (Formula("sin(2*pi*theta)^2", 0, 1), (0.25, 0.75), (0.25, 0.75)),
        (Formula("theta * (theta < 0.6)", 0, 1), (0.6,), (0.6,)),
        (Formula("theta^0.4 * exp(-theta)", 0, math.inf), (0.4,), (0.4,)),
        (Discrete([1, 2, 3, 4], [3, 1, 2, 1]), (1, 3), (1,)),
        (Beta(0.5, 0.5), (0, 1), (0, 1)),
        (Beta(1, 1), (), ()),
    ],
    ids=str,
)
def test_modes_and_plateaus(dist, modes, highest):
    assert dist.modes() == approx(modes)
    assert dist.highest_modes() == approx(highest)


@pytest.mark.parametrize(
    "family", [Beta(4, 8), Beta(1.2, 3e6), Gamma(1.5, 2), InverseGamma(0.7, 3)], ids=str
)
def test_an_hpd_interval_has_equal_heights_at_its_ends(family):
    ((lo, hi),) = family.hpd(0.9)
    assert family.pdf(lo) == approx(family.pdf(hi), rel=1e-8)
    assert family.cdf(hi) - family.cdf(lo) == approx(0.9, rel=1e-9)


@pytest.mark.parametrize("gap", [0.01, 0.5, 1.5])
def test_an_hpd_set_parts_as_soon_as_the_line_passes_a_trough(gap):
    shifted = Mixture([1, 1], [Normal(3.07 - 2, 1), Normal(3.07 + 2, 1)])
    outer = optimize.brentq(lambda x: TWINS.pdf(x) - TWINS.pdf(gap), 2, 9)
    pieces = shifted.hpd(2 * (TWINS.cdf(outer) - TWINS.cdf(gap)))
    assert np.ravel(pieces) - 3.07 == approx([-outer, -gap, gap, outer], abs=1e-6)


def test_an_hpd_set_takes_atoms_first():
    found = credible_set(Mixture([1, 1], [PointMass(9), Normal(0, 1)]), 0.9, "hpd")
    edge = stats.norm.ppf(0.9)
    assert np.ravel(found.pieces) == approx([-edge, edge, 9, 9])
    assert 9 in found and 5 not in found


def test_the_median_of_two_equal_and_distant_halves_lies_between_them():
    assert Mixture([1, 1], [Beta(50, 450), Beta(450, 50)]).median() == approx(0.5, abs=1e-5)
    assert Piecewise([0, 1, 2, 3], [1, 0, 0, 1]).median() == approx(1.5, abs=1e-5)


def test_a_listed_value_forgives_rounding():
    assert Discrete([0.1, 0.3], [1, 3]).pmf([0.1 + 0.2, 0.3 - 0.2]) == approx([0.75, 0.25])


LOSSES = [
    (SquaredLoss(), lambda miss: miss**2),
    (LinearLoss(), abs),
    (LinearLoss(3), lambda miss: max(miss, -3 * miss)),
    (ZeroOneLoss(0.07), lambda miss: abs(miss) > 0.07),
]


@pytest.mark.parametrize(("loss", "cost"), LOSSES, ids=["squared", "absolute", "lopsided", "0-1"])
@pytest.mark.parametrize(
    "dist",
    [
        Beta(4, 8),
        Formula("theta^-0.5", 0, 1),
        Mixture([1, 2, 2], [PointMass(0.5), Beta(3, 20), Beta(20, 3)]),
    ],
    ids=str,
)
def test_expected_loss_and_its_minimum(dist, loss, cost):
    def expected(guess):
        bends = np.clip([guess - 0.07, guess, guess + 0.07], 0, 1)
        smooth = integrate.quad(lambda x: cost(guess - x) * dist.pdf(x), 0, 1, points=bends)[0]
        return smooth + sum(mass * cost(guess - x) for x, mass in zip(*dist.atoms(), strict=True))

    guesses = [-0.2, 0.1, 0.45, 0.9]
    assert loss.expected(dist, guesses) == approx([expected(guess) for guess in guesses], rel=1e-6)
    best = loss.expected(dist, [loss.best_guess(dist)])[0]
    assert best <= loss.expected(dist, np.linspace(0, 1, 2001)).min() + 1e-9


def test_a_shrinking_window_closes_on_the_mode():
    assert ZeroOneLoss(1e-4).best_guess(Beta(4, 8)) == approx(0.3, abs=1e-5)


def test_a_loss_with_no_mean_is_infinite():
    for loss in (SquaredLoss(), LinearLoss()):
        assert loss.expected(Formula("1/(1 + theta^2)"), [0, 1]).tolist() == [math.inf] * 2


@pytest.mark.parametrize("prior", [Beta(2, 2), Formula("theta*(1 - theta)", 0, 1)], ids=str)
def test_bayes_factors(prior):
    fit, after = update(prior, Binomial(3, 10)), stats.beta(5, 9)
    inside = after.cdf(0.6) - after.cdf(0.4)
    assert math.exp(log_range_factor(fit, 0.4, 0.6)) == approx(
        inside / (1 - inside) * 0.704 / 0.296
    )
    assert math.exp(log_point_factor(fit, 0.5)) == approx(after.pdf(0.5) / 1.5)  # Savage-Dickey


def test_a_spike_is_weighed_against_the_rest_of_the_prior():
    fit = update(Mixture([1, 4], [PointMass(0.5), Beta(1, 1)]), Binomial(3, 10))
    assert math.exp(log_point_factor(fit, 0.5)) == approx(120 / 1024 * 11)
    assert np.exp(log_split(fit.prior, 0.5, 0.5)) == approx([0.4, 0.2, 0.4])


@pytest.mark.parametrize("n", [10**4, 10**7, 10**10])
@pytest.mark.parametrize(
    "prior", [Beta(1, 1), Formula("1", 0, 1), Mixture([1, 1], [Beta(1, 1)] * 2)], ids=str
)
def test_probabilities_too_small_for_a_float_keep_their_logs(prior, n):
    _, inside, above = log_split(update(prior, Binomial(0, n)).posterior, 0.4, 0.6)
    assert (inside, above) == approx(((n + 1) * math.log(0.6), (n + 1) * math.log(0.4)), rel=1e-6)


@pytest.mark.parametrize("b", [0.99999, 1.005, 1.329])
def test_a_far_tail_beside_a_root_keeps_its_digits(b):
    x = 1 - np.geomspace(1e-9, 1e-3, 25)
    assert Formula(f"(1 - theta)^{b - 1}", 0, 1).sf(x) == approx((1 - x) ** b, rel=1e-6, abs=0)


def test_a_far_normal_tail_agrees_with_mpmath():
    assert log_split(Normal(0, 1), -1, 500)[2] == approx(float(mp.log(mp.ncdf(-500))), rel=1e-12)


@pytest.mark.parametrize(
    ("prior", "lo", "hi", "reason"),
    [
        (Beta(0, 0), 0.4, 0.6, "improper"),
        (PointMass(0.5), 0.4, 0.6, "certain"),
        (Beta(1, 1), 0.6, 0.4, "reversed"),
    ],
)
def test_a_factor_is_withheld_with_its_reason(prior, lo, hi, reason):
    with pytest.raises(BayesError, match=reason):
        log_range_factor(update(prior, Binomial(3, 10)), lo, hi)


@pytest.mark.parametrize("shares", [(0.5, 0.9), (0.025, 0.975), (0.25, 0.5, 0.75)])
@pytest.mark.parametrize(
    "truth",
    [
        *(Beta(a, b) for a in (0.1, 1, 30, 1e6) for b in (0.3, 5, 1e8)),
        *(Gamma(shape, rate) for shape in (0.05, 2, 1e8) for rate in (1e-20, 3, 1e20)),
        Normal(-7, 1e-3),
    ],
    ids=str,
)
def test_elicitation_recovers_a_prior_from_its_quantiles(truth, shares):
    values = truth.ppf(shares)
    found = elicit(type(truth), dict(zip(shares, values, strict=True)))
    assert found.cdf(values) == approx(shares, abs=1e-6)


@pytest.mark.parametrize(
    ("quantiles", "reason"),
    [
        ({0.5: 0.3}, "at least two"),
        ({0.5: 0.6, 0.9: 0.5}, "out of order"),
        ({0.5: 0.3, 1: 0.5}, "between 0 and 1"),
        ({0.5: 0.3, 0.9: 1.5}, "90% quantile"),
        ({0.1: 0.3, 0.9: 0.3 + 1e-9}, "within the limits"),
    ],
)
def test_quantiles_that_cannot_be_met_get_a_reason(quantiles, reason):
    with pytest.raises(BayesError, match=reason):
        elicit(Beta, quantiles)


def test_one_threads_lazy_value_does_not_hold_up_anothers():
    both_inside = Barrier(2, timeout=30)

    class Slow:
        @lazy
        def place(self):
            return both_inside.wait()

    pair = [Slow(), Slow()]
    with ThreadPoolExecutor(2) as threads:
        assert sorted(threads.map(lambda slow: slow.place, pair)) == [0, 1]
    assert {slow.place for slow in pair} == {0, 1}  # kept, not computed again
