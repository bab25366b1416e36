"""Prior times likelihood, normalised: by the closed form where there is one."""

import math

import numpy as np

from bayes_core.data import Data
from bayes_core.discrete import Discrete, PointMass
from bayes_core.distribution import Distribution
from bayes_core.errors import BayesError, Impossible, ImproperPosterior
from bayes_core.families import InverseGamma
from bayes_core.mixture import Changed, Mixture
from bayes_core.numeric.arrays import log_sum, quietly
from bayes_core.numeric.table import too_spread
from bayes_core.numerical import Numerical
from bayes_core.truncated import cut
from bayes_core.whole_numbers import WholeNumbers, whole_numbers


def adapted(prior: Distribution, data: Data) -> Distribution:
    """The prior on the values that θ can take: a density is cut to them, an atom must obey."""
    lo, hi = data.domain
    if isinstance(prior, Mixture):
        for weight, part in zip(prior.weights, prior.components, strict=True):
            if weight and part.discrete:
                adapted(part, data)
    elif isinstance(prior, Discrete):
        values = prior.values[prior.log_weights > -np.inf]
        wrong = (values < lo) | (values > hi) | (data.whole_parameter & (values % 1 != 0))
        if wrong.any():
            kind = "a whole number" if data.whole_parameter else "a number"
            raise BayesError(
                f"The prior puts weight on {values[wrong][0]:g}, "
                f"but θ is {kind} from {lo:g} to {hi:g}."
            )
    try:
        inside = cut(prior, lo, hi)[1]
    except Impossible:
        raise Impossible(
            f"The prior has no probability where θ can be: {lo:g} to {hi:g}."
        ) from None
    return _on_whole_numbers(inside) if data.whole_parameter else inside


def _on_whole_numbers(prior: Distribution) -> Distribution:
    if prior.discrete:
        return prior
    if isinstance(prior, Mixture):
        return prior.reweighted(lambda part: (0.0, _on_whole_numbers(part)))[1]
    return WholeNumbers(prior)


@quietly
def weigh(prior: Distribution, data: Data) -> Changed:
    """The log evidence and the posterior."""
    if posterior := closed_form(prior, data):
        return evidence_from(prior, data, posterior), posterior
    if isinstance(prior, Mixture):
        return prior.reweighted(lambda part: weigh(part, data))
    if prior.discrete:
        return _weigh_atoms(prior, data)
    if not prior.proper:
        # Where the likelihood is tiny but not zero, rounding could hide a pole of the product.
        for cap in prior.survey.caps:
            if not cap.outward and cap.diverges() and data.log_likelihood(cap.anchor) > -math.inf:
                raise _diverges(cap.anchor)
    product = data.weighing(prior.kernel())
    numerical = Numerical(product, f"the posterior from {prior} and {data}")
    if numerical.divergence is not None:
        if prior.proper:  # every likelihood is bounded, so the area is finite but out of reach
            raise too_spread(numerical.divergence)
        raise _diverges(numerical.divergence)
    return numerical.log_area, numerical


def closed_form(prior: Distribution, data: Data) -> Distribution | None:
    posterior = data.conjugate(prior) if data.size else prior
    if posterior and not posterior.proper:
        raise _improper(
            f"(it is the kernel of {posterior})" if data.size else "(there are no data)"
        )
    return posterior


@quietly
def evidence_from(prior: Distribution, data: Data, posterior: Distribution) -> float:
    """p(y) = p(y | θ) p(θ) / p(θ | y) at any θ; near the posterior's centre nothing cancels."""
    if not data.size:
        return 0.0
    lo, hi = data.domain
    centre = posterior.modes()[0] if isinstance(posterior, InverseGamma) else posterior.mean()
    theta = np.array([min(max(centre, lo + 1e-200), math.nextafter(hi, 0))])
    ratio = prior.log_inside(theta) - posterior.log_inside(theta)
    return float((data.log_likelihood(theta) + ratio)[0])


def _diverges(end: float) -> ImproperPosterior:
    return _improper(f"towards θ = {end:g}".replace("inf", "∞"))


def _improper(where: str) -> ImproperPosterior:
    return ImproperPosterior(
        f"The posterior is improper: prior × likelihood has infinite area {where}, so it cannot "
        "be scaled into probabilities. Use a proper prior, or more data."
    )


def _weigh_atoms(prior: Distribution, data: Data) -> Changed:
    if isinstance(prior, Discrete):
        values, possible = prior.values, prior.log_weights > -np.inf
        logs = np.where(possible, prior.log_weights + data.log_likelihood(values), -np.inf)
    else:
        start, end = prior.support()
        window = data.window()
        lo = start if start > -math.inf else min(window.min(), prior.ppf(1e-15))
        hi = max(window.max(), lo + 10)
        while True:  # past its peak the likelihood only falls, which bounds what is left out
            values = whole_numbers(lo, min(hi, end))
            likelihoods = data.log_likelihood(values)
            logs = prior.logpmf(values) + likelihoods
            beyond = likelihoods[-1] if prior.proper else logs[-1]
            if hi >= end or beyond < log_sum(logs) - 90:
                break
            hi += hi - lo
    if log_sum(logs) == -np.inf:
        raise Impossible
    posterior = prior if isinstance(prior, PointMass) else Discrete.from_logs(values, logs)
    return log_sum(logs), posterior
