"""Where a script should look: the only numbers that it takes from the app's own answer."""

import math
from itertools import pairwise

import numpy as np

from bayes_core import Distribution, Fit, Mixture, WholeNumbers

_TAILS = np.array([1e-5, 0.005, 0.1])
_FAR_OUT = [float(f"1e{power}") for power in range(10, 100, 10)]
_NEGLIGIBLE = 1e-9
_MAX_WHOLE_NUMBERS = 2_000_000

Span = tuple[float, float]


def leaves(dist: Distribution) -> list[tuple[float, Distribution]]:
    """The components that have weight, with nested mixtures opened out."""
    if not isinstance(dist, Mixture):
        return [(1.0, dist)]
    return [
        (weight * inner, leaf)
        for weight, part in zip(dist.weights, dist.components, strict=True)
        if weight
        for inner, leaf in leaves(part)
    ]


def breaks(dist: Distribution) -> list[float]:
    """Points that span the density and mark its peaks and jumps, so that cells miss nothing."""
    smooth = [(weight, leaf) for weight, leaf in leaves(dist) if not leaf.discrete]
    return sorted({point for _, leaf in smooth for point in _breaks_of_one(leaf)})


def _breaks_of_one(dist: Distribution) -> list[float]:
    quantiles = np.unique([*dist.ppf(_TAILS), dist.median(), *dist.isf(_TAILS)])
    quantiles = quantiles[np.isfinite(quantiles)]
    gaps = np.diff(quantiles, prepend=-np.inf, append=np.inf)
    room = np.minimum(gaps[:-1], gaps[1:]) / 10
    inner = [rounded(x, within) for x, within in zip(quantiles, room, strict=True)]
    inner += [_near_peak(dist, mode) for mode in dist.modes()]
    lo, hi = _far_end(dist, min(inner), -1), _far_end(dist, max(inner), 1)
    # Cells grow coarse across a gap of many powers of ten, as in a heavy tail.
    inner += [x for far in _FAR_OUT for x in (-far, far) if far > 1e6 * max(map(abs, inner))]
    jumps = [x for x in dist.kernel().breaks if _jumps_at(dist, x)]
    return [lo, hi, *(x for x in inner + jumps if lo < x < hi)]


def near_waterline(dist: Distribution, level: float) -> list[float]:
    """Breaks close to the ends of the highest-density set, which is found only to within a cell."""
    lo, hi = dist.support()
    pieces = [(left, right) for left, right in dist.hpd(level) if left < right < math.inf]
    near = (rounded(x, min(abs(x), b - a) / 100) for a, b in pieces for x in (a, b))
    return [x for x in near if lo < x < hi]


def rounded(x: float, within: float) -> float:
    """The shortest decimal that is this close."""
    return next((near for near in _roundings(x) if abs(near - x) <= within), float(x))


def _roundings(x: float) -> list[float]:
    return [0.0, *(float(f"{x:.{digits}g}") for digits in range(1, 18))]


def _near_peak(dist: Distribution, mode: float) -> float:
    near = np.array(_roundings(mode))
    return float(near[np.argmax(dist.logpdf(near) >= dist.logpdf(mode) - 1e-4)])


def _jumps_at(dist: Distribution, x: float) -> bool:
    step = 1e-12 * abs(x) + 1e-300
    return not math.isclose(*dist.pdf([x - step, x + step]).tolist(), rel_tol=1e-4)


def _far_end(dist: Distribution, start: float, direction: int) -> float:
    """The end of the support, or a point past which the tail adds nothing even to the variance."""
    end, centre = dist.support()[direction > 0], dist.median()
    power = 1 + math.isfinite(dist.mean()) + math.isfinite(dist.var())
    spread = float(np.ptp(dist.ppf([0.1, 0.9]))) or abs(centre) or 1.0
    reach = max(abs(start - centre), spread)
    while reach < 1e60 * spread and direction * (end - centre) > 2 * reach:
        reach *= 2
        x = centre + direction * reach
        share = dist.logpdf(x) + math.log(spread) + power * math.log(reach / spread)
        below = dist.rough_cdf(np.array([x]))[0]
        if share < math.log(_NEGLIGIBLE) and min(below, 1 - below) < _NEGLIGIBLE:
            break
    if direction * (end - centre) <= 2 * reach:
        return end
    return rounded(centre + direction * reach, reach / 20)


def out_of_reach(dist: Distribution) -> float:
    """The probability that is too close to an infinite peak for floats, or too far out to list."""
    if isinstance(dist, WholeNumbers) and dist.density.proper:
        return float(dist.density.sf(_listed_span(dist)[1]))
    return sum(
        weight * leaf.probability(*(mode + np.array([-1, 1]) * (2e-16 * abs(mode) + 1e-300)))
        for weight, leaf in leaves(dist)
        if not leaf.discrete
        for mode in leaf.modes()
        if leaf.logpdf(mode) == math.inf
    )


def valleys(modes: tuple[float, ...]) -> list[float]:
    return [rounded((left + right) / 2, (right - left) / 20) for left, right in pairwise(modes)]


def whole_spans(fit: Fit) -> list[Span]:
    """Runs of whole numbers that hold the posterior, and as much of the prior as can be listed."""
    found = [_central(fit.posterior, 1e-13)]
    if fit.data.size:
        found.append(_central(fit.likelihood or fit.posterior, 1e-6))
    for _, leaf in leaves(fit.prior):
        if isinstance(leaf, WholeNumbers) and leaf.proper:
            found.append(_listed_span(leaf))
    spans = [min(found)]
    for lo, hi in sorted(found):
        if lo <= spans[-1][1] + 1:
            spans[-1] = spans[-1][0], max(spans[-1][1], hi)
        else:
            spans.append((lo, hi))
    return spans


def _listed_span(prior: WholeNumbers) -> Span:
    lo, hi = _central(prior.density, 1e-13) if prior.density.proper else prior.support()
    lo = max(math.floor(lo), 0)
    return lo, math.ceil(min(hi, lo + _MAX_WHOLE_NUMBERS))


def plot_limits(fit: Fit) -> tuple[Span, Span]:
    """A range that shows all three curves, and the part of it that holds the posterior."""
    ends = [end for _, leaf in leaves(fit.posterior) for end in _central(leaf, 0.05)]
    ends += _central(fit.posterior, 0.002)
    close = min(ends), max(ends)
    reach = 5 * (close[1] - close[0])
    others = [leaf for _, leaf in leaves(fit.prior)] + [fit.likelihood]
    for curve in others:
        curve = curve.density if isinstance(curve, WholeNumbers) else curve
        if curve is not None and curve.proper:
            (lo, hi), centre = _central(curve, 0.005), curve.median()
            ends += [max(lo, centre - reach), min(hi, centre + reach)]
    pad = (max(ends) - min(ends)) / 10 or 1.0
    lo, hi = fit.data.domain
    wide = max(rounded(min(ends) - pad, pad / 2), lo), min(rounded(max(ends) + pad, pad / 2), hi)
    return wide, (rounded(close[0], reach / 200), rounded(close[1], reach / 200))


def _central(dist: Distribution, tail: float) -> Span:
    return max(float(dist.ppf(tail)), -1e300), min(float(dist.isf(tail)), 1e300)
