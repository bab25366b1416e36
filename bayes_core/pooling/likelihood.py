"""One group's likelihood for (mu, tau): its binomial likelihood, averaged over its eta."""

from collections.abc import Callable

import numpy as np
from scipy import special

from bayes_core.pooling.logs import LOG_ROOT_TWO_PI, Floats, Indices, softplus

_DEPTH = 18.0  # each integrand is followed until it has fallen by exp(-_DEPTH)
_NODE_COUNTS = np.array([20, 28, 40, 56, 80, 128, 256, 1024])
_BLOCK = 16_384  # evaluations at once: small enough to stay in the processor's cache
_STEP_TAU = 0.06  # below this, a likelihood with no successes is a sharp step beside the normal


def log_binomial(successes: Floats, trials: Floats, eta: Floats) -> Floats:
    """log(p^successes (1 - p)^failures), less its maximum so that sums of many keep digits."""
    flip = 2 * successes > trials
    rarer = np.where(flip, trials - successes, successes)
    eta = np.where(flip, -eta, eta)
    return rarer * eta - trials * softplus(eta) - _log_binomial_peak(rarer, trials)


def _log_binomial_peak(successes: Floats, trials: Floats) -> Floats:
    rate: Floats = successes / np.maximum(trials, 1.0)
    return np.asarray(special.xlogy(successes, rate) + special.xlog1py(trials - successes, -rate))


def rough_logit(successes: Floats, trials: Floats) -> tuple[Floats, Floats]:
    """The empirical logit and its precision: a normal stand-in that only guides the grids."""
    hits, misses = successes + 0.5, trials - successes + 0.5
    return np.log(hits / misses), hits * misses * trials / (trials + 1) ** 2


def eta_peak(successes: Floats, trials: Floats, mu: Floats, tau: Floats) -> tuple[Floats, Floats]:
    """The mode of eta given mu, tau and the group's counts, and the curvature there."""
    # Reflect so that the mode is negative. The score is concave there, so Newton cannot cycle.
    sign = np.where(successes - trials / 2 + tau * mu > 0, -1.0, 1.0)
    successes, mu = np.where(sign < 0, trials - successes, successes), sign * mu
    logit, precision = rough_logit(successes, trials)
    eta = np.minimum((precision * logit + tau * mu) / (precision + tau), 0.0)
    for _ in range(100):
        odds = np.exp(eta)
        expected = trials * odds / (1 + odds)
        curvature = expected / (1 + odds) + tau
        step = (successes - expected - tau * (eta - mu)) / curvature
        eta = np.minimum(eta + step, 0.0)
        if (step * step * np.maximum(curvature, 1.0)).max(initial=0.0) < 1e-2:
            break
    return sign * eta, curvature


def log_likelihood(successes: Floats, trials: Floats, mu: Floats, tau: Floats) -> Floats:
    """log of the integral of exp(log_binomial(eta)) Normal(eta; mu, 1 / tau). Broadcasts."""
    flip = 2 * successes > trials
    arrays = np.broadcast_arrays(
        np.where(flip, trials - successes, successes), trials, np.where(flip, -mu, mu), tau
    )
    y, n, mu, tau = (array.ravel() for array in arrays)
    result = np.zeros(y.shape)
    step = (y == 0) & (tau < _STEP_TAU)
    if (bump := ~step & (n > 0)).any():
        result[bump] = _log_bump(y[bump], n[bump], mu[bump], tau[bump])
    if (step := step & (n > 0)).any():
        result[step] = _log_step(n[step], mu[step], tau[step])
    peak = _log_binomial_peak(np.minimum(successes, trials - successes), trials)
    return result.reshape(arrays[0].shape) - peak


def _log_bump(y: Floats, n: Floats, mu: Floats, tau: Floats) -> Floats:
    mode, curvature = eta_peak(y, n, mu, tau)
    gap = mode - mu

    def integrand(i: Indices | slice, offset: Floats) -> Floats:
        slope = y[i] - tau[i] * gap[i]
        return (slope - tau[i] / 2 * offset) * offset - n[i] * softplus(mode[i] + offset)

    constant = y * mode - tau * gap**2 / 2 + np.log(tau) / 2 - LOG_ROOT_TWO_PI
    return constant + _log_integral(integrand, curvature)


def _log_step(n: Floats, mu: Floats, tau: Floats) -> Floats:
    """No successes. By parts, the step (1 - p)^n becomes the bump n p (1 - p)^n."""
    mode, curvature = eta_peak(np.ones_like(n), n + 1, mu, tau)
    # Where mu is left of the bump, the normal's cdf is flat and leaves the bump in place.
    in_place = mode < -np.log(n)
    mode = np.where(in_place, -np.log(n), mode)
    curvature = np.where(in_place, n / (n + 1), curvature)
    root_tau = np.sqrt(tau)

    def integrand(i: Indices | slice, offset: Floats) -> Floats:
        eta = mode[i] + offset
        below: Floats = special.log_ndtr((eta - mu[i]) * root_tau[i])
        return eta - (n[i] + 1) * softplus(eta) + below

    return np.log(n) + _log_integral(integrand, curvature)


def _log_integral(
    integrand: Callable[[Indices | slice, Floats], Floats], curvature: Floats
) -> Floats:
    """The trapezoid rule on many concave log integrands, each with its peak near offset 0."""
    trial = 6.5 / np.sqrt(curvature)
    left, peak, right = integrand(slice(None), np.array([[-1.0], [0.0], [1.0]]) * trial)
    # A concave function falls at least as fast as its chord, so these ends are safe.
    lo = -trial * np.maximum(1.0, _DEPTH / (peak - left))
    hi = trial * np.maximum(1.0, _DEPTH / (peak - right))
    # The spacing resolves both the peak and the logistic curve, whose own scale is 1.
    needed = (hi - lo) * np.sqrt(curvature / 0.9**2 + 1 / 0.52**2)
    size = np.searchsorted(_NODE_COUNTS[:-1], needed)

    result: Floats = np.empty_like(peak)
    for count_index in np.flatnonzero(np.bincount(size)):
        count = _NODE_COUNTS[count_index]
        fractions = (np.arange(count)[:, None] + 0.5) / count
        members = np.flatnonzero(size == count_index)
        for start in range(0, len(members), _BLOCK // count):
            i = members[start : start + _BLOCK // count]
            length = hi[i] - lo[i]
            heights = integrand(i, lo[i] + length * fractions) - peak[i]
            total = np.exp(np.maximum(heights, -100.0)).sum(axis=0)
            result[i] = peak[i] + np.log(total * length / count)
    return result
