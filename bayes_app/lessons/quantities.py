"""The named quantities that a placeholder can ask for. In a name, # stands for a number."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np

from bayes_app.analysis import fitted, interval_of
from bayes_app.fields import BadValue, read_number
from bayes_app.form import Form
from bayes_app.learning.lab import Lab, fit_if_any
from bayes_app.lessons.situation import Situation
from bayes_app.priors.families import name_of
from bayes_app.routes import grid, log_area
from bayes_app.settings import SEED
from bayes_app.summary import pieces_text, spread_of, value_of
from bayes_app.wording import bold, figure, from_log, percent, plain
from bayes_core import (
    BayesError,
    Binomial,
    CredibleSet,
    Distribution,
    Formula,
    LinearLoss,
    Mixture,
    SquaredLoss,
    log_point_factor,
    log_range_factor,
    log_split,
)

MAX_DRAWS = 10_000
NAMES = ("slider ", "control ", "tab ")  # these give a label on the page, and no number
T = TypeVar("T")


class Value(NamedTuple):
    text: str
    number: float = math.nan  # NaN cannot be compared


Quantity = Callable[[Situation], Value]


def _number(value: float) -> Value:
    return Value(figure(float(value)), float(value))


def _share(value: float) -> Value:
    return Value(percent(float(value)), float(value))


def _logged(log: float) -> Value:
    return Value(from_log(log), math.exp(min(log, 709)))


def _theta(dist: Distribution, value: Any) -> Value:
    return Value(value_of(dist, float(value)), float(value))


def _nth(items: Sequence[T], place: float, noun: str) -> T:
    if place % 1 or not 1 <= place <= len(items):
        raise BayesError(f"There is no {noun} {plain(place)}: there are {len(items)}.")
    return items[int(place) - 1]


def _likelihood(at: Situation) -> Distribution:
    if not (likelihood := at.setting.data.likelihood):
        raise BayesError("This likelihood has an infinite area, so it cannot be normalized.")
    return likelihood


def _pinned(at: Situation, place: float) -> Distribution:
    lab = at.state_as(Lab, "pinned priors")
    return fitted(_nth(lab.pins, place, "pin").prior, lab.setting.data).posterior


DISTRIBUTIONS: dict[str, Callable[..., Distribution]] = {
    "posterior": lambda at: at.fit.posterior,
    "prior": lambda at: at.fit.prior,
    "likelihood": _likelihood,
    "prior prediction #": lambda at, size: at.fit.prior_predictive(size),
    "prediction #": lambda at, size: at.fit.posterior_predictive(size),
    "pin #": _pinned,
    "group #": lambda at, i: _nth(at.groups.fit.groups, i, "group"),
    "new group": lambda at: at.groups.fit.new_group,
    "mu": lambda at: at.groups.fit.mu,
    "tau": lambda at: at.groups.fit.tau,
}


def _set(at: Situation, dist: Distribution) -> CredibleSet:
    return interval_of(dist, *at.interval)


def _name(at: Situation, dist: Distribution) -> Value:
    if not (name := name_of(dist, at.fields.get("form") == "scale")):
        raise BayesError("This distribution belongs to no named family.")
    return Value(name)


def _mode(at: Situation, dist: Distribution) -> Value:
    if len(modes := dist.highest_modes()) != 1:
        raise BayesError("This distribution has no single mode.")
    return _theta(dist, modes[0])


def _weight(at: Situation, dist: Distribution, place: float) -> Value:
    if not isinstance(dist, Mixture):
        raise BayesError("Only a mixture has weights.")
    return _logged(_nth(dist.log_weights.tolist(), place, "component"))


# Each is asked of a distribution: {prior mean}, {group 1 mean}, or {mean} for the posterior's.
MEASURES: dict[str, Callable[..., Value]] = {
    "name": _name,
    "mean": lambda at, d: Value(figure(d.mean(), spread_of(d)), d.mean()),
    "median": lambda at, d: _theta(d, d.median()),
    "mode": _mode,
    "sd": lambda at, d: _number(d.std()),
    "variance": lambda at, d: _number(d.var()),
    "precision": lambda at, d: _number(1 / d.var() if d.var() else math.inf),
    "quantile #": lambda at, d, q: _theta(d, d.ppf(q)),
    "interval": lambda at, d: Value(pieces_text(d, _set(at, d))),
    "lower end": lambda at, d: _theta(d, _set(at, d).pieces[0][0]),
    "upper end": lambda at, d: _theta(d, _set(at, d).pieces[-1][1]),
    "length": lambda at, d: _number(_set(at, d).length),
    "pieces": lambda at, d: Value(str(count := len(_set(at, d).pieces)), count),
    "probability below #": lambda at, d, x: _logged(log_split(d, x, x)[0]),
    "probability of #": lambda at, d, x: _logged(log_split(d, x, x)[1]),
    "probability above #": lambda at, d, x: _logged(log_split(d, x, x)[2]),
    "probability between # and #": lambda at, d, lo, hi: _logged(log_split(d, lo, hi)[1]),
    "weight #": _weight,
}
# Each is taken at a number, or at one of the three usual guesses: {density at mode}.
_AT_A_POINT: dict[str, Callable[[Distribution, float], Any]] = {
    "density": lambda d, x: d.pdf(x),
    "squared loss": lambda d, x: SquaredLoss().expected(d, [x])[0],
    "absolute loss": lambda d, x: LinearLoss(1).expected(d, [x])[0],
}


def _at_point(what: str, where: str, at: Situation, dist: Distribution, *given: float) -> Value:
    point = given[0] if given else MEASURES[where](at, dist).number
    return _number(_AT_A_POINT[what](dist, point))


MEASURES |= {
    f"{what} at {where}": partial(_at_point, what, where)
    for what in _AT_A_POINT
    for where in ("#", "mean", "median", "mode")
}


def _data_share(at: Situation) -> Value:
    before, after, mle = at.fit.prior.mean(), at.fit.posterior.mean(), at.fit.data.mle
    if math.isclose(before, mle):
        raise BayesError("The prior mean equals the MLE, so the posterior mean shows no share.")
    return _share((after - before) / (mle - before))


def _proper(at: Situation) -> Value:
    exists = fit_if_any(at.setting.prior, at.setting.data) is not None
    return Value("proper" if exists else "improper", exists)


def _log_evidence(at: Situation) -> float:
    if at.fit.log_evidence is None:
        raise BayesError("An improper prior has no marginal likelihood.")
    return at.fit.log_evidence


def _kernel_area(at: Situation) -> Value:
    if not isinstance(at.fit.prior, Formula):
        raise BayesError("A kernel's area needs a formula for its prior.")
    log = log_area(at.setting)
    return _logged(log)._replace(text=from_log(log, 7))


def _grid_end(at: Situation, width: float, side: int) -> Value:
    if not (cells := grid(at.setting, width)):
        raise BayesError("The midpoints of this grid miss the posterior.")
    end = float(cells.interval[side])
    return Value(plain(end, 10), end)


def _simulated(at: Situation, count: float, error: bool) -> Value:
    if count % 1 or not 2 <= count <= MAX_DRAWS:
        raise BayesError(f"The number of draws is a whole number from 2 to {MAX_DRAWS:,}.")
    draws = np.asarray(at.fit.posterior.rvs(int(count), int(Form(at.fields)(SEED))))
    return _number(draws.std(ddof=1) / math.sqrt(count) if error else draws.mean())


def _coverage(at: Situation) -> Value:
    if not hasattr(at.state, "runs"):
        raise at.lacks("repeated experiments")
    return _share(at.state.runs.covered.mean())


def _alone(at: Situation, place: float) -> Binomial:
    return Binomial(
        *_nth([*zip(at.groups.successes, at.groups.trials, strict=True)], place, "group")
    )


def _together(at: Situation) -> Binomial:
    return Binomial(sum(at.groups.successes), sum(at.groups.trials))


OTHERS: dict[str, Callable[..., Value]] = {
    "mle": lambda at: _number(at.setting.data.mle),
    "standard error": lambda at: _number(at.setting.data.standard_error),
    "information at #": lambda at, x: _number(at.setting.data.information(np.array([x]))[0]),
    "data share": _data_share,
    "proper": _proper,
    "marginal likelihood": lambda at: _logged(_log_evidence(at)),
    "bayes factor for #": lambda at, x: _logged(log_point_factor(at.fit, x)),
    "bayes factor between # and #": lambda at, lo, hi: _logged(log_range_factor(at.fit, lo, hi)),
    "kernel area": _kernel_area,
    "grid # lower end": lambda at, width: _grid_end(at, width, 0),
    "grid # upper end": lambda at, width: _grid_end(at, width, 1),
    "mean of # draws": lambda at, count: _simulated(at, count, error=False),
    "error of # draws": lambda at, count: _simulated(at, count, error=True),
    "coverage": _coverage,
    "group # mle": lambda at, i: _number(_alone(at, i).mle),
    "group # standard error": lambda at, i: _number(_alone(at, i).standard_error),
    "pooled mle": lambda at: _number(_together(at).mle),
    "pooled standard error": lambda at: _number(_together(at).standard_error),
}


def _label(at: Situation, sort: str, name: str) -> Value:
    labels: Mapping[Any, str] = {
        each.get("name"): each["label"] for each in at.controls if sort in ("control", each["kind"])
    }
    if sort == "tab":
        labels = {key: panel.title for key, panel in at.page.panels.items()}
    if name not in labels:
        raise at.lacks(f"{sort} {name} here. It has: {', '.join(filter(None, labels))}")
    return Value(bold(labels[name]))


_OF_A_DISTRIBUTION = {
    f"{whose} {what}".strip(): (whose or "posterior", what)
    for whose in ("", *DISTRIBUTIONS)
    for what in MEASURES
}


def look_up(words: str) -> Quantity:
    """Raises BadValue if there is no such quantity."""
    if words.startswith(NAMES):
        sort, _, name = words.partition(" ")
        return lambda at: _label(at, sort, name)
    numeral = r"(?<!\S)(?:#|[-+.]*\d\S*)"
    name = re.sub(numeral, "#", words)
    numbers = [read_number(text) for text in re.findall(numeral, words)]
    if name in OTHERS:
        return lambda at: OTHERS[name](at, *numbers)
    if name in _OF_A_DISTRIBUTION:
        whose, what = _OF_A_DISTRIBUTION[name]
        own = whose.count("#")
        return lambda at: MEASURES[what](
            at, DISTRIBUTIONS[whose](at, *numbers[:own]), *numbers[own:]
        )
    near = get_close_matches(name[:60], [*OTHERS, *_OF_A_DISTRIBUTION], 1)
    hint = f": the nearest is {{{near[0].replace('#', '1')}}}" if near else ""
    raise BadValue(f"is not a quantity{hint}")
