"""The core's worst errors on random cases: python -m benchmarks.accuracy [CASES [SEED]]

Closed forms are held against mpmath. The numerical engine is held against the closed form, when a
conjugate prior is typed as a formula, and against mpmath for priors that have none.
"""

import math
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import astuple, dataclass, field
from typing import Any

import mpmath as mp  # type: ignore[import-untyped, unused-ignore]
import numpy as np
from scipy import stats

import bayes_core as core
from bayes_core import BayesError, Beta, Data, Distribution, Gamma, InverseGamma, Normal, update

Random = np.random.Generator
Errors = Iterator[tuple[str, float]]
Exact = Callable[[Any], Any]  # a function of mpmath's numbers
Check = Callable[[Any, Data, Random], Errors]


def spread(random: Random, lo: float, hi: float) -> float:
    """A number of any magnitude in the range, to four figures."""
    return float(f"{math.exp(random.uniform(math.log(lo), math.log(hi))):.4g}")


def conjugate_pair(random: Random, most: float = 1e9) -> tuple[Any, Data]:
    n, unit = round(spread(random, 1, most)), spread(random, 1e-6, 1e6)
    shape, other = spread(random, 0.05, 1e4), spread(random, 0.05, 1e4)
    statistic = n * unit * spread(random, 0.1, 10)
    match random.integers(6):
        case 0:
            return Beta(shape, other), core.Binomial(round(n * random.beta(0.3, 0.3)), n)
        case 1:
            return Gamma(shape, shape * unit), core.Poisson(n - 1, statistic)
        case 2:
            centre, mean = unit * random.normal(0, 10, 2)
            return Normal(centre, unit * shape), core.NormalMean(mean, n, unit * other)
        case 3:
            return Gamma(shape, shape * unit), core.ExponentialRate(statistic, n)
        case 4:
            return InverseGamma(shape, shape * unit), core.ExponentialMean(statistic, n)
    return InverseGamma(shape, shape * unit), core.NormalVariance(statistic, n)


def as_formula(family: Any) -> core.Formula:
    first, second = astuple(family)
    text = {
        Beta: f"theta^({first - 1}) * (1 - theta)^({second - 1})",
        Gamma: f"theta^({first - 1}) * exp(-{second} * theta)",
        InverseGamma: f"theta^({-first - 1}) * exp(-{second} / theta)",
        Normal: f"exp(-((theta - ({first})) / {second})^2 / 2)",
    }[type(family)]
    return core.Formula(text, *family.support())


def exact_log_density(family: Any) -> Exact:
    a, b = map(mp.mpf, astuple(family))
    if isinstance(family, Normal):
        return lambda x: -(((x - a) / b) ** 2) / 2 - mp.log(b * mp.sqrt(2 * mp.pi))
    if isinstance(family, Beta):
        log_beta = mp.loggamma(a) + mp.loggamma(b) - mp.loggamma(a + b)
        return lambda x: (a - 1) * mp.log(x) + (b - 1) * mp.log(1 - x) - log_beta
    scale = a * mp.log(b) - mp.loggamma(a)
    if isinstance(family, Gamma):
        return lambda x: (a - 1) * mp.log(x) - b * x + scale
    return lambda x: -(a + 1) * mp.log(x) - b / x + scale


def exact_log_likelihood(data: Data) -> Exact:
    y, n = mp.mpf(data.statistic), mp.mpf(data.size)
    if isinstance(data, core.Binomial):
        beta = exact_log_density(Beta(float(y) + 1, float(n - y) + 1))
        return lambda x: beta(x) - mp.log(n + 1)
    if isinstance(data, core.NormalMean):
        sd = data.sigma / mp.sqrt(n)
        return lambda x: -(((x - y) / sd) ** 2) / 2 - mp.log(sd * mp.sqrt(2 * mp.pi))
    if isinstance(data, core.Poisson):
        log_factorial = mp.loggamma(y + 1)
        return lambda x: y * mp.log(n * x) - n * x - log_factorial
    half = mp.mpf(0.5 if isinstance(data, core.NormalVariance) else 1)
    power = 1 if isinstance(data, core.ExponentialRate) else -1
    rest = -mp.log(y) - mp.loggamma(half * n)
    return lambda x: half * n * mp.log(half * y * x**power) - half * y * x**power + rest


def exact_lower_tail(family: Any, x: float) -> Any:
    """By mpmath's series for small shapes, and by quadrature where they would take too long."""
    a, b = astuple(family)
    if isinstance(family, Normal):
        return mp.ncdf(x, a, b)
    if isinstance(family, Beta) and max(a, b) < 500:
        return mp.betainc(a, b, 0, x, regularized=True)
    if isinstance(family, Gamma) and a < 500:
        return mp.gammainc(a, 0, mp.mpf(b) * x, regularized=True)
    if isinstance(family, InverseGamma) and a < 500:
        return mp.gammainc(a, mp.mpf(b) / x, mp.inf, regularized=True)
    # In log x, so that a pole at zero is a smooth tail.
    log, step = exact_log_density(family), min(family.std() / max(x, family.mean()), 1)
    if isinstance(family, Beta):
        step = min(step, 1 - x)
    cuts = [0] + [step * 3**k for k in range(60) if step * 3**k < 3000 / min(a, 30)]
    return (
        mp.exp(log(mp.mpf(x)))
        * x
        * mp.quad(
            lambda u: mp.exp(log(x * mp.exp(-u)) - log(mp.mpf(x)) - u),
            cuts,
            method="gauss-legendre",
        )
    )


def relative(got: float, want: Any, floor: float = 0.0) -> float:
    return 0.0 if got == want else float(abs(got - want) / max(abs(want), floor, 1e-300))


def misplaced(got: float, want: float, dist: Distribution) -> float:
    """A location's error, relative to the 95% interval's width or to a positive value itself."""
    lo, hi = dist.interval(0.95)
    unit = hi - lo + 1e-6 * abs(want)  # floats cannot do better than 1e-16 of the value
    if dist.support()[0] == 0 and want > 0:
        unit = min(unit, want)
    return 0.0 if got == want else float(abs(got - want) / unit)


def closed_form(prior: Any, data: Data, random: Random) -> Errors:
    fit = update(prior, data)
    posterior, q = fit.posterior, float(random.choice([1e-9, 0.025, 0.5, 0.975]))
    x = float(posterior.ppf(q))
    if not abs(x) > 1e-300 or (isinstance(prior, Beta) and x == 1):
        x = posterior.mean()
        q = float(posterior.cdf(x))
    log_density, tail = exact_log_density(posterior)(mp.mpf(x)), exact_lower_tail(posterior, x)
    yield "density", relative(posterior.pdf(x), mp.exp(log_density))
    yield "tail", relative(posterior.cdf(x), tail)
    yield "quantile", misplaced(x, x - (tail - q) / mp.exp(log_density), posterior)
    joint = exact_log_density(prior)(mp.mpf(x)) + exact_log_likelihood(data)(mp.mpf(x))
    yield "log evidence", relative(fit.log_evidence or 0, joint - log_density, floor=1)


def typed_conjugate(prior: Any, data: Data, random: Random) -> Errors:
    exact, fit = update(prior, data), update(as_formula(prior), data)
    want, got = exact.posterior, fit.posterior
    level = float(random.choice([0.5, 0.9, 0.95, 0.99]))
    yield "log evidence", relative(fit.log_evidence or 0, exact.log_evidence, floor=1)
    yield "mean", misplaced(got.mean(), want.mean(), want)
    yield "sd", relative(got.std(), want.std())
    pairs = {
        "quantile": ([got.median(), *got.interval(level)], [want.median(), *want.interval(level)]),
        "mode": (got.modes(), want.modes()),
        "HPD": (np.ravel(got.hpd(level)), np.ravel(want.hpd(level))),
    }
    for name, (ours, theirs) in pairs.items():
        errors = [misplaced(*pair, want) for pair in zip(ours, theirs, strict=False)]
        yield name, max(errors) if len(ours) == len(theirs) else math.inf
    far = spread(random, 1e-40, 1e-3)
    lo, hi = want.ppf(far), want.isf(far)
    for x, tail, exact_tail in ((lo, got.cdf(lo), want.cdf(lo)), (hi, got.sf(hi), want.sf(hi))):
        # No more can be asked than the tail at a neighbouring float, as at 1e-15 from an end.
        if abs(x) > 1e-300:
            yield "far tail", relative(tail, exact_tail, floor=1e6 * math.ulp(x) * want.pdf(x))


def typed_prediction(prior: Any, data: Data, random: Random) -> Errors:
    size = round(spread(random, 1, 1e6)) * (
        data.size / max(data.statistic, 1) if isinstance(data, core.Poisson) else 1
    )
    data = data if random.random() < 0.5 else data.with_sample(0, 0)  # a prior predictive
    want, got = (
        update(each, data).posterior_predictive(size) for each in (prior, as_formula(prior))
    )
    q = float(random.choice([1e-9, 0.025, 0.5, 0.975]))
    x = want.ppf(q)
    yield "chance", relative(got.pmf(x) + got.pdf(x), want.pmf(x) + want.pdf(x))
    yield "tail", max(relative(got.cdf(x), want.cdf(x)), relative(got.sf(x), want.sf(x)))
    yield "quantile", misplaced(got.ppf(q), x, want)
    yield "mean", misplaced(got.mean(), want.mean(), want)
    yield "sd", relative(got.std(), want.std())


def other_prior(data: Data, random: Random) -> tuple[Any, Exact, list[float]]:
    """A prior with no closed form, its exact density, and the points where that bends."""
    size = spread(random, 0.01, 100)
    if isinstance(data, core.Binomial):
        xs, ys = np.linspace(0, 1, 6), random.uniform(0.01, 1, 6)
        area = np.trapezoid(ys, xs)
        return core.Piecewise(xs, ys), lambda x: np.interp(float(x), xs, ys) / area, xs.tolist()
    if not isinstance(data, core.NormalMean):
        s, at = spread(random, 0.1, 3), max(data.mle, 1 / data.size) * size
        return stats.lognorm(s, scale=at), lambda x: mp.npdf(mp.log(x / at), 0, s) / x, []
    scale = data.standard_error * size
    at = data.mle + random.normal(0, 5) * max(scale, data.standard_error)
    bends = (at + scale * np.array([-64, -16, -4, -1, 0, 1, 4, 16, 64])).tolist()
    if random.random() < 0.5:
        return stats.laplace(at, scale), lambda x: mp.exp(-abs(x - at) / scale) / 2 / scale, bends
    df = spread(random, 0.5, 30)
    area = mp.sqrt(df) * mp.beta(0.5, df / 2) * scale
    return (
        stats.t(df, at, scale),
        lambda x: (1 + ((x - at) / scale) ** 2 / df) ** (-(df + 1) / 2) / area,
        bends,
    )


def non_conjugate(_: Any, data: Data, random: Random) -> Errors:
    prior, density, bends = other_prior(data, random)
    fit, log_likelihood = update(prior, data), exact_log_likelihood(data)
    posterior, (lo, hi) = fit.posterior, data.domain
    tails = [1e-25, 1e-18, 1e-12, 1e-8, 1e-5, 1e-3, 0.025, 0.2]
    marks = [*posterior.ppf(tails), *posterior.isf(tails), *bends, data.mle]
    # mpmath only takes its cuts from the core; the outer pieces still run to the domain's ends.
    cuts = sorted({lo, hi, *(float(each) for each in marks if lo < each < hi)})
    centre, unit = posterior.mean(), posterior.std()

    def weighted(x: Any) -> Any:
        height = density(x) * mp.exp(log_likelihood(x) - fit.log_evidence)
        return mp.mpc(height, height * (x - centre) / unit)  # two integrals in one pass

    split = cuts.index(float(marks[tails.index(0.025)]))
    below, above = (
        mp.quad(weighted, part, method="gauss-legendre", maxdegree=4)
        for part in (cuts[: split + 1], cuts[split:])
    )
    area = (below + above).real
    yield "evidence", relative(1, area)
    yield "mean", misplaced(centre, centre + unit * (below + above).imag / area, posterior)
    yield "tail at a quantile", relative(0.025, below.real / area)


# Each check with its share of the cases, and the accuracy that it must reach.
CHECKS: dict[str, tuple[Check, float, float]] = {
    "closed form against mpmath": (closed_form, 0.25, 1e-9),
    "numerical against closed form": (typed_conjugate, 0.55, 1e-6),
    "predictive against closed form": (typed_prediction, 0.1, 1e-6),
    "non-conjugate against mpmath": (non_conjugate, 0.1, 1e-6),
}


@dataclass
class Outcome:
    worst: dict[str, tuple[float, str]] = field(default_factory=dict)  # an error and its case
    refusals: Counter[str] = field(default_factory=Counter)


def run(check: Check, cases: int, seed: int) -> Outcome:
    outcome = Outcome()
    for number in range(cases):
        random = np.random.default_rng([seed, number])
        prior, data = conjugate_pair(random)
        try:
            with mp.workdps(30):
                for name, error in check(prior, data, random):
                    found = math.inf if math.isnan(error) else error, f"{prior}, {data}"
                    outcome.worst[name] = max(found, outcome.worst.get(name, found))
        except BayesError as refusal:
            outcome.refusals[str(refusal)] += 1
    return outcome


def main(cases: int = 10_000, seed: int = 0) -> bool:
    passed = True
    for title, (check, share, bound) in CHECKS.items():
        outcome = run(check, round(cases * share), seed)
        print(f"{title}: {round(cases * share)} cases, {outcome.refusals.total()} refused")
        for name, (error, case) in outcome.worst.items():
            print(f"  {name:<20}{error:8.1e}  {case}")
            passed &= error <= bound
        for message, times in outcome.refusals.items():
            print(f"  {times} refused: {message}", flush=True)
    return passed


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
