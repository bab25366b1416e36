"""The Python in a script."""

from bayes_app.exports.scripts.language import Language

_CALLS = {
    **{
        name: f"np.{name}({{0}})"
        for name in ("exp", "log", "log10", "sqrt", "abs", "sin", "cos", "tanh")
    },
    "logit": "special.logit({0})",
    "min": "np.minimum({0}, {1})",
    "max": "np.maximum({0}, {1})",
    "log_add": "np.logaddexp({0}, {1})",
    "indicator": "np.where({0}, 1.0, 0.0)",
    "vector": "np.array([{0}])",
    "piece": "[({0}, {1})]",
    "union": "np.union1d({0}, {1})",
    "whole_numbers": "np.arange({0}, {1} + 1.0)",
    "interpolate": "np.interp({0}, {1}, {2})",
    "Beta": "stats.beta({0}, {1})",
    "Gamma": "stats.gamma({0}, scale=1 / {tight[1]})",
    "InverseGamma": "stats.invgamma({0}, scale={1})",
    "Normal": "stats.norm({0}, {1})",
    "logpdf": "{0}.logpdf({1})",
    "log_binomial": "stats.binom.logpmf({0}, {1}, {2})",
    "log_poisson": "stats.poisson.logpmf({0}, {1})",
}

_HELPERS = {
    "log_binomials": """\
def log_binomials(counts, times, trials, p):
    return sum(k * stats.binom.logpmf(y, trials, p) for y, k in zip(counts, times))""",
    "only_between": """\
def only_between(lo, hi, theta, logs):
    return np.where((lo <= theta) & (theta <= hi) & ~np.isnan(logs), logs, -np.inf)""",
    "look_up": """\
def look_up(theta, values, weights):
    return np.where(np.isin(theta, values), np.interp(theta, values, weights), 0)""",
    "finite": """\
def finite(logs):
    return np.where(np.isfinite(logs), logs, -np.inf)""",
    "cell_edges": '''\
def cell_edges(breaks, each):
    """Cut each gap into cells that shrink towards its ends, so that no narrow peak is missed."""
    t = np.sinh(np.linspace(-6, 6, each))
    lo, hi = breaks[:-1, None], breaks[1:, None]
    edges = np.clip(lo * special.expit(-t) + hi * special.expit(t), lo, hi)
    return np.union1d(edges, breaks)''',
    "with_area_one": """\
def with_area_one(log_curve, breaks):
    edges = cell_edges(breaks, 20_000)
    logs = log_curve((edges[:-1] + edges[1:]) / 2) + np.log(np.diff(edges))
    log_area = special.logsumexp(finite(logs))
    return lambda theta: log_curve(theta) - log_area""",
    "summing_to_one": """\
def summing_to_one(log_weight, values):
    log_total = special.logsumexp(log_weight(values))
    return lambda theta: log_weight(theta) - log_total""",
    "plot_points": """\
# Points for the plot, with more of them where the posterior is.
def plot_points(lo, hi, close_lo, close_hi):
    return np.union1d(np.linspace(lo, hi, 600), np.linspace(close_lo, close_hi, 400))[1:-1]""",
    "highest_finite": """\
def highest_finite(values):
    return values[np.isfinite(values)].max()""",
    "rescaled": '''\
def rescaled(logs, top):
    """A curve whose area is infinite has no scale of its own."""
    return top * np.exp(logs - highest_finite(logs))''',
}

_PYPLOT = """\
try:
    import matplotlib.pyplot as plt
except ImportError:
    print("Install matplotlib to see the plot.")
else:"""

_SHOW = """\
    plt.xlabel(name, parse_math=False)
    plt.legend()
    plt.show()"""

_BLOCKS = {
    "start": """\
# From Bayes Explorer: a posterior, its summaries and its plot.
# Needs numpy and scipy, and matplotlib for the plot.

import numpy as np
from scipy import optimize, special, stats

np.seterr(all="ignore")  # log(0) is -inf here, not a fault""",
    "family": """\
post_mean = posterior.mean()
post_sd = posterior.std()""",
    "quantile": "quantile = posterior.ppf",
    "huge_beta_quantile": """\
# scipy's own quantiles can be far out for shapes this large, so solve cdf(x) = p.
def quantile(p):
    return optimize.brentq(lambda x: posterior.cdf(x) - p, 0, 1, xtol=1e-300, maxiter=500)""",
    "hpd_one_peak": """\
# Slide the interval until the density is the same at both ends: then it is shortest.
def ends(below):
    return quantile(below), quantile(min(below + level, 1))

def imbalance(below):
    left, right = posterior.pdf(ends(below))
    return np.nan_to_num(left) - np.nan_to_num(right)

pieces = [ends(optimize.bisect(imbalance, 0, 1 - level, xtol=1e-15))]""",
    "hpd_two_ends": """\
# The density is U-shaped, so leave out a middle part whose two ends are equally high.
def ends(below):
    return quantile(below), quantile(1 - (level - below))

def imbalance(below):
    left, right = posterior.logpdf(ends(below))
    return np.arctan(left) - np.arctan(right)

to_valley = posterior.cdf((1 - a_post) / (2 - a_post - b_post))
least, most = max(to_valley - (1 - level), 0), min(to_valley, level)
left, right = ends(optimize.bisect(imbalance, least, most, xtol=1e-15))
pieces = [(0, left), (right, 1)]""",
    "mixture": """\
before = list(map(family, @given))
after = list(map(family, @updated))

# Each weight is multiplied by the chance of the data under its component.
# By Bayes' rule that is likelihood * prior / posterior, at any value of theta.
at = @anywhere
chances = [log_likelihood(at) + old.logpdf(at) - new.logpdf(at) for old, new in zip(before, after)]
logs = np.log(shares) + chances
?logs = np.append(logs, np.log(spike_prior) + finite(log_likelihood(spikes)))
weights = special.softmax(logs)
?spike_post = weights[len(shares) :]

means = np.array([part.mean() for part in after])
variances = np.array([part.var() for part in after])
?means, variances = np.append(means, spikes), np.append(variances, 0 * spikes)
post_mean = weights @ means
post_sd = np.sqrt(weights @ (variances + (means - post_mean) ** 2))

def log_prior(theta):
    return np.log(sum(share * part.pdf(theta) for share, part in zip(shares, before)))

def log_posterior(theta):
    return np.log(sum(share * part.pdf(theta) for share, part in zip(weights, after)))""",
    "cells": """\
# Cut the range of theta into fine cells. The breaks only say where to look closely.
@breaks
edges = cell_edges(breaks, @each)
?edges = np.sort(np.append(np.union1d(edges, spikes), spikes))  # a spike is a cell of no width
left, right = edges[:-1], edges[1:]
theta, width = (left + right) / 2, right - left""",
    "mixture_cells": """\
mass = np.diff(sum(share * part.cdf(edges) for share, part in zip(weights, after)))
?mass[width == 0] = spike_post""",
    "integrate": """\
# Bayes' rule in each cell: prior * likelihood, divided by the total. Logs prevent underflow.
logs = log_prior(theta) + np.log(width)
?logs[width == 0] = np.log(spike_prior)
logs = finite(logs + log_likelihood(theta))
log_total = special.logsumexp(logs)
mass = special.softmax(logs)
?spike_post = mass[width == 0]

def log_posterior(theta):
    return log_prior(theta) + log_likelihood(theta) - log_total

post_mean = np.sum(mass * theta)
post_sd = np.sqrt(np.sum(mass * (theta - post_mean) ** 2))""",
    "cell_quantile": """\
def quantile(p):
    # From just either side of p, so that in an empty valley it is the middle.
    sides = [p * (1 - 1e-9), p * (1 + 1e-9)]
    return np.interp(sides, np.append(0, np.cumsum(mass)), edges).mean()""",
    "mode": "post_mode = edges[np.nanargmax(log_posterior(edges))]",
    "tied_modes": """\
# Several peaks are equally high, so take the top between each pair of valleys.
hills = np.split(edges, np.searchsorted(edges, @valleys))
post_mode = [hill[np.nanargmax(log_posterior(hill))] for hill in hills]""",
    "mode_of_spikes": """\
# A spike is more probable than any single value of a density.
post_mode = spikes[spike_post >= spike_post.max() * (1 - 1e-9)]""",
    "cell_heights": """\
height = log_posterior(theta)
?height[width == 0] = 1000 + np.log(spike_post)  # a spike stands higher than any density""",
    "highest": """\
# Take the highest first until they hold the level; in a tie, the nearest to the median.
order = np.lexsort((np.abs(np.cumsum(mass) - mass / 2 - 0.5), -np.round(height, 10)))
chosen = np.sort(order[: np.searchsorted(np.cumsum(mass[order]), level - 1e-12) + 1])""",
    "cell_pieces": """\
apart = left[chosen[1:]] - right[chosen[:-1]] > 1e-4 * width[chosen].sum()
pieces = [(left[run[0]], right[run[-1]]) for run in np.split(chosen, np.flatnonzero(apart) + 1)]""",
    "sum": """\
# Bayes' rule: prior * likelihood, divided by the total. Logs prevent underflow.
height = finite(log_prior(theta) + log_likelihood(theta))
mass = special.softmax(height)

def quantile(p):
    return theta[np.searchsorted(np.cumsum(mass)[:-1], p - 1e-12)]

post_mean = np.sum(mass * theta)
post_sd = np.sqrt(np.sum(mass * (theta - post_mean) ** 2))""",
    "mode_of_values": "post_mode = theta[height >= height.max() - 1e-9]",
    "value_pieces": """\
runs = np.split(chosen, np.flatnonzero(np.diff(chosen) > 1) + 1)
pieces = [(theta[run[0]], theta[run[-1]]) for run in runs]""",
    "report": """\
def show(values, digits=@digits):
    return ", ".join(f"{value:.{digits}g}" for value in np.atleast_1d(values))

print("mean:", show(post_mean) if np.isfinite(post_mean) else "undefined")
print("median:", show(quantile(0.5)))
print("mode:", show(post_mode) or "none")
print("sd:", show(post_sd) if np.isfinite(post_sd) else "undefined")
interval = " and ".join(f"[{show(piece)}]" for piece in pieces)
print(f"{100 * level:.10g}% @title interval:", interval)""",
    "caution": """\
print("Caution: some probability is out of reach here, so the figures are approximate.")""",
    "plot_curves": f"""\
@curves

{_PYPLOT}
    plt.plot(x, prior_curve, "--", label="@prior")
    plt.plot(x, likelihood_curve, ":", label="@likelihood")
    plt.plot(x, posterior_curve, label="posterior")
?    plt.plot(spikes, spike_prior, "C0o", fillstyle="none", label="prior probability of a spike")
?    plt.plot(spikes, spike_post, "C2o", label="posterior probability of a spike")
    plt.ylabel("density")
{_SHOW}""",
    "plot_values": f"""\
@limits
near = (limits[0] <= theta) & (theta <= limits[1])

{_PYPLOT}
    for logs, marker, label in [
        (log_prior(theta), "s", "prior"),
        (log_likelihood(theta), "x", "likelihood"),
        (height, "o", "posterior"),
    ]:
        plt.plot(theta[near], special.softmax(finite(logs))[near], marker, label=label)
    plt.ylabel("share of the total over the values listed")
{_SHOW}""",
}

PYTHON = Language(
    assignment="{} = {}",
    function="def {}({}):\n    return {}",
    power=" ** ",
    names={"inf": "np.inf", "nan": "np.nan", "pi": "np.pi"},
    calls=_CALLS,
    helpers=_HELPERS,
    blocks=_BLOCKS,
    constant=repr,
    quote=lambda text: repr(str(text)),
)
