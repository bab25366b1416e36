"""The mathematics of Bayes Explorer, on numpy and scipy alone.

>>> fit = update(Beta(1, 1), Binomial(3, 10))
>>> [round(float(end), 3) for end in fit.posterior.interval(0.95)]
[0.109, 0.61]
"""

from bayes_core.data import (
    Binomial,
    BinomialTrials,
    Data,
    ExponentialMean,
    ExponentialRate,
    NormalMean,
    NormalVariance,
    Poisson,
)
from bayes_core.discrete import Discrete, PointMass
from bayes_core.distribution import Distribution
from bayes_core.elicitation import elicit
from bayes_core.errors import BayesError, Impossible, ImproperPosterior
from bayes_core.families import Beta, Gamma, InverseGamma, Normal
from bayes_core.formula import Formula
from bayes_core.hypotheses import log_point_factor, log_range_factor, log_split
from bayes_core.intervals import CredibleSet, credible_set
from bayes_core.losses import LinearLoss, Loss, SquaredLoss, ZeroOneLoss
from bayes_core.mixture import Mixture
from bayes_core.piecewise import Piecewise
from bayes_core.pooling import Pooled, pool
from bayes_core.truncated import Truncated
from bayes_core.updating import Fit, jeffreys, update
from bayes_core.whole_numbers import WholeNumbers

__all__ = [
    "BayesError",
    "Beta",
    "Binomial",
    "BinomialTrials",
    "CredibleSet",
    "Data",
    "Discrete",
    "Distribution",
    "ExponentialMean",
    "ExponentialRate",
    "Fit",
    "Formula",
    "Gamma",
    "Impossible",
    "ImproperPosterior",
    "InverseGamma",
    "LinearLoss",
    "Loss",
    "Mixture",
    "Normal",
    "NormalMean",
    "NormalVariance",
    "Piecewise",
    "PointMass",
    "Poisson",
    "Pooled",
    "SquaredLoss",
    "Truncated",
    "WholeNumbers",
    "ZeroOneLoss",
    "credible_set",
    "elicit",
    "jeffreys",
    "log_point_factor",
    "log_range_factor",
    "log_split",
    "pool",
    "update",
]
