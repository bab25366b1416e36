"""Partial pooling of binomial groups, by deterministic quadrature.

    successes_i ~ Binomial(trials_i, p_i)
    logit p_i   ~ Normal(mu, variance 1 / tau)

Throughout this package eta is logit p, and sigma is 1 / sqrt(tau).
"""

from bayes_core.pooling.model import MAX_GROUPS, MAX_TRIALS
from bayes_core.pooling.pooled import Pooled, group_prior, pool

__all__ = ["MAX_GROUPS", "MAX_TRIALS", "Pooled", "group_prior", "pool"]
