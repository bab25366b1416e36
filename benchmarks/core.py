"""Time the core's public calls on small and large inputs: python -m benchmarks.core [SEED]

Each figure is the median process CPU time over inputs drawn from the seed. Every call builds its
posterior afresh, so no cache is warm; only a prior is reused, as it is while a data slider moves.
"""

import statistics
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy import stats

import bayes_core as core
from bayes_core import Binomial, Data, Distribution, update

REPEATS = 15
UNIT = np.linspace(0.001, 0.999, 200)
Random = np.random.Generator
# A label, what to make (untimed) from random numbers, and what to time on it.
Case = tuple[str, Callable[[Random], Any], Callable[[Any], object]]


def coins(random: Random, n: int) -> Binomial:
    return Binomial(int(random.binomial(n, random.uniform(0.15, 0.85))), n)


def events(random: Random, n: int) -> core.Poisson:
    return core.Poisson(int(random.poisson(n * random.uniform(0.5, 5))), n)


def readings(random: Random, n: int) -> core.NormalMean:
    return core.NormalMean(random.normal(0, 3), n, 2)


def waits(random: Random, n: int) -> core.ExponentialRate:
    return core.ExponentialRate(n * random.uniform(0.5, 5), n)


def squares(random: Random, n: int) -> core.NormalVariance:
    return core.NormalVariance(n * random.uniform(0.5, 5), n)


def beta(random: Random) -> core.Beta:
    return core.Beta(*random.uniform(1, 20, 2))


def gamma(random: Random) -> core.Gamma:
    return core.Gamma(*random.uniform(1, 10, 2))


def five_parts(random: Random) -> core.Mixture:
    parts = [core.PointMass(0.5), *(beta(random) for _ in range(4))]
    return core.Mixture(random.uniform(1, 2, 5), parts)


def drawing(random: Random) -> core.Piecewise:
    return core.Piecewise(np.linspace(0, 1, 50), random.uniform(0.1, 1, 50))


def typed(random: Random) -> core.Formula:
    return core.Formula(f"exp({random.uniform(0.5, 3):.2f}*theta)", 0, 1)


def wavy(random: Random) -> core.Formula:
    return core.Formula(f"sin({random.uniform(3, 9):.2f}*theta)^2 + abs(theta - 0.4)", 0, 1)


def heavy(random: Random) -> core.Formula:
    return core.Formula(f"1/(1 + (theta - {random.uniform(0.5, 3):.2f})^2)")


def listed(random: Random) -> core.Discrete:
    return core.Discrete(np.arange(1, 100) / 100, random.uniform(0.1, 1, 99))


CONJUGATE: dict[str, tuple[Callable[[Random], Any], Callable[[Random, int], Data]]] = {
    "beta": (beta, coins),
    "gamma": (gamma, events),
    "normal": (lambda random: core.Normal(random.normal(), 2), readings),
    "gamma, waiting times": (gamma, waits),
    "inverse gamma": (lambda random: core.InverseGamma(*random.uniform(3, 9, 2)), squares),
    "five parts with a point": (five_parts, coins),
    "99 values": (listed, coins),
}
NUMERICAL: dict[str, tuple[Callable[[Random], Any], Callable[[Random, int], Data]]] = {
    "exp formula": (typed, coins),
    "wavy formula": (wavy, coins),
    "heavy formula": (heavy, readings),
    "50 knots": (drawing, coins),
    "truncated normal": (lambda random: core.Truncated(core.Normal(0.4, 0.2), 0, 1), coins),
    "scipy t": (lambda random: stats.t(3, random.normal(), 2), readings),
    "scipy lognormal": (lambda random: stats.lognorm(random.uniform(0.5, 2)), events),
}


def summary(dist: Distribution) -> object:
    return dist.mean(), dist.median(), dist.highest_modes(), dist.std(), dist.interval(0.95)


def frame(pair: tuple[Any, Data]) -> object:
    posterior = update(*pair).posterior
    return summary(posterior), posterior.pdf(UNIT)


def with_hpd(pair: tuple[Any, Data]) -> object:
    posterior = update(*pair).posterior
    return summary(posterior), posterior.hpd(0.95)


def scipy_frame(data: Binomial) -> object:
    dist = stats.beta(data.successes + 2, data.trials - data.successes + 2)
    return dist.mean(), dist.median(), dist.std(), dist.interval(0.95), dist.pdf(UNIT)


def prediction(fit: core.Fit) -> object:
    future = fit.posterior_predictive(fit.data.size)
    lo, hi = future.interval(0.95)
    x = np.linspace(lo, hi, 100)
    return future.pmf(x.round()) if future.discrete else future.pdf(x), future.sf(hi)


def loss_curve(loss: core.Loss) -> Callable[[core.Fit], object]:
    def curve(fit: core.Fit) -> object:
        guesses = np.linspace(*fit.posterior.interval(0.999), 200)
        return loss.expected(fit.posterior, guesses), loss.best_guess(fit.posterior)

    return curve


READINGS: dict[str, Callable[[core.Fit], object]] = {
    "prediction (100 values, interval, tail)": prediction,
    "a million draws": lambda fit: fit.posterior.rvs(1_000_000, 0),
    "squared loss": loss_curve(core.SquaredLoss()),
    "linear loss": loss_curve(core.LinearLoss(3)),
    "0-1 loss": loss_curve(core.ZeroOneLoss(0.01)),
    "HPD credible set": lambda fit: core.credible_set(fit.posterior, 0.9, "hpd"),
    "range probabilities": lambda fit: core.log_split(fit.posterior, 0.4, 0.6),
    "range factor": lambda fit: core.log_range_factor(fit, 0.4, 0.6),
    "point factor": lambda fit: core.log_point_factor(fit, 0.5),
    "confidence interval": lambda fit: fit.data.confidence_interval(0.95),
}


def pair_of(name: str, n: int) -> Callable[[Random], tuple[Any, Data]]:
    prior, data = (CONJUGATE | NUMERICAL)[name]

    def make(random: Random) -> tuple[Any, Data]:
        # A first update does the prior's one-off work, such as cutting it to the domain.
        return update(prior(random), data(random, n)).prior, data(random, n)

    return make


def fit_of(name: str, n: int) -> Callable[[Random], core.Fit]:
    return lambda random: update(*pair_of(name, n)(random))


def cases() -> Iterator[Case]:
    yield "yardstick: scipy.stats beta, summary, 200 heights", lambda r: coins(r, 10), scipy_frame
    for n in (10, 10**9):
        for name in CONJUGATE:
            yield f"update, summary, 200 heights: {name}, n = {n:,}", pair_of(name, n), frame
        for name in ("beta", "five parts with a point", *NUMERICAL):
            yield f"update, summary, HPD: {name}, n = {n:,}", pair_of(name, n), with_hpd
    for n in (10, 10**6):
        for name in ("beta", "five parts with a point", "exp formula"):
            for reading, run in READINGS.items():
                yield f"{reading}: {name}, n = {n:,}", fit_of(name, n), run
        for name in ("gamma", "heavy formula", "scipy lognormal"):
            yield f"prediction: {name}, n = {n:,}", fit_of(name, n), prediction
    for name in ("exp formula", "wavy formula", "heavy formula", "50 knots", "truncated normal"):
        yield f"make a prior: {name}", lambda random: random, NUMERICAL[name][0]
    yield (
        "elicit a beta",
        lambda random: {0.5: random.uniform(0.1, 0.4), 0.9: random.uniform(0.5, 0.9)},
        lambda quantiles: core.elicit(core.Beta, quantiles),
    )
    yield (
        "Jeffreys' prior and update: unknown trials",
        lambda random: core.BinomialTrials(int(random.integers(1, 100)), 0.3),
        lambda data: summary(update(core.jeffreys(data), data).posterior),
    )
    yield "from_values: a million", lambda r: r.integers(0, 2, 1_000_000), Binomial.from_values


def median_time(case: Case, random: Random) -> float:
    _, make, run = case
    times = []
    for _ in range(REPEATS):
        given = make(random)
        start = time.process_time()
        run(given)
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times)


def measure(seed: int) -> list[tuple[str, float]]:
    """Each label with its time in milliseconds."""
    random = np.random.default_rng(seed)
    return [(case[0], median_time(case, random)) for case in cases()]


if __name__ == "__main__":
    for label, milliseconds in measure(int(sys.argv[1]) if sys.argv[1:] else 0):
        print(f"{milliseconds:9.3f} ms  {label}")
