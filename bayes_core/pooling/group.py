"""The posterior density of one group's eta.

It is the group's own likelihood, times the density that all the other groups predict for it.
The prediction is each slice with this group divided out, blurred by Normal(0, 1 / tau).
"""

import numpy as np
from numpy.polynomial import legendre

from bayes_core.pooling.curve import Curve
from bayes_core.pooling.hyper import Hyperposterior
from bayes_core.pooling.likelihood import eta_peak, log_binomial, log_likelihood, rough_logit
from bayes_core.pooling.logs import LOG_ROOT_TWO_PI, Floats, Indices, log_sum, softplus
from bayes_core.pooling.panels import Panels, breaks_around, horner, tabulate

_BLOCK = 32_768  # terms at once: small enough to stay in the processor's cache
_WIDE = 24.0  # a panel more sigmas wide than this has too few nodes to resolve the blur
_WINDOW = 6.2  # sigmas either side of the blur's peak
_SIDES = np.array([[-1.0], [0.0], [1.0]])
_WINDOW_NODES, _WINDOW_WEIGHTS = legendre.leggauss(24)


def eta_curve(
    hyper: Hyperposterior, successes: float, trials: float, own: Floats | None = None
) -> tuple[Curve, float]:
    """The density for one of the fitted groups, or a new one if trials is 0, and its error.

    `own` is the group's log likelihood at the slices' nodes, if that is already known.
    """
    y, n = np.array(successes), np.array(trials)
    panels = hyper.slices.panels
    if own is None:
        panels = panels[log_sum(panels.fine_log_masses) > _mass_floor(hyper)]
    tau = np.exp(hyper.slices.log_tau)[panels.owner]
    log_scale = hyper.log_weight[panels.owner] + np.log(tau) / 2 - LOG_ROOT_TWO_PI
    if own is None:
        own = log_likelihood(y, n, panels.nodes, tau[:, None])
    others = panels.plus(log_scale[:, None] - own)
    wide = panels.width * np.sqrt(tau) > _WIDE
    parts = [
        (blur, others[members], tau[members])
        for blur, members in ((_blur_on_nodes, ~wide), (_blur_in_window, wide))
        if members.any()
    ]

    def log_density(_: Indices, eta: Floats) -> Floats:
        predicted = [blur(part, part_tau, eta.ravel()) for blur, part, part_tau in parts]
        total: Floats = np.reshape(np.logaddexp.reduce(predicted), eta.shape)
        return total + log_binomial(y, n, eta)

    def log_weights(_: Indices, eta: Floats) -> list[Floats]:
        log_q = -softplus(eta)
        return [2 * log_q, 2 * (log_q + eta)]

    table, error = tabulate(log_density, _first_breaks(hyper, y, n), log_weights)
    curve = Curve(table)
    # The integral is 1 in theory, and it was reached by another route than the likelihood was.
    return curve, float(error[0]) + abs(curve.log_total)


def _mass_floor(hyper: Hyperposterior) -> float:
    """The log mass below which a panel cannot matter, even to the variance of a tiny p."""
    return -30.0 - 2 * float(np.abs(hyper.slices.mean).max())


def _first_breaks(hyper: Hyperposterior, y: Floats, n: Floats) -> Floats:
    slices = hyper.slices
    tau = np.exp(slices.log_tau)
    centre, curvature = eta_peak(y, n, slices.mean, tau)
    scale = np.sqrt(1 / curvature + (slices.sd * tau / curvature) ** 2)
    depth = np.maximum(hyper.log_weight + 30, 1.0)
    reach = scale * np.sqrt(2 * depth)
    # A likelihood's tails are only exponential, so stretch each reach that falls short.
    eta = centre + _SIDES * reach
    logs = log_binomial(y, n, eta) - (eta - slices.mean) ** 2 / (2 / tau + 2 * slices.sd**2)
    stretch = np.clip(0.8 * depth / np.maximum(logs[1] - logs[::2], 1e-3), 1.0, 2.0)
    lo, hi = (centre - reach * stretch[0]).min(), (centre + reach * stretch[1]).max()
    heavy = hyper.log_weight > -16
    # The logistic curve bends at 0, and the likelihood at the empirical logit.
    centres = np.append(centre[heavy], [0.0, rough_logit(y, n)[0]])
    scales = np.append(scale[heavy], [1.5, 1.5])
    return breaks_around(lo, hi, centres, scales)


def _blur_on_nodes(panels: Panels, tau: Floats, eta: Floats) -> Floats:
    """log of the integral of the panels' density times exp(-tau (eta - mu)^2 / 2) over mu."""
    mu, log_mass = panels.fine_nodes.ravel(), panels.fine_log_masses.ravel()
    half_tau = np.repeat(tau / 2, panels.fine_nodes.shape[1])
    result = np.empty_like(eta)
    size = max(1, _BLOCK // len(mu))
    for start in range(0, len(eta), size):
        terms = eta[start : start + size, None] - mu
        terms *= terms
        terms *= half_tau
        result[start : start + size] = log_sum(np.subtract(log_mass, terms, out=terms))
    return result


def _blur_in_window(panels: Panels, tau: Floats, eta: Floats) -> Floats:
    """The same integral for a narrow blur, with nodes placed around its peak in each panel."""
    half = panels.width / 2
    precision = tau * half**2  # like all that follows, in units where a panel is [-1, 1]
    slope = _derivative(panels.powers)
    bend = _derivative(slope)
    reach = _WINDOW / np.sqrt(precision)
    result = np.empty_like(eta)
    size = max(1, 2 * _BLOCK // (len(half) * len(_WINDOW_NODES)))
    for start in range(0, len(eta), size):
        target = (eta[start : start + size, None] - panels.lo) / half - 1
        peak: Floats = np.clip(target, -1, 1)
        for _ in range(2):
            pull = horner(slope, peak) + precision * (target - peak)
            peak = np.clip(peak + pull / (precision - np.minimum(horner(bend, peak), 0)), -1, 1)
        lo, hi = np.maximum(peak - reach, -1), np.minimum(peak + reach, 1)
        u = (lo + hi) / 2 + (hi - lo) / 2 * _WINDOW_NODES[:, None, None]
        terms = horner(panels.powers, u) - precision / 2 * (u - target) ** 2
        terms += np.log(_WINDOW_WEIGHTS)[:, None, None]
        result[start : start + size] = log_sum(log_sum(terms, 0) + np.log((hi - lo) / 2 * half))
    return result


def _derivative(powers: Floats) -> Floats:
    return powers[1:] * np.arange(1.0, len(powers))[:, None]
