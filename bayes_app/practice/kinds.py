"""The kinds of problem, and the one that a seed gives."""

from collections.abc import Callable
from functools import lru_cache
from itertools import count
from random import Random

from bayes_app.practice import measurements, proportions, rivals
from bayes_app.practice.marking import TOLERANCE, agrees
from bayes_app.practice.problem import Problem

MIXED = "mixed"
KINDS: dict[str, tuple[str, Callable[[Random], Problem]]] = {
    "beta_mean": ("Beta: posterior mean", proportions.mean),
    "rate": ("Gamma: a rate", measurements.rate),
    "two_coins": ("Bayes' rule: two coins", rivals.two_coins),
    "normal_mean": ("Normal: posterior mean", measurements.normal_mean),
    "beta_sd": ("Beta: posterior sd", proportions.sd),
    "loss": ("Loss and best guess", proportions.mode),
    "normal_sd": ("Normal: posterior sd", measurements.normal_sd),
    "prediction": ("Prediction", proportions.two_more),
    "mixture": ("Mixture weights", rivals.mixture_weight),
    "interval": ("Credible interval", measurements.normal_interval),
    "jeffreys": ("Jeffreys' prior", proportions.jeffreys_mean),
    "bayes_factor": ("Bayes factor", rivals.bayes_factor),
}


def _is_telling(problem: Problem) -> bool:
    """Whether a wrong method is sure to be marked wrong."""
    return not any(agrees(slip, problem.answer, 2 * TOLERANCE) for slip in problem.slips.values())


@lru_cache(256)
def problem_for(kind: str, seed: int) -> Problem:
    """A mixed set goes through the kinds in turn."""
    if kind == MIXED:
        return problem_for(list(KINDS)[(seed - 1) % len(KINDS)], seed)
    random = Random(f"{kind} {seed}")
    return next(filter(_is_telling, (KINDS[kind][1](random) for _ in count())))
