"""The model that `pool` fits, with its data, as programs for two samplers."""

import math
import statistics
import textwrap
from collections.abc import Sequence

from bayes_core.families import Gamma, Normal


def jags_text(successes: Sequence[int], trials: Sequence[int], mu: Normal, tau: Gamma) -> str:
    """One JAGS model file that holds the data too, with the commands to run it in a comment."""
    return f"""\
# Save this as groups.bug, and the indented lines, without their #, as groups.cmd.
# Then run: jags groups.cmd
# The draws are written to CODAchain1.txt, and CODAindex.txt says which lines are whose.
#
#     model in groups.bug
#     compile
#     initialize
#     update 5000
#     monitor mu
#     monitor tau
#     monitor p
#     update 50000
#     coda *
#
# A chain moves slowly when tau is large, so check its effective sample size.

data {{
  successes <- c(
{_counts(successes)}
  )
  trials <- c(
{_counts(trials)}
  )
}}

model {{
  # The second argument of dnorm is a precision, and that of dgamma is a rate.
  mu ~ dnorm({mu.mu!r}, 1 / {mu.sigma!r}^2)
  tau ~ dgamma({tau.shape!r}, {tau.rate!r})
  for (group in 1:{len(trials)}) {{
    log_odds[group] ~ dnorm(mu, tau)
    p[group] <- ilogit(log_odds[group])
    successes[group] ~ dbin(p[group], trials[group])
  }}
}}
"""


def pymc_text(successes: Sequence[int], trials: Sequence[int], mu: Normal, tau: Gamma) -> str:
    """A Python script that samples the model and prints a summary."""
    if _data_outweigh_pooling(successes, trials, tau):
        log_odds = 'log_odds = pm.Normal("log_odds", mu=mu, tau=tau, shape=len(trials))'
    else:
        log_odds = (
            "# Standardised offsets are easier to sample when the groups are close together.\n"
            '    offset = pm.Normal("offset", mu=0, sigma=1, shape=len(trials))\n'
            "    log_odds = mu + offset / pm.math.sqrt(tau)"
        )
    return f"""\
# Save this as groups.py. Then run: pip install pymc && python groups.py

import pymc as pm

successes = [
{_counts(successes)}
]
trials = [
{_counts(trials)}
]

with pm.Model() as model:
    mu = pm.Normal("mu", mu={mu.mu!r}, sigma={mu.sigma!r})
    tau = pm.Gamma("tau", alpha={tau.shape!r}, beta={tau.rate!r})  # beta is a rate
    {log_odds}
    p = pm.Deterministic("p", pm.math.invlogit(log_odds))
    pm.Binomial("successes", n=trials, logit_p=log_odds, observed=successes)

if __name__ == "__main__":
    draws = pm.sample(draws=2500, chains=4, target_accept=0.9, random_seed=1, model=model)
    print(pm.stats.summary(draws, var_names=["mu", "tau", "p"], round_to=6).to_string())
"""


def _counts(counts: Sequence[int]) -> str:
    listed = ", ".join(str(int(count)) for count in counts)
    return textwrap.fill(listed, width=88, initial_indent="    ", subsequent_indent="    ")


def _data_outweigh_pooling(successes: Sequence[int], trials: Sequence[int], tau: Gamma) -> bool:
    """Whether a typical group's counts say more about its log odds than the other groups do."""
    rows = list(zip(successes, trials, strict=True))
    noise = statistics.median(1 / (y + 0.5) + 1 / (n - y + 0.5) for y, n in rows)
    spread = statistics.pvariance([math.log((y + 0.5) / (n - y + 0.5)) for y, n in rows])
    between = max(spread - noise, 0.0)
    variance = (tau.rate + len(rows) * between / 2) / (tau.shape + len(rows) / 2)
    return variance > noise
