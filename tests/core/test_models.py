"""Families and sampling models, held against scipy.stats."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy import integrate, optimize, stats

from bayes_core import (
    BayesError,
    Beta,
    Binomial,
    BinomialTrials,
    Discrete,
    ExponentialMean,
    ExponentialRate,
    Formula,
    Gamma,
    ImproperPosterior,
    InverseGamma,
    Mixture,
    Normal,
    NormalMean,
    NormalVariance,
    PointMass,
    Poisson,
    Truncated,
    jeffreys,
    update,
)
from bayes_core.scipy_prior import as_distribution

SHARES = [1e-9, 0.025, 0.5, 0.9]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (Beta(0.3, 40), stats.beta(0.3, 40)),
        (Beta(2e4, 3e4), stats.beta(2e4, 3e4)),
        (Gamma(0.3, 4), stats.gamma(0.3, scale=0.25)),
        (Gamma(2e4, 4), stats.gamma(2e4, scale=0.25)),
        (InverseGamma(5, 3), stats.invgamma(5, scale=3)),
        (Normal(-3, 0.2), stats.norm(-3, 0.2)),
        (Truncated(Normal(1, 2), 0, 9), stats.truncnorm(-0.5, 4, 1, 2)),
        *(
            (as_distribution(each), each)
            for each in (stats.t(4, 1, 2), stats.laplace(1, 2), stats.lognorm(0.7, 1, 2))
        ),
        (as_distribution(stats.cauchy(1, 2)), stats.cauchy(1, 2)),
    ],
    ids=lambda each: type(each).__name__,
)
def test_a_distribution_agrees_with_scipys(ours, theirs):
    x = theirs.ppf(SHARES)
    for name, at in (
        ("pdf", x),
        ("cdf", x[1:]),
        ("sf", x),
        ("ppf", SHARES[1:]),
        ("isf", SHARES[1:]),
    ):
        assert getattr(ours, name)(at) == approx(getattr(theirs, name)(at), rel=1e-9, abs=0)
    assert (ours.mean(), ours.var()) == approx(theirs.stats(), rel=1e-9, nan_ok=True)


def test_families_are_immutable_and_equal_by_value():
    assert {Beta(1, 2), Beta(1.0, 2.0), Gamma(1, 2)} == {Beta(1, 2), Gamma(1, 2)}
    assert Gamma(1, 2) != InverseGamma(1, 2)
    with pytest.raises(AttributeError):
        Beta(1, 2).a = 3


def test_scipys_conjugate_families_update_in_closed_form():
    assert update(stats.uniform(), Binomial(3, 10)).posterior == Beta(4, 8)
    assert update(stats.gamma(a=2, scale=0.5), Poisson(3, 1)).posterior == Gamma(5, 3)


# Data, and the statistic's distribution given θ.
MODELS = [
    (Binomial(3, 10), lambda theta: stats.binom(10, theta)),
    (Poisson(3, 4.5), lambda theta: stats.poisson(4.5 * theta)),
    (NormalMean(0.4, 4, 0.6), lambda theta: stats.norm(theta, 0.3)),
    (NormalVariance(2.5, 7), lambda theta: stats.chi2(7, scale=theta)),
    (ExponentialRate(9, 4), lambda theta: stats.gamma(4, scale=1 / theta)),
    (ExponentialMean(2, 4), lambda theta: stats.gamma(4, scale=theta)),
]
each_model = pytest.mark.parametrize(("data", "sampling"), MODELS, ids=[repr(m[0]) for m in MODELS])


def chance(data, sampling, theta):
    dist = sampling(theta)
    return np.exp((dist.logpmf if data.whole_statistic else dist.logpdf)(data.statistic))


@each_model
def test_the_likelihood_is_the_sampling_density(data, sampling):
    theta = np.array([0.1, 0.45, 0.9])
    heights = chance(data, sampling, theta)
    assert np.exp(data.log_likelihood(theta)) == approx(heights, rel=1e-10)
    area = integrate.tanhsinh(lambda x: chance(data, sampling, x), *data.domain).integral
    assert data.likelihood.pdf(theta) == approx(heights / area, rel=1e-8)
    assert data.likelihood.modes() == approx((data.mle,))


@each_model
def test_a_prior_that_is_not_conjugate_agrees_with_quadrature(data, sampling):
    fit = update(stats.triang(0.3), data)

    def average(of):
        return integrate.tanhsinh(
            lambda x: stats.triang.pdf(x, 0.3) * of(x), [0, 0.3], [0.3, 1]
        ).integral.sum()

    evidence = average(lambda x: chance(data, sampling, x))
    assert math.exp(fit.log_evidence) == approx(evidence, rel=1e-7)
    assert fit.posterior.mean() == approx(
        average(lambda x: x * chance(data, sampling, x)) / evidence
    )
    tail = average(lambda x: sampling(x).cdf(data.statistic))
    assert fit.prior_predictive(data.size).cdf(data.statistic) == approx(tail)


@each_model
def test_a_confidence_interval_ends_where_a_test_rejects(data, sampling):
    for theta in data.confidence_interval(0.9):
        at_least = sampling(theta).sf(data.statistic - data.whole_statistic)
        assert min(sampling(theta).cdf(data.statistic), at_least) == approx(0.05, rel=1e-9)


@each_model
def test_jeffreys_prior_and_the_standard_error_follow_the_information(data, sampling):
    theta, step = data.mle + np.array([-1e-4, 0, 1e-4]), 1e-4
    curvature = -np.diff(np.log(chance(data, sampling, theta)), 2)[0] / step**2
    assert data.standard_error == approx(curvature**-0.5, rel=1e-5)
    x = np.array([0.1, 0.45, 0.9])
    assert np.ptp(jeffreys(data).logpdf(x) - np.log(data.information(x)) / 2) < 1e-12


@each_model
def test_no_data_give_no_estimate(data, sampling):
    with pytest.raises(BayesError, match="no data"):
        data.with_sample(0, 0).confidence_interval(0.9)


def test_statistics_from_values():
    assert Binomial.from_values([1, 0, True]) == Binomial(2, 3)
    assert Poisson.from_values([1, 4], [0.5, 2]) == Poisson(5, 2.5)
    assert NormalMean.from_values([1, 2, 6], 2) == NormalMean(3, 3, 2)
    assert NormalVariance.from_values([1, 4], mean=2) == NormalVariance(5, 2)
    assert ExponentialRate.from_values([1, 2.5]) == ExponentialRate(3.5, 2)
    assert Binomial.from_values([]) == Binomial(0, 0)


def test_an_unknown_number_of_trials_by_direct_summation():
    data, n = BinomialTrials((3, 5), 0.4), np.arange(1, 400)
    joint = stats.binom.pmf(3, n, 0.4) * stats.binom.pmf(5, n, 0.4) / n
    fit = update(jeffreys(data), data)
    assert fit.posterior.pmf(n[:60]) == approx(joint[:60] / joint.sum(), rel=1e-9)
    ahead = joint @ stats.binom.pmf(7, 2 * n, 0.4) / joint.sum()
    assert fit.posterior_predictive(2).pmf(7) == approx(ahead, rel=1e-9)
    kept = n[(stats.binom.cdf(8, 2 * n, 0.4) > 0.05) & (stats.binom.sf(7, 2 * n, 0.4) > 0.05)]
    assert data.confidence_interval(0.9) == (kept[kept >= 5][0], kept[-1])


@pytest.mark.parametrize(
    ("prior", "data"),
    [
        (Beta(0, 0), Binomial(10, 10)),
        (Formula("1/(theta*(1 - theta))", 0, 1), Binomial(10, 10)),
        (Normal(0, math.inf), NormalMean(0, 0, 1)),
        (Normal(0, math.inf), NormalVariance(3, 2)),
        (Formula("exp(theta)", 0, math.inf), Poisson(3, 1)),
        (Gamma(0, 0), NormalMean(100, 10**9, 0.1)),  # however far the data are from the pole
    ],
)
def test_an_improper_posterior_is_refused(prior, data):
    with pytest.raises(ImproperPosterior):
        update(prior, data)


def test_an_improper_component_is_refused():
    with pytest.raises(BayesError, match="improper"):
        Mixture([1, 1], [Beta(0, 0), Beta(1, 1)])


def test_a_density_is_cut_to_the_domain_but_an_atom_must_lie_in_it():
    assert update(Normal(0, 1), Poisson(0, 0)).prior.mean() == approx(math.sqrt(2 / math.pi))
    with pytest.raises(BayesError, match=r"weight on 1\.5"):
        update(Mixture([1, 1], [Beta(1, 1), Discrete([0.5, 1.5], [1, 1])]), Binomial(1, 2))


def test_data_far_into_a_scipy_priors_tail_are_followed_or_refused():
    far = NormalMean(2000, 1, 1)
    assert update(stats.laplace(), far).posterior.mean() == approx(1999, rel=1e-9)
    with pytest.raises(BayesError, match="scipy cannot compute"):
        update(stats.hypsecant(), far)  # its density underflows beyond 745


def test_a_pole_and_a_zero_cancel_down_to_the_smallest_floats():
    posterior = update(Formula("1/theta", 0, math.inf), ExponentialRate(1, 1)).posterior
    assert posterior.pdf([0, 1e-300, 1e-100]) == approx([1, 1, 1])


def test_a_likelihood_much_sharper_than_the_prior():
    posterior = update(Beta(1, 2), Poisson(1, 4e30)).posterior
    assert posterior.mean() == approx(2 / 4e30, rel=1e-9, abs=0)


def test_predictions_agree_with_scipys_compound_families():
    k = np.array([0, 30, 77])
    future = update(Beta(2, 3), Binomial(3, 10)).posterior_predictive(100)
    assert future.pmf(k) == approx(stats.betabinom(100, 5, 10).pmf(k), rel=1e-9)
    future = update(Formula("theta*exp(-theta)", 0, math.inf), Poisson(3, 1)).posterior_predictive(
        9
    )
    assert future.sf(k) == approx(stats.nbinom(5, 2 / 11).sf(k), rel=1e-6)
    assert update(PointMass(0.3), Binomial(0, 0)).prior_predictive(100).interval(
        0.9
    ) == stats.binom(100, 0.3).interval(0.9)


def test_predicting_a_million_trials_from_a_flat_prior():
    for flat in (Beta(1, 1), Formula("1", 0, 1)):
        future = update(flat, Binomial(0, 0)).prior_predictive(10**6)
        assert future.pmf([0, 123_456, 10**6]) == approx(np.full(3, 1 / 1_000_001), rel=1e-7)
        assert future.interval(0.95) == (25_000, 975_000)


def test_predictive_quantiles_on_an_unbounded_line():
    future = update(stats.cauchy(), NormalMean(0, 0, 1)).prior_predictive(1)
    voigt = optimize.brentq(
        lambda x: (
            integrate.quad(lambda z: stats.norm.pdf(z) * stats.cauchy.sf(x - z), -9, 9)[0] - 0.025
        ),
        5,
        20,
    )
    assert future.interval(0.95) == approx((-voigt, voigt), rel=1e-7)
