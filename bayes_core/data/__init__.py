"""Data as sufficient statistics, each with its sampling model."""

from bayes_core.data.binomial import Binomial
from bayes_core.data.binomial_trials import BinomialTrials
from bayes_core.data.data import Data
from bayes_core.data.gamma_statistic import ExponentialMean, ExponentialRate, NormalVariance
from bayes_core.data.normal_mean import NormalMean
from bayes_core.data.poisson import Poisson

__all__ = [
    "Binomial",
    "BinomialTrials",
    "Data",
    "ExponentialMean",
    "ExponentialRate",
    "NormalMean",
    "NormalVariance",
    "Poisson",
]
