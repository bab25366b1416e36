"""`pool`, and the fitted model that it returns."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import count
from typing import overload

import numpy as np

from bayes_core.distribution import Distribution
from bayes_core.errors import BayesError
from bayes_core.families import Gamma, Normal
from bayes_core.lazy import lazy
from bayes_core.pooling.group import eta_curve
from bayes_core.pooling.hyper import Hyperposterior, cut_slices, fit_hyperposterior, mu_curve
from bayes_core.pooling.logs import Floats
from bayes_core.pooling.marginals import Location, Precision, Proportion
from bayes_core.pooling.model import Model, build_model

_LECTURE_MU = Normal(0, 1)
_LECTURE_TAU = Gamma(10, 2)
_ACCURACY = 1e-3  # in posterior standard deviations
# Misplacing a mass e moves a normal's 2.5% point by 17 e standard deviations.
_SDS_PER_MASS = 17.0
_HYPER_SHARE = 0.5  # of the progress bar
_JOINT_TAIL = 5e-4


def pool(
    successes: Iterable[object],
    trials: Iterable[object],
    mu: Normal = _LECTURE_MU,
    tau: Gamma = _LECTURE_TAU,
    progress: Callable[[float], object] | None = None,
) -> "Pooled":
    """Fit successes_i ~ Binomial(trials_i, p_i), with logit p_i ~ Normal(mu, variance 1 / tau).

    Each group is computed when it is first asked for. If `progress` is given, all are computed
    now, and it is called with the fraction done.

    >>> fit = pool([14, 8, 11, 14, 11, 11, 8, 10, 12, 8], [20] * 10)
    >>> round(fit.groups[0].mean(), 4)
    0.6128
    """
    model = build_model(successes, trials, mu, tau)
    if progress is None:
        return Pooled(model, fit_hyperposterior(model, lambda: None))

    # The adaptive grid's cost is not known in advance, so its part of the bar only slows down.
    ticks, typical = count(1), 5 + len(model.trials) / 5
    report = _whole_percents(progress)
    hyper = fit_hyperposterior(
        model, lambda: report(_HYPER_SHARE * (1 - typical / (typical + next(ticks))))
    )
    fit = Pooled(model, hyper)
    for done, _ in enumerate(fit.groups, start=1):
        report(_HYPER_SHARE + (1 - _HYPER_SHARE) * done / len(fit.groups))
    return fit


def group_prior(mu: Normal = _LECTURE_MU, tau: Gamma = _LECTURE_TAU) -> Distribution:
    """The distribution of one group's p before any data."""
    return pool([0], [0], mu, tau).new_group


class Pooled:
    """The posterior. Any part raises BayesError if it cannot be computed accurately."""

    def __init__(self, model: Model, hyper: Hyperposterior) -> None:
        self._model = model
        self._hyper = hyper
        self.tau = Precision(hyper.log_tau, _checked(hyper.error, "tau"))
        self.groups = Groups(model, hyper)

    @lazy
    def mu(self) -> Location:
        curve, error = mu_curve(self._hyper)
        return Location(curve, _checked(self._hyper.error + error, "mu"))

    @lazy
    def new_group(self) -> Proportion:
        """p for a group that has not been observed."""
        return _proportion(self._hyper, 0.0, 0.0)

    @property
    def error(self) -> float:
        """The largest estimated error of any part, in its posterior sds. Computes every part."""
        return max(part.error for part in (self.mu, self.tau, self.new_group, *self.groups))

    def joint(self, size: int = 61) -> tuple[Floats, Floats, Floats]:
        """`(mu, tau, density)`, where `density[i, j]` is that of (mu, log tau) at mu[i], tau[j].

        The grid is even in mu and in log tau, and spans the central 99.9% of each, as far as
        floats can hold tau.
        """
        tails = np.array([_JOINT_TAIL, 1 - _JOINT_TAIL])
        mu_lo, mu_hi = self.mu.ppf(tails)
        lo, hi = self._hyper.log_tau.ppf(tails)
        lowest = self._hyper.slices.log_tau[0]
        mu = np.linspace(mu_lo, mu_hi, size)
        log_tau = np.linspace(max(lo, lowest), max(hi, lowest + 1), size)
        given_tau = cut_slices(self._model, log_tau, lambda: None).log_density(mu)
        return mu, np.exp(log_tau), np.exp(given_tau.T + self._hyper.log_tau.logpdf(log_tau))


class Groups(Sequence[Proportion]):
    """Each group's p, computed on first use and shared between identical rows."""

    def __init__(self, model: Model, hyper: Hyperposterior) -> None:
        self._model = model
        self._hyper = hyper
        self._done: dict[int, Proportion] = {}

    def __len__(self) -> int:
        return len(self._model.row_of_group)

    @overload
    def __getitem__(self, index: int) -> Proportion: ...

    @overload
    def __getitem__(self, index: slice) -> list[Proportion]: ...

    def __getitem__(self, index: int | slice) -> Proportion | list[Proportion]:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        row = int(self._model.row_of_group[index])
        if row not in self._done:
            counts = self._model.successes[row], self._model.trials[row]
            known = self._hyper.slices.log_likelihoods
            own = None if known is None else known[row]
            self._done[row] = _proportion(self._hyper, *counts, own)
        return self._done[row]


def _proportion(
    hyper: Hyperposterior, successes: float, trials: float, own: Floats | None = None
) -> Proportion:
    curve, error = eta_curve(hyper, successes, trials, own)
    name = f"p for a group with {successes:,.0f} successes in {trials:,.0f} trials"
    return Proportion(curve, _checked(hyper.error + error, name))


def _checked(mass_error: float, name: str) -> float:
    """An error in probability, converted to standard deviations and refused if too large."""
    error = _SDS_PER_MASS * mass_error
    if not error <= _ACCURACY:
        raise BayesError(
            f"The posterior of {name} cannot be computed to a thousandth of its standard "
            "deviation. Try less extreme priors for mu and tau."
        )
    return error


def _whole_percents(progress: Callable[[float], object]) -> Callable[[float], object]:
    """Pass on each percentage once, since redrawing a bar can cost more than a group does."""
    once = cache(lambda percent: progress(percent / 100))
    return lambda fraction: once(int(100 * fraction))
