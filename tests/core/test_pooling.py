"""`pool` against brute force on a dense grid, and against cases with a known answer."""

import math
import threading

import mpmath
import numpy as np
import pytest
from scipy import integrate, interpolate, optimize, special, stats

from bayes_core.errors import BayesError
from bayes_core.families import Gamma, Normal
from bayes_core.pooling import MAX_GROUPS, group_prior, panels, pool, pooled
from bayes_core.pooling.likelihood import log_likelihood

HEADS = [14, 8, 11, 14, 11, 11, 8, 10, 12, 8]
TOSSES = [20] * 10
VAGUE = {"mu": Normal(0, 1000), "tau": Gamma(0.001, 0.001)}
LEVELS = [0.025, 0.5, 0.975]


def summary(distribution):
    return np.array([distribution.mean(), distribution.std(), *distribution.ppf(LEVELS)])


def assert_within_a_thousandth_of_an_sd(distribution, expected):
    np.testing.assert_allclose(summary(distribution), expected, rtol=0, atol=1e-3 * expected[1])


def grid_summary(u, mass, transform):
    """Mean, sd and quantiles of transform(u), given masses on an even grid."""
    mass = mass / mass.sum()
    mean = mass @ transform(u)
    cdf = interpolate.CubicSpline(u, mass).antiderivative()
    quantiles = [
        transform(optimize.brentq(lambda v, q=q: cdf(v) / cdf(u[-1]) - q, u[0], u[-1]))
        for q in LEVELS
    ]
    return np.array([mean, np.sqrt(mass @ (transform(u) - mean) ** 2), *quantiles])


def brute_force(successes, trials, mu, tau, logits, log_taus):
    """Summaries of mu, tau, each p and a new p, from sums over one fixed grid for mu and eta."""
    x, t = np.linspace(*logits), np.linspace(*log_taus)
    y, n = np.array([*successes, 0])[:, None], np.array([*trials, 0])[:, None]
    likelihood = stats.binom.pmf(y, n, special.expit(x))
    squares = (x[:, None] - x) ** 2
    total, of_tau = 0.0, []
    for precision in np.exp(t):
        kernel = np.exp(-np.minimum(precision * squares / 2, 600)) * np.sqrt(precision)
        averaged = likelihood @ kernel + 1e-300
        joint = averaged[:-1].prod(axis=0) * stats.norm.pdf(x, mu.mu, mu.sigma)
        joint *= stats.gamma.pdf(precision, tau.shape, scale=1 / tau.rate) * precision
        total = total + np.vstack([joint, likelihood * ((joint / averaged) @ kernel)])
        of_tau.append(joint.sum())
    return [
        grid_summary(x, total[0], lambda v: v),
        grid_summary(t, np.array(of_tau), np.exp),
        *(grid_summary(x, mass, special.expit) for mass in total[1:]),
    ]


@pytest.mark.parametrize(
    ("successes", "trials", "mu", "tau", "logits", "log_taus"),
    [
        (HEADS, TOSSES, Normal(0, 1), Gamma(10, 2), (-5, 5, 400), (-1, 3.5, 60)),
        (HEADS, TOSSES, Normal(0, 1), Gamma(10, 0.001), (-0.9, 1.2, 500), (6.5, 11, 50)),
        ([3], [10], Normal(0, 1), Gamma(4, 2), (-14, 14, 500), (-4, 3, 70)),
        ([0, 0, 0], [5, 20, 50], Normal(0, 2), Gamma(10, 5), (-17, 8, 500), (-2.5, 2.5, 60)),
        ([7, 9], [7, 9], Normal(1, 1), Gamma(10, 200), (-50, 50, 700), (-5.5, -1, 50)),
        ([0, 1, 60, 4], [0, 1, 200, 4], Normal(-1, 3), Gamma(8, 4), (-11, 11, 800), (-3, 3, 60)),
        # The prior pools these groups and the data separate them, so tau has two modes.
        ([14, 86, 50, 20], [100] * 4, Normal(0, 1), Gamma(10, 3e-3), (-4, 4, 1300), (-1, 10, 70)),
    ],
    ids=["coins", "pooled", "single", "none", "all", "unequal", "two modes"],
)
def test_agrees_with_brute_force(successes, trials, mu, tau, logits, log_taus):
    fit = pool(successes, trials, mu, tau)
    expected = brute_force(successes, trials, mu, tau, logits, log_taus)
    for part, exact in zip([fit.mu, fit.tau, *fit.groups, fit.new_group], expected, strict=True):
        assert_within_a_thousandth_of_an_sd(part, exact)
    assert 0 < fit.error < 1e-3


@pytest.mark.parametrize(
    ("y", "n", "mu", "sigma"),
    [
        (3, 10, 0.5, 1),
        (1, 1000, 2, 50),
        (0, 1, 0, 3.9),
        (0, 1, 0, 4.2),
        (0, 20, 30, 5),
        (0, 10**6, -500, 1000),
        (20, 20, -3, 1e6),
    ],
)
def test_one_groups_likelihood(y, n, mu, sigma):
    def integrand(eta):
        p, q = 1 / (1 + mpmath.exp(-eta)), 1 / (1 + mpmath.exp(eta))
        return (
            (p / (y / n or 1)) ** y
            * (q / (1 - y / n or 1)) ** (n - y)
            * mpmath.npdf(eta, mu, sigma)
        )

    cuts = sorted({*range(-40, 41, 4), *(mu + k * sigma for k in range(-10, 11, 2))})
    found = log_likelihood(*(np.array([float(v)]) for v in (y, n, mu, sigma**-2)))
    assert found[0] == pytest.approx(float(mpmath.log(mpmath.quad(integrand, cuts))), abs=1e-6)


@pytest.mark.parametrize(("shape", "rate"), [(10, 2), (0.001, 0.001), (0.5, 1e4), (1e6, 1)])
@pytest.mark.parametrize("sigma", [1, 1000])
def test_without_trials_the_posterior_is_the_prior(shape, rate, sigma):
    fit = pool([0, 0], [0, 0], Normal(2, sigma), Gamma(shape, rate))
    assert_within_a_thousandth_of_an_sd(fit.mu, summary(stats.norm(2, sigma)))
    assert_within_a_thousandth_of_an_sd(fit.tau, summary(stats.gamma(shape, scale=1 / rate)))


@pytest.mark.parametrize(("shape", "rate"), [(10, 2), (1, 1), (0.001, 0.001)])
def test_the_prior_logit_is_students_t_when_mu_is_known(shape, rate):
    p = np.array([1e-9, 0.01, 0.3, 0.6, 0.99])
    expected = stats.t.cdf(special.logit(p), 2 * shape, loc=-1, scale=math.sqrt(rate / shape))
    found = group_prior(Normal(-1, 1e-5), Gamma(shape, rate)).cdf(p)
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-6)


def test_one_group_under_vague_priors_has_haldanes_posterior():
    group = pool([3], [10], **VAGUE).groups[0]
    assert_within_a_thousandth_of_an_sd(group, summary(stats.beta(3, 7)))


def test_huge_groups_under_vague_priors_match_the_normal_model():
    """Each eta is then as good as observed, so mu is Student's t and tau is a gamma."""
    trials = 10**9
    successes = np.array([1, 2, 3, 4, 5, 6, 7, 8, 5, 4]) * 10**8
    eta = special.logit(successes / trials)
    shape, rate = 0.001 + 9 / 2, 0.001 + 10 * eta.var() / 2
    fit = pool(successes, [trials] * 10, **VAGUE)
    mu = stats.t(2 * shape, eta.mean(), math.sqrt(rate / shape / 10))
    assert_within_a_thousandth_of_an_sd(fit.mu, summary(mu))
    assert_within_a_thousandth_of_an_sd(fit.tau, summary(stats.gamma(shape, scale=1 / rate)))
    assert_within_a_thousandth_of_an_sd(fit.groups[0], summary(stats.beta(1e8, 9e8)))


def test_no_successes_under_vague_priors():
    """One failure: by symmetry it halves the prior, and says nothing about tau."""
    fit = pool([0], [1], **VAGUE)
    prior = group_prior(**VAGUE)
    assert_within_a_thousandth_of_an_sd(fit.tau, summary(stats.gamma(0.001, scale=1000)))
    assert fit.groups[0].mean() == pytest.approx(2 * (0.25 - prior.var()), rel=1e-3)


def test_swapping_successes_and_failures_mirrors_the_answer():
    none, every = pool([0, 0], [5, 10**6], **VAGUE), pool([5, 10**6], [5, 10**6], **VAGUE)
    assert every.mu.mean() == pytest.approx(-none.mu.mean(), abs=1e-5 * none.mu.std())
    assert every.groups[1].std() == pytest.approx(none.groups[1].std(), rel=1e-4)


def test_a_group_with_no_trials_is_a_new_group_and_changes_nothing():
    fit, padded = pool(HEADS, TOSSES), pool([*HEADS, 0], [*TOSSES, 0])
    assert_within_a_thousandth_of_an_sd(padded.mu, summary(fit.mu))
    assert_within_a_thousandth_of_an_sd(padded.groups[-1], summary(fit.new_group))


def test_every_part_is_a_whole_distribution():
    fit = pool(HEADS, TOSSES)
    for part in (fit.mu, fit.tau, fit.groups[0], fit.new_group):
        lo, hi = part.interval(0.9)
        assert integrate.quad(part.pdf, lo, hi)[0] == pytest.approx(0.9, abs=1e-6)
        assert [part.cdf(lo), part.sf(hi)] == pytest.approx([0.05, 0.05], abs=1e-9)
        ((left, right),) = part.hpd(0.9)
        assert part.pdf(left) == pytest.approx(part.pdf(right), rel=1e-5)
        assert [left < mode < right for mode in part.modes()] == [True]


def test_groups_are_a_sequence_that_shares_identical_rows():
    groups = pool(HEADS, TOSSES).groups
    assert len(groups) == len(list(groups)) == 10
    assert groups[0] is groups[3]
    assert groups[-2:] == [groups[8], groups[9]]


def test_the_joint_density_has_the_right_margins():
    fit = pool(HEADS, TOSSES)
    mu, tau, density = fit.joint()
    over_tau = integrate.simpson(density, x=np.log(tau), axis=1)
    over_mu = integrate.simpson(density, x=mu, axis=0)
    np.testing.assert_allclose(over_tau, fit.mu.pdf(mu), atol=2e-3 * over_tau.max())
    np.testing.assert_allclose(over_mu, fit.tau.pdf(tau) * tau, atol=2e-3 * over_mu.max())


def test_one_slow_fit_does_not_hold_up_another(monkeypatch):
    slow, quick = pool(HEADS, TOSSES), pool([3], [10])
    compute, seen = pooled.mu_curve, []

    def with_another_thread_meanwhile(hyper):
        monkeypatch.setattr(pooled, "mu_curve", compute)
        other = threading.Thread(target=lambda: seen.append(quick.mu), daemon=True)
        other.start()
        other.join(timeout=30)  # only a deadlock would reach this
        assert not other.is_alive()
        return compute(hyper)

    monkeypatch.setattr(pooled, "mu_curve", with_another_thread_meanwhile)
    assert slow.mu is not seen[0]


def test_progress_rises_to_one():
    seen = []
    pool(range(30), [40] * 30, progress=seen.append)
    assert len(seen) > 10
    assert seen == sorted(seen)
    assert 0 <= seen[0] < seen[-1] == 1


@pytest.mark.parametrize(
    ("y", "n"),
    [(6, 5), (-1, 5), (1.5, 5), (None, 5), (math.nan, 5), ("two", 5), (1, math.inf), (1, 10**400)],
)
def test_a_bad_row_is_named(y, n):
    with pytest.raises(BayesError, match="Row 2"):
        pool([1, y, 1], [5, n, 5])


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (([], []), "at least one group"),
        (([1, 2], [5]), "Row 2 is incomplete"),
        ((3, 10), "one count for each group"),
        (([1] * (MAX_GROUPS + 1), [2] * (MAX_GROUPS + 1)), f"at most {MAX_GROUPS:,}"),
        (([1], [2], Normal(0, math.inf)), "mu must be proper"),
        (([1], [2], Normal(0, 1), Gamma(0, 0)), "tau must be proper"),
        (([1], [2], Gamma(1, 1)), "must be a Normal"),
        (([1], [2], Normal(0, 1), Gamma(1, 1e20)), "rate of the prior for tau"),
    ],
)
def test_refusals_give_their_reason(arguments, reason):
    with pytest.raises(BayesError, match=reason):
        pool(*arguments)


def test_an_inaccurate_answer_is_refused(monkeypatch):
    monkeypatch.setattr(panels, "_TOLERANCE", 1.0)
    with pytest.raises(BayesError, match="thousandth"):
        pool([0, 0], [5, 9], **VAGUE).groups[0].mean()
