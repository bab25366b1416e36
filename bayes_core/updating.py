"""Bayes' rule."""

from dataclasses import dataclass, field

from bayes_core.data import Data
from bayes_core.distribution import Distribution
from bayes_core.errors import BayesError, Impossible
from bayes_core.lazy import lazy
from bayes_core.posterior import adapted, closed_form, evidence_from, weigh
from bayes_core.predictive import predict
from bayes_core.scipy_prior import Prior, as_distribution


@dataclass(frozen=True)
class Fit:
    prior: Distribution
    data: Data
    posterior: Distribution
    _log_area: float | None = field(default=None, repr=False)

    @property
    def likelihood(self) -> Distribution | None:
        """The likelihood scaled to area 1; None if its area is infinite."""
        return self.data.likelihood

    @lazy
    def log_evidence(self) -> float | None:
        """log p(statistic); None under an improper prior, whose scale is arbitrary."""
        if not self.prior.proper:
            return None
        if self._log_area is None:
            return evidence_from(self.prior, self.data, self.posterior)
        return self._log_area

    def prior_predictive(self, size: float) -> Distribution:
        """The statistic of a sample of this size, as expected before the data."""
        return predict(self.prior, self.data, size)

    def posterior_predictive(self, size: float) -> Distribution:
        """The statistic of a further sample of this size, as expected after the data."""
        return predict(self.posterior, self.data, size)


def update(prior: Prior, data: Data) -> Fit:
    """Combine a prior with data, in closed form if there is one and numerically if not.

    A density that reaches beyond the values θ can take is cut to them, and `.prior` is the result.

    >>> from bayes_core import Beta, Binomial
    >>> update(Beta(1, 1), Binomial(3, 10)).posterior
    Beta(4, 8)
    """
    _require_data(data)
    belief = adapted(as_distribution(prior), data)
    if posterior := closed_form(belief, data):
        return Fit(belief, data, posterior)
    try:
        log_evidence, posterior = weigh(belief, data)
    except Impossible:
        raise Impossible(
            "No posterior exists: the data are impossible for every value that the prior allows."
        ) from None
    return Fit(belief, data, posterior, log_evidence)


def jeffreys(data: Data) -> Distribution:
    """The prior proportional to the square root of the model's Fisher information."""
    _require_data(data)
    return data.jeffreys()


def _require_data(data: object) -> None:
    if not isinstance(data, Data):
        raise BayesError(f"{data!r} is not data: use Binomial, Poisson, NormalMean or the like.")
