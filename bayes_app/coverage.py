"""Repeated experiments, and whether each one's credible set covers the θ behind it."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from bayes_core import Data, Distribution, Impossible, credible_set, update
from bayes_core.numeric.arrays import Array, Mask
from bayes_core.numeric.waterline import Pieces


class Experiments(NamedTuple):
    theta: Array
    statistics: Array
    covered: Mask
    pieces: Callable[[int], Pieces]  # of one experiment's credible set


def experiments(
    nature: Distribution,
    prior: Distribution,
    model: Data,
    size: float,
    runs: int,
    level: float,
    kind: str,
    seed: int,
) -> Experiments:
    generator = np.random.default_rng(seed)
    theta = np.asarray(nature.ppf(generator.random(runs)))  # so that they move smoothly with nature
    statistics = model.simulate(theta, size, generator)

    @cache
    def pieces_at(statistic: float) -> Pieces:
        try:
            posterior = update(prior, model.with_sample(statistic, size)).posterior
        except Impossible:
            return ()
        return credible_set(posterior, level, kind).pieces

    covered = np.zeros(runs, dtype=bool)
    # In all our models the posterior's quantiles move one way as the statistic grows. So the sets
    # at two statistics bound those between, and settle most experiments without their own update.
    pending = [np.argsort(statistics)]
    while pending:
        group = pending.pop()
        first, last = (float(statistics[i]) for i in group[[0, -1]])
        at = theta[group]
        if first == last:
            for lo, hi in pieces_at(first):
                covered[group] |= (lo <= at) & (at <= hi)
            continue
        if kind != "hpd" and pieces_at(first) and pieces_at(last):
            lows, highs = zip(*pieces_at(first), *pieces_at(last), strict=True)
            inside = (max(lows) <= at) & (at <= min(highs))
            covered[group] = inside
            group = group[~inside & (min(lows) <= at) & (at <= max(highs))]
        halves = group[: len(group) // 2], group[len(group) // 2 :]
        pending += [half for half in halves if len(half)]
    return Experiments(theta, statistics, covered, lambda i: pieces_at(float(statistics[i])))
