"""The posterior of mu and tau, as a stack of slices: densities of mu at fixed values of tau.

Each slice has its own grid, because mu can be known far better at one tau than at another.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bayes_core.errors import BayesError
from bayes_core.pooling.curve import Curve
from bayes_core.pooling.likelihood import log_likelihood, rough_logit
from bayes_core.pooling.logs import Floats, Indices, log_sum
from bayes_core.pooling.model import Model
from bayes_core.pooling.panels import Panels, breaks_around, tabulate

_BLOCK = 20_000  # likelihoods at once, which bounds memory
_MAX_KEPT = 1_000_000  # likelihoods saved for the groups to use again
_DEPTH = 21.0  # a slice with a share below exp(-_DEPTH) is dropped
_TOLERANCE = 1e-5  # on the error from summing over slices
_MAX_CANDIDATES = 300_000  # evenly spaced values of log tau, of which few become slices
_MAX_SLICES = 600


@dataclass(frozen=True)
class Slices:
    log_tau: Floats
    log_mass: Floats  # the unnormalised marginal density of log tau
    panels: Panels  # the normalised density of mu in each slice
    mean: Floats  # of mu
    sd: Floats
    error: Floats
    log_likelihoods: Floats | None  # of each row at the panels' nodes, if they could be kept

    def log_density(self, mu: Floats) -> Floats:
        """The log density of mu in every slice, shape (slices, len(mu))."""
        panels = self.panels
        inside = np.clip(mu, panels.lo[panels.first, None], panels.hi[panels.last, None])
        passed = np.add.reduceat(panels.hi[:, None] < mu, panels.first, axis=0, dtype=np.intp)
        panel = np.minimum(panels.first[:, None] + passed, panels.last[:, None])
        # Past its grid a slice is negligible; falling away steadily keeps sums continuous.
        fall: Floats = 6 * np.abs(mu - inside) / self.sd[:, None]
        return panels.evaluate(panel, inside) - fall


@dataclass(frozen=True)
class Hyperposterior:
    log_tau: Curve
    slices: Slices
    log_weight: Floats  # of each slice; the weights sum to 1
    error: float


def fit_hyperposterior(model: Model, tick: Callable[[], object]) -> Hyperposterior:
    """Find the density of log tau, then cut evenly spaced slices that reproduce it."""
    floor = _log_tau_floor(model)
    log_tau, error = _log_tau_curve(model, floor, tick)
    points, masses = log_tau.quadrature()
    expected = _tau_summary(points, masses)
    step = min(0.6, 0.75 * float(np.sqrt(masses @ (points - masses @ points) ** 2)))
    lo = max(log_tau.lo, floor)
    while (log_tau.hi - lo) / step < _MAX_CANDIDATES:
        points = np.arange(lo, log_tau.hi, step)
        log_weight = log_tau.logpdf(points) + np.log(step)
        if lo == floor:  # the first slice stands for the geometric series of all below it
            log_weight[0] -= np.log(-np.expm1(-_floor_slope(model) * step))
        weighted = np.stack([log_weight, *(log_weight + w for w in _log_weights(model, points))])
        keep = (weighted - log_sum(weighted)[:, None] > -_DEPTH).any(axis=0)
        points, log_weight = points[keep], log_weight[keep]
        if len(points) > _MAX_SLICES:
            break
        gap = float(np.abs(_tau_summary(points, np.exp(log_weight)) - expected).max())
        if gap < _TOLERANCE:
            slices = cut_slices(model, points, tick)
            gap += _ripple(slices, np.exp(log_weight), step)
            if gap < 2 * _TOLERANCE:
                error += gap + float(np.exp(log_weight) @ slices.error)
                return Hyperposterior(log_tau, slices, log_weight - log_sum(log_weight), error)
        step *= 0.75
    raise BayesError(
        "The posterior of tau is too irregular to integrate to a thousandth of its standard "
        "deviation. Try a less extreme prior for tau."
    )


def mu_curve(hyper: Hyperposterior) -> tuple[Curve, float]:
    """The marginal density of mu, and its estimated error."""
    slices = hyper.slices
    heaviest = hyper.log_weight.argmax()

    def log_density(_: Indices, mu: Floats) -> Floats:
        terms = slices.log_density(mu.ravel()) + hyper.log_weight[:, None]
        return log_sum(terms, axis=0).reshape(mu.shape)

    def log_weights(_: Indices, mu: Floats) -> list[Floats]:
        return [np.log1p(((mu - slices.mean[heaviest]) / slices.sd[heaviest]) ** 2)]

    heavy = hyper.log_weight > -16
    lo, hi = (slices.mean - 7 * slices.sd).min(), (slices.mean + 7 * slices.sd).max()
    breaks = breaks_around(lo, hi, slices.mean[heavy], slices.sd[heavy])
    panels, error = tabulate(log_density, breaks, log_weights)
    curve = Curve(panels)
    return curve, float(error[0]) + abs(curve.log_total)


def cut_slices(model: Model, log_tau: Floats, tick: Callable[[], object]) -> Slices:
    tau = np.exp(log_tau)
    kept: list[Floats] = []

    def log_density(owner: Indices, mu: Floats) -> Floats:
        total = -0.5 * ((mu - model.mu.mu) / model.mu.sigma) ** 2
        size = max(1, _BLOCK // mu.size)
        kept.clear()
        for start in range(0, len(model.trials), size):
            rows = slice(start, start + size)
            y, n = model.successes[rows, None, None], model.trials[rows, None, None]
            each = log_likelihood(y, n, mu, tau[owner, None])
            total += (model.repeats[rows, None, None] * each).sum(axis=0)
            if mu.size * len(model.trials) <= _MAX_KEPT:
                kept.append(each)
            tick()
        return total

    def log_weights(owner: Indices, mu: Floats) -> list[Floats]:
        return _log_mean_squares(mu, tau[owner, None])

    centre, sd = _rough_mu(model, tau)
    # With many groups the rough centre is off by many sds, though not by much on the logit scale.
    reach = np.maximum(7.8 * sd, np.minimum(0.5, 30 * sd) * (model.repeats.sum() > 30))
    breaks = np.stack([centre - reach, centre + reach], axis=1)
    panels, error = tabulate(log_density, breaks, log_weights)

    log_total = panels.log_totals()
    panels = panels.plus(-log_total[panels.owner, None])
    masses, mu = np.exp(panels.fine_log_masses), panels.fine_nodes
    mean = np.add.reduceat((masses * mu).sum(axis=1), panels.first)
    squares = (masses * (mu - mean[panels.owner, None]) ** 2).sum(axis=1)
    sd = np.sqrt(np.add.reduceat(squares, panels.first))
    # The prior of log tau, measured from its mode so that a large shape costs no digits.
    from_mode = log_tau - np.log(model.tau.shape / model.tau.rate)
    log_prior = model.tau.shape * (from_mode - np.expm1(from_mode))
    # They were taken at the final nodes only if no slice had to be split or widened.
    reusable = np.concatenate(kept) if kept and len(panels.owner) == len(tau) else None
    return Slices(log_tau, log_total + log_prior, panels, mean, sd, error, reusable)


def _log_tau_curve(model: Model, floor: float, tick: Callable[[], object]) -> tuple[Curve, float]:
    def log_density(_: Indices, log_tau: Floats) -> Floats:
        distinct, where = np.unique(np.maximum(log_tau, floor).ravel(), return_inverse=True)
        log_mass = cut_slices(model, distinct, tick).log_mass[where].reshape(log_tau.shape)
        return log_mass + _floor_slope(model) * np.minimum(log_tau - floor, 0.0)

    # There can be a mode where the groups differ and another where the prior pools them, so the
    # first panels span both. No data can push tau above Gamma(shape + groups / 2, rate).
    shape, rate = model.tau.shape, model.tau.rate
    most = shape + model.repeats[model.trials > 0].sum() / 2 + 2
    hi = np.log((most + 8 * np.sqrt(most) + 25) / rate)
    logit, _ = rough_logit(model.successes, model.trials)
    conflict = max(abs(logit.mean() - model.mu.mu) - model.mu.sigma, 0.0)
    lo = min(-2 * np.log(np.ptp(logit) / 2 + conflict + 0.5), np.log(max(shape, 1) / rate)) - 3.5
    breaks = np.linspace(lo, hi, int(np.ceil((hi - lo) / 4.5)) + 1)
    panels, error = tabulate(log_density, breaks[None, :], lambda _, t: _log_weights(model, t))
    return Curve(panels), float(error[0])


def _log_tau_floor(model: Model) -> float:
    """Below this, sigma dwarfs every other scale, and only the weight of a slice changes."""
    largest_scale = 30 + abs(model.mu.mu) + model.mu.sigma
    return float(-2 * np.log(largest_scale * 1e5 / min(model.tau.shape, 0.1)) - 10)


def _floor_slope(model: Model) -> float:
    """The slope of the log density below the floor, where a mixed group's likelihood is 1/sigma."""
    mixed = (model.successes > 0) & (model.successes < model.trials)
    return float(model.tau.shape + model.repeats[mixed].sum() / 2)


def _rough_mu(model: Model, tau: Floats) -> tuple[Floats, Floats]:
    """The mean and sd that mu would have at each tau if the likelihoods were normal."""
    logit, precision = rough_logit(model.successes, model.trials)
    weights = model.repeats * precision * tau[:, None] / (precision + tau[:, None])
    total = weights.sum(axis=1) + model.mu.sigma**-2
    return (weights @ logit + model.mu.mu * model.mu.sigma**-2) / total, total**-0.5


def _log_weights(model: Model, log_tau: Floats) -> list[Floats]:
    """How the moments of tau, mu and p grow with tau: an unlikely slice can decide one."""
    tau = np.exp(np.maximum(log_tau, -200.0))
    centre, sd = (a.reshape(tau.shape) for a in _rough_mu(model, tau.ravel()))
    return [log_tau, 2 * log_tau, 2 * np.log(sd), *_log_mean_squares(centre, tau)]


def _log_mean_squares(mu: Floats, tau: Floats) -> list[Floats]:
    """Roughly log E[p^2] and log E[(1 - p)^2] for a new group."""
    distance = np.abs(mu)
    smaller = np.where(distance * tau > 2, 2 / tau - 2 * distance, -tau * distance**2 / 2)
    return [np.where(mu < 0, smaller, 0.0), np.where(mu > 0, smaller, 0.0)]


def _tau_summary(log_tau: Floats, masses: Floats) -> Floats:
    """Logs of the total mass and of tau's first two moments."""
    tau = np.exp(log_tau)
    mean = masses @ tau
    moments: Floats = np.array([masses.sum(), mean, masses @ (tau - mean) ** 2])
    return np.log(moments + 1e-300)


def _ripple(slices: Slices, weight: Floats, step: float) -> float:
    """The error from summing slices whose peaks in mu lie apart, like the teeth of a comb."""
    adjacent = np.diff(slices.log_tau) < 1.5 * step
    shift = np.diff(slices.mean) ** 2 / (slices.sd[1:] * slices.sd[:-1])
    return float((weight[1:] * adjacent) @ np.exp(-2 * np.pi**2 / (shift + 1e-3)))
