"""Inputs for the property tests, drawn from the whole of each stated range."""

import math

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from scipy import stats

from bayes_core import (
    Beta,
    Binomial,
    Discrete,
    ExponentialMean,
    ExponentialRate,
    Formula,
    Gamma,
    InverseGamma,
    Mixture,
    Normal,
    NormalMean,
    NormalVariance,
    Piecewise,
    PointMass,
    Poisson,
    Truncated,
)
from bayes_core.errors import LARGEST, MAX_COUNT, MAX_SHAPE, MIN_SHAPE, SMALLEST


def examples(count):
    return settings(
        max_examples=count,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


def magnitudes(lo, hi):
    exponents = st.floats(math.log10(lo), math.log10(hi))
    return exponents.map(lambda exponent: min(max(float(f"{10**exponent:.4g}"), lo), hi))


def counts(most=MAX_COUNT):
    return st.integers(1, 30) | magnitudes(1, most).map(round)


ordinary = magnitudes(0.3, 300)
shapes = ordinary | magnitudes(MIN_SHAPE, MAX_SHAPE)
scales = ordinary | magnitudes(SMALLEST, LARGEST)
levels = st.sampled_from([0.01, 0.5, 0.9, 0.95, 0.999])
hundredths = st.integers(1, 99).map(lambda n: n / 100)

families = st.one_of(
    st.builds(Beta, shapes, shapes),
    st.builds(Gamma, shapes, scales),
    st.builds(InverseGamma, shapes, scales),
    st.builds(
        lambda sd, z: Normal(max(-LARGEST, min(sd * z, LARGEST)), sd), scales, st.floats(-1e6, 1e6)
    ),
)


@st.composite
def binomials(draw, most=MAX_COUNT):
    trials = draw(counts(most))
    return Binomial(round(trials * draw(st.floats(0, 1))), trials)


@st.composite
def conjugate_pairs(draw, shapes=shapes, most=MAX_COUNT, units=magnitudes(1e-30, 1e30)):  # noqa: B008
    """A prior and data for any model, whose posterior stays within the limits."""
    shape, unit, n = min(draw(shapes), MAX_SHAPE / 2), draw(units), draw(counts(most))
    spread, total = shape * unit, n * unit * draw(magnitudes(0.1, 10))
    return draw(
        st.sampled_from(
            [
                (Beta(shape, min(draw(shapes), MAX_SHAPE / 2)), draw(binomials(most))),
                (Gamma(shape, spread), Poisson(n - 1, total)),
                (Normal(unit, spread), NormalMean(total / n, n, unit)),
                (Gamma(shape, spread), ExponentialRate(total, n)),
                (InverseGamma(shape, spread), ExponentialMean(total, n)),
                (InverseGamma(shape, spread), NormalVariance(total, n)),
            ]
        )
    )


@st.composite
def drawings(draw):
    xs = sorted(draw(st.sets(hundredths, max_size=8)) | {0, 1})
    heights = draw(st.lists(st.integers(0, 4), min_size=len(xs), max_size=len(xs)).filter(any))
    return Piecewise(xs, heights)


def formulas(template, *parts):
    return st.tuples(*parts).map(lambda values: Formula(template.format(*values), 0, 1))


def mixtures(parts):
    weighted = st.lists(st.tuples(ordinary, parts), min_size=2, max_size=5)
    return weighted.map(lambda pairs: Mixture(*zip(*pairs, strict=True)))


betas = st.builds(Beta, ordinary, ordinary)
# Priors for a chance, of every kind.
densities = st.one_of(
    betas,
    mixtures(betas),
    drawings(),
    formulas("exp({} * theta)", st.integers(-50, 50)),
    formulas("sin({} * theta)^2 + {}", st.integers(1, 30), hundredths),
    formulas("(theta > {}) + {}", hundredths, hundredths),
    formulas("exp(-{} * abs(theta - {}))", ordinary, hundredths),
    st.builds(lambda at, sd: Truncated(Normal(at, sd), 0, 1), hundredths, magnitudes(1e-4, 10)),
    st.builds(lambda at, sd: Truncated(stats.t(2, at, sd), 0, 1), hundredths, magnitudes(1e-4, 10)),
    st.builds(stats.triang, hundredths),
)
lists = st.dictionaries(hundredths, ordinary, min_size=1).map(
    lambda d: Discrete(list(d), list(d.values()))
)
priors = st.one_of(
    densities, lists, mixtures(st.builds(PointMass, hundredths) | betas | drawings())
)
