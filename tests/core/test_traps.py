"""Faults that users have met in tools of this kind, each with the right value."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from bayes_core import (
    BayesError,
    Beta,
    Binomial,
    Discrete,
    Formula,
    Impossible,
    Mixture,
    Normal,
    NormalMean,
    PointMass,
    credible_set,
    elicit,
    log_point_factor,
    log_split,
    update,
)


def test_with_no_data_the_posterior_is_the_prior():
    fit = update(Beta(2, 2), Binomial(0, 0))
    assert fit.posterior == Beta(2, 2)
    assert fit.posterior.interval(0.95) == approx(stats.beta(2, 2).interval(0.95))
    assert fit.log_evidence == 0


@pytest.mark.parametrize("prior", [Beta(0.5, 0.5), Formula("1/sqrt(theta*(1 - theta))", 0, 1)])
def test_a_u_shaped_hpd_set_has_two_pieces_inside_the_support(prior):
    edge = math.sin(0.475 * math.pi / 2) ** 2  # 0.4608
    assert np.ravel(prior.hpd(0.95)) == approx([0, edge, 1 - edge, 1], rel=1e-6, abs=0)


@pytest.mark.parametrize("prior", [Beta(1, 1), Formula("1", 0, 1)])
def test_a_flat_hpd_set_says_that_it_is_not_unique(prior):
    found = credible_set(prior, 0.95, "hpd")
    assert not found.unique
    assert found.length == approx(0.95)


@pytest.mark.parametrize("prior", [Beta(1, 1), Formula("1", 0, 1)])
def test_both_kinds_of_interval_after_no_successes(prior):
    posterior = update(prior, Binomial(0, 10)).posterior
    assert credible_set(posterior, 0.95, "hpd").pieces[0] == approx((0, 1 - 0.05 ** (1 / 11)))
    assert credible_set(posterior, 0.95).pieces[0] == approx((0.0023, 0.2849), abs=5e-5)


@pytest.mark.parametrize("kind", ["equal", "hpd"])
def test_a_discrete_interval_states_its_true_mass(kind):
    found = credible_set(Discrete([0, 1, 2], [1, 2, 1]), 0.9, kind)
    assert (found.pieces, found.mass) == (((0, 2),), approx(1))


def test_the_probability_of_a_range():
    assert np.exp(log_split(Beta(2, 2), 0.4, 0.6)) == approx([0.352, 0.296, 0.352], rel=1e-12)


def test_a_flat_prior_predicts_equal_heights():
    future = update(Beta(1, 1), Binomial(0, 0)).prior_predictive(200)
    assert future.pmf(np.arange(201)) == approx(np.full(201, 1 / 201), rel=1e-12)
    assert future.modes() == ()


def test_a_lopsided_density_is_finite_and_never_negative():
    x, lopsided = np.linspace(0, 1, 100_001), Beta(9999, 1)
    assert lopsided.pdf(x) == approx(9999 * x**9998, rel=1e-9, abs=1e-300)
    assert lopsided.interval(0.95) == approx(np.array([0.025, 0.975]) ** (1 / 9999), rel=1e-12)


def test_an_infinite_density_is_infinite_only_at_its_poles():
    assert Beta(0.5, 0.5).pdf([0, 0.5, 1]) == approx([math.inf, 2 / math.pi, math.inf])


@pytest.mark.parametrize("prior", [Normal(0, 1), Formula("exp(-theta^2/2)")])
def test_a_posterior_far_from_its_prior_is_found(prior):
    posterior = update(prior, NormalMean(80, 10_000, 1)).posterior
    assert (posterior.mean(), posterior.var()) == approx((800_000 / 10_001, 1 / 10_001), rel=1e-9)


def test_an_answer_does_not_depend_on_what_was_asked_before():
    prior = Formula("exp(theta)", 0, 1)

    def figures(successes):
        posterior = update(prior, Binomial(successes, 10)).posterior
        return posterior.mean(), posterior.interval(0.95), posterior.hpd(0.95)

    first, other, again = figures(3), figures(9), figures(3)
    assert first == again != other


def test_a_small_probability_is_never_rounded_to_zero():
    assert Beta(1, 100).probability(0.9, 1) == approx(0.1**100, rel=1e-9, abs=0)
    assert Formula("(1 - theta)^99", 0, 1).probability(0.9, 1) == approx(1e-100, rel=1e-6, abs=0)


def test_conflict_flips_the_weights():
    shapes = [(1.05, 1.95), (44, 7.76)]
    posterior = update(
        Mixture([0.1, 0.9], [Beta(*ab) for ab in shapes]), Binomial(12, 30)
    ).posterior
    joint = np.array([0.1, 0.9]) * [stats.betabinom(30, *ab).pmf(12) for ab in shapes]
    assert posterior.weights == approx(joint / joint.sum(), rel=1e-9)
    assert posterior.weights[0] > 0.9


def test_a_weight_of_zero_gives_the_other_components_answer():
    posterior = update(Mixture([1, 0], [Beta(2, 3), Beta(9, 1)]), Binomial(3, 10)).posterior
    alone = Beta(5, 10)
    assert posterior.weights == (1, 0)
    assert (posterior.mean(), posterior.hpd(0.9)) == (alone.mean(), alone.hpd(0.9))
    assert posterior.highest_modes() == alone.modes()


def test_data_can_rule_out_a_point_mass():
    assert update(
        Mixture([1, 1], [PointMass(1), Beta(1, 1)]), Binomial(9, 10)
    ).posterior.weights == (0, 1)
    with pytest.raises(Impossible, match="No posterior exists"):
        update(PointMass(1), Binomial(9, 10))


def test_a_run_of_successes_first_passes_a_factor_of_ten_at_seven():
    factors = [math.exp(-log_point_factor(update(Beta(1, 1), Binomial(n, n)), 0.5)) for n in (6, 7)]
    assert factors == approx([64 / 7, 16], rel=1e-12)


def test_three_quantiles_that_no_beta_has_get_the_best_fit():
    asked = {0.1: 0.1, 0.5: 0.15, 0.9: 0.9}

    def miss(a, b):
        scores = stats.norm.ppf([stats.beta.cdf(list(asked.values()), a, b), list(asked)])
        return (np.diff(scores, axis=0) ** 2).sum()

    found = elicit(Beta, asked)
    nearby = [miss(found.a * i, found.b * j) for i in (0.99, 1.01) for j in (0.99, 1, 1.01)]
    assert 0.1 < miss(found.a, found.b) < min(nearby)


def test_huge_shapes_are_refused_with_the_limit():
    with pytest.raises(BayesError, match=r"limit is 1e\+11"):
        Beta(1e16, 1e16)
