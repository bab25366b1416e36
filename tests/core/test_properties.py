"""What must hold for every prior and model, over the whole of their ranges."""

import math

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pytest import approx
from scipy import integrate

from bayes_core import Beta, Binomial, Formula, Gamma, NormalMean, Poisson, update
from bayes_core.families.family import HORIZON
from benchmarks import accuracy
from tests.core.strategies import (
    binomials,
    conjugate_pairs,
    densities,
    examples,
    families,
    levels,
    magnitudes,
    priors,
)

SHARES = np.array([1e-12, 1e-4, 0.025, 0.3, 0.5, 0.8, 0.975, 1 - 1e-6])
posteriors = st.builds(lambda *pair: update(*pair).posterior, priors, binomials(10**7))


def just_below(x):
    return np.minimum(x - 4e-13 * np.abs(np.nan_to_num(x)) - 1 / HORIZON * 2, HORIZON / 2)


def just_above(x):
    return x + 4e-13 * np.abs(x) + 1 / HORIZON * 2


def check_inverse(dist, rtol):
    x = dist.ppf(SHARES)
    assert (dist.cdf(just_below(x)) <= SHARES * (1 + rtol)).all()
    assert (dist.cdf(just_above(x)) >= SHARES * (1 - rtol)).all()
    x = dist.isf(SHARES)
    assert (dist.sf(just_below(x)) >= SHARES * (1 - rtol)).all()
    assert (dist.sf(just_above(x)) <= SHARES * (1 + rtol)).all()


@examples(400)
@given(families)
@example(Beta(1e11, 1e11))
@example(Gamma(1e9, 1))
@example(Beta(1000, 1e9))
def test_a_familys_quantiles_invert_its_tails(family):
    check_inverse(family, 1e-9)


@examples(150)
@given(posteriors)
def test_a_posteriors_quantiles_invert_its_tails(posterior):
    check_inverse(posterior, 1e-6)


def area(dist, edges):
    """The density's integral between each pair of edges, by scipy's rule."""
    return integrate.tanhsinh(
        dist.pdf, edges[:-1], edges[1:], rtol=1e-10, atol=1e-12, maxlevel=6
    ).integral


@examples(150)
@given(families)
def test_a_familys_density_integrates_to_its_cdf(family):
    x = family.ppf(np.linspace(0.001, 0.999, 30))
    # Pieces that span many magnitudes, or only a few floats, are beyond scipy's rule.
    left = x[np.isfinite(x) & (np.abs(x) > 1e-200)]
    right = left + np.minimum(np.diff(left, append=left[-1:]), np.abs(left))
    clear = (right - left > 1e-7 * np.abs(left)) & (right < family.support()[1] * (1 - 1e-7))
    for lo, hi in list(zip(left[clear], right[clear], strict=True))[::9]:
        assert area(family, [lo, hi])[0] == approx(family.probability(lo, hi), rel=1e-7, abs=1e-12)


@examples(80)
@given(priors, binomials(10**7))
def test_a_posterior_has_total_probability_one(prior, data):
    posterior = update(prior, data).posterior
    # Every jump and kink of these priors is at a hundredth.
    edges = np.union1d(np.arange(101) / 100, posterior.ppf(np.append(SHARES, 1 - SHARES)))
    edges = np.concatenate([[1e-9], edges[(edges > 1e-9) & (edges < 1 - 1e-9)], [1 - 1e-9]])
    edges = edges[np.diff(edges, prepend=0) > 1e-14]
    poles = posterior.cdf(edges[0]) + posterior.sf(edges[-1])
    assert area(posterior, edges).sum() + poles + posterior.atoms()[1].sum() == approx(1, abs=1e-6)


def halves(data):
    """Two samples that together are the data."""
    first = data.size / 3 if isinstance(data, Poisson) else data.size // 3
    part = data.statistic * first / data.size
    if isinstance(data, NormalMean):
        return [data.with_sample(data.mean, size) for size in (first, data.size - first)]
    part = round(part) if data.whole_statistic else part
    return data.with_sample(part, first), data.with_sample(data.statistic - part, data.size - first)


def check_two_updates(prior, data, rtol):
    first, second = halves(data)
    stepwise, at_once = (
        update(update(prior, first).posterior, second).posterior,
        update(prior, data).posterior,
    )
    assert stepwise.mean() == approx(at_once.mean(), rel=rtol, abs=0)
    assert stepwise.std() == approx(at_once.std(), rel=rtol, abs=1e-15 * at_once.median())


@examples(200)
@given(conjugate_pairs())
def test_two_conjugate_updates_equal_one(pair):
    check_two_updates(*pair, rtol=1e-9)


@examples(100)
@given(priors, binomials(10**7))
def test_two_updates_of_any_prior_equal_one(prior, data):
    check_two_updates(prior, data, rtol=1e-6)


@examples(200)
@given(conjugate_pairs(magnitudes(0.05, 1e4), most=10**9))
@example((Beta(316.2, 0.3162), Binomial(0, 2)))
@example((Beta(1.037, 1), Binomial(0, 1)))
def test_a_conjugate_prior_typed_as_a_formula_gives_the_closed_form(pair):
    for name, error in accuracy.typed_conjugate(*pair, np.random.default_rng(0)):
        assert error < 1e-6, name


@pytest.mark.parametrize("title", accuracy.CHECKS)
def test_random_cases_reach_the_stated_accuracy(title):
    check, _, bound = accuracy.CHECKS[title]
    outcome = accuracy.run(check, cases=25, seed=7)
    assert all("beyond the limit" in message for message in outcome.refusals)
    assert outcome.refusals.total() < 3
    assert max(outcome.worst.values())[0] < bound


@examples(200)
@given(densities, st.just(Binomial(0, 0)) | binomials(10**7), levels)
@example(Formula("(theta > 0.01) + 0.01", 0, 1), Binomial(0, 1), 0.01)
def test_an_hpd_set_has_its_mass_and_no_shorter_set_does(prior, data, level):
    posterior = update(prior, data).posterior
    pieces = posterior.hpd(level)
    assert sum(posterior.probability(*piece) for piece in pieces) == approx(level, abs=1e-6)
    # A rival made of the narrowest of many slices, each with the same mass.
    widths = np.sort(np.diff(posterior.ppf(np.linspace(0, 1, 1001))))
    rival = widths[: round(1000 * level)].sum()
    assert sum(hi - lo for lo, hi in pieces) <= rival * (1 + 1e-6) + 1e-12


@examples(60)
@given(priors, binomials(10**7), st.integers(0, 40))
def test_a_predicted_count_sums_to_one(prior, data, size):
    future = update(prior, data).posterior_predictive(size)
    k = np.arange(size + 1)
    chances = future.pmf(k)
    assert chances.sum() == approx(1, abs=1e-6)
    assert chances @ k == approx(future.mean(), rel=1e-6)
    assert chances @ (k - future.mean()) ** 2 == approx(future.var(), rel=1e-5, abs=1e-12)
    assert future.sf(size // 2) == approx(chances[size // 2 + 1 :].sum(), rel=1e-6, abs=1e-290)


@examples(100)
@given(conjugate_pairs(magnitudes(0.5, 1e4), most=10**6))
def test_the_evidence_is_the_prior_predictive_at_the_data(pair):
    prior, data = pair
    fit = update(prior, data)
    future = fit.prior_predictive(data.size)
    log = (future.logpmf if data.whole_statistic else future.logpdf)(data.statistic)
    assert math.isclose(log, fit.log_evidence, rel_tol=1e-9, abs_tol=1e-9)
