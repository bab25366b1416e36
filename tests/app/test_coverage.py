import pytest

from bayes_app.coverage import experiments
from bayes_core import (
    Beta,
    Binomial,
    ExponentialMean,
    ExponentialRate,
    Formula,
    Gamma,
    InverseGamma,
    Mixture,
    Normal,
    NormalMean,
    PointMass,
    Poisson,
    credible_set,
    update,
)

CASES = [
    (Beta(2, 5), Mixture([1, 4], [PointMass(0.5), Beta(3, 2)]), Binomial(0, 0)),
    (Gamma(3, 1), Gamma(1, 2), Poisson(0, 0)),
    (Normal(0, 3), Formula("1/(1+theta^2)"), NormalMean(0, 0, 2)),
    (Gamma(3, 1), Gamma(9, 1), ExponentialRate(0, 0)),
    (InverseGamma(3, 1), InverseGamma(5, 3), ExponentialMean(0, 0)),
]


@pytest.mark.parametrize("kind", ["equal", "upper", "hpd"])
@pytest.mark.parametrize(("nature", "prior", "model"), CASES)
def test_bracketing_agrees_with_updating_every_experiment(nature, prior, model, kind):
    runs = experiments(nature, prior, model, 6, 120, 0.8, kind, 1)
    posteriors = (update(prior, model.with_sample(s, 6)).posterior for s in runs.statistics)
    each = [t in credible_set(p, 0.8, kind) for t, p in zip(runs.theta, posteriors, strict=True)]
    assert runs.covered.tolist() == each
    assert 0 < sum(each) < len(each)
